"""A table, with the account of how it was read."""

from dataclasses import dataclass, field

import pandas as pd

from explorer.data.reading.options import ReadOptions
from explorer.data.reading.report import Question


@dataclass(frozen=True)
class Understood:
    """What was chosen. None where the format leaves no such choice."""

    format: str  # "text", "workbook", "parquet" or "arff"
    separator: str | None = None
    decimal: str | None = None
    header_row: int | None = None
    encoding: str | None = None
    sheet: str | None = None
    sheets: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class Reading:
    table: pd.DataFrame
    understood: Understood
    notes: tuple[str, ...]
    questions: tuple[Question, ...]  # still open
    answered: tuple[Question, ...]  # settled by `options`
    options: ReadOptions
    _similar: ReadOptions = field(repr=False)

    def options_for(self, question: Question, value: str) -> ReadOptions:
        """The options that read this file again with the choice `value` for `question`."""
        return self.options.with_answer(question.key, value)

    def options_for_similar_file(self) -> ReadOptions:
        """Options that read a second file's columns as this one's, while its layout is worked out afresh."""
        return self._similar
