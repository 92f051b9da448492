"""A study as one HTML file that opens offline and prints well."""

from explorer.export.report.document import Report

__all__ = ["Report"]
