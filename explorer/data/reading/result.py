"""A table, with the account of how it was read."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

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
    own_names: tuple[str, ...]  # the file's names for the table's columns, before any were renamed
    understood: Understood
    notes: tuple[str, ...]
    questions: tuple[Question, ...]  # still open
    answered: tuple[Question, ...]  # settled by `options`
    options: ReadOptions
    _similar: ReadOptions = field(repr=False)

    def options_for(self, question: Question, value: str) -> ReadOptions:
        """The options that read this file again with the choice `value` for `question`."""
        return self.options.with_answer(question.key, value)

    def options_for_names(self, new: Mapping[str, str]) -> ReadOptions:
        """The options that give some of the table's columns `new` names. Their types and answers follow."""
        names = {name: new.get(name, name) for name in self.table.columns}
        answers = {}
        for key, answer in self.options.answers:
            topic, _, column = key.partition(":")
            if column in names:
                answers[f"{topic}:{names[column]}"] = answer
            elif not column:
                answers[key] = answer
        return replace(
            self.options,
            names=tuple(
                pair for pair in zip(self.own_names, names.values(), strict=True) if pair[0] != pair[1]
            ),
            types=tuple((names[name], kind) for name, kind in self.options.types if name in names),
            answers=tuple(answers.items()),
        )

    def renamed_since(self, earlier: "Reading") -> dict[str, str]:
        """The names that have changed since an earlier reading of the same file: new by old."""
        now = dict(zip(self.own_names, self.table.columns, strict=True))
        before = zip(earlier.own_names, earlier.table.columns, strict=True)
        return {name: now[own] for own, name in before if now.get(own, name) != name}

    def options_for_similar_file(self) -> ReadOptions:
        """Options that read a second file's columns as this one's, while its layout is worked out afresh."""
        return self._similar
