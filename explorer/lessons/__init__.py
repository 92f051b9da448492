"""The guided course: what each step loads, says and asks. explorer/ui/lessons runs it on the real pages."""
