"""The guided course, run on the real pages."""
