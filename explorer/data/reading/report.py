"""What the reader tells the user: notes on what it did, and questions on what it could not know."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from explorer.data.reading.options import ReadOptions
from explorer.errors import InputError


@dataclass(frozen=True)
class Choice:
    value: str
    label: str


@dataclass(frozen=True)
class Question:
    """`options.with_answer(question.key, choice.value)` settles it. The text quotes the file, unescaped."""

    key: str
    text: str
    choices: tuple[Choice, ...]
    assumed: str  # the value of the choice in force
    column: str | None = None

    @property
    def assumed_label(self) -> str:
        return next(choice.label for choice in self.choices if choice.value == self.assumed)


class Report:
    """Collects notes and questions while one file is read."""

    def __init__(self, options: ReadOptions) -> None:
        self.options = options
        self.answers = dict(options.answers)
        self._notes: dict[str, list[str]] = {}
        self.questions: list[Question] = []
        self.answered: list[Question] = []
        self.conventions: dict[str, str] = {}  # the answers that hold for a similar file too

    def note(self, text: str, column: str | None = None) -> None:
        """A sentence or, with `column`, a clause that is said once for all the columns it holds for."""
        self._notes.setdefault(text, []).extend([] if column is None else [column])

    @property
    def notes(self) -> tuple[str, ...]:
        return tuple(
            f"In {examples(names)}, {text}" if names else text for text, names in self._notes.items()
        )

    def ask(
        self,
        topic: str,
        text: str,
        choices: dict[str, str],
        assumed: str,
        column: str | None = None,
        lasting: bool | None = None,
    ) -> str:
        """The user's answer if there is one. Otherwise `assumed`, and the question stays open.

        A `lasting` answer holds for a similar file too. By default, those about a column do.
        """
        key = topic if column is None else f"{topic}:{column}"
        answer = self.answers.get(key, assumed)
        if answer not in choices:
            raise InputError(
                f"{quote(answer)} does not answer {quote(key)}. Choose {examples(list(choices))}."
            )
        question = Question(key, text, tuple(Choice(*choice) for choice in choices.items()), answer, column)
        (self.answered if key in self.answers else self.questions).append(question)
        if (column is not None) if lasting is None else lasting:
            self.conventions[key] = answer
        return answer


def quote(text: str) -> str:
    return f"“{text}”" if len(text) <= 60 else f"“{text[:59]}…”"


def examples(texts: Sequence[str]) -> str:
    """“a”, “b”, “c” and 4 more"""
    return _list([quote(text) for text in texts[:3]], len(texts))


def name_rows(numbers: Sequence[int] | np.ndarray) -> str:
    """row 7; rows 7, 9, 12 and 4 more"""
    return ("row " if len(numbers) == 1 else "rows ") + _list([str(n) for n in numbers[:3]], len(numbers))


def _list(shown: list[str], total: int) -> str:
    parts = shown if total == len(shown) else [*shown, f"{total - len(shown):,} more"]
    return parts[0] if len(parts) == 1 else f"{', '.join(parts[:-1])} and {parts[-1]}"
