"""What a lesson is made of. A step's words are a function of what is on the screen, so its numbers stay true."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import pandas as pd

from explorer.analysis.stability.bootstrap import Bootstrap
from explorer.analysis.stability.deletion import Deletion
from explorer.analysis.stability.forest import Forest
from explorer.data.edits import Cell, Edit
from explorer.data.source import example_source
from explorer.model.study import Choices, Study
from explorer.model.tree import Tree


@dataclass(frozen=True)
class Setup:
    """Built-in data, and the choices that differ from its defaults."""

    data: str
    choices: Mapping[str, Any] = field(default_factory=dict)
    generator: Mapping[str, Any] = field(default_factory=dict)
    rewrite: Callable[[pd.DataFrame], pd.DataFrame] | None = None  # gives the columns to replace
    tune: Callable[[Study], Mapping[str, Any]] | None = None  # choices that have to be worked out

    def but(self, **choices: Any) -> "Setup":
        return replace(self, choices={**self.choices, **choices})

    def study(self, previous: Study | None = None) -> Study:
        """Whatever `previous` has worked out about the same data is kept."""
        source = example_source(self.data, **self.generator)
        if self.rewrite:
            values = self.rewrite(source.table).stack().items()
            cells = tuple(Cell(row, column, f"{value:.12g}") for (row, column), value in values)
            source = source.with_edits((Edit(cells),))
        if previous and previous.source.digest == source.digest:
            source = previous.source
        study = Study(source, Choices.default(source).changed(**self.choices), previous)
        return Study(source, study.choices.changed(**self.tune(study)), study) if self.tune else study


@dataclass(frozen=True)
class Scene:
    """What the pages show now. The experiments are worked out only for a step that asks."""

    study: Study
    forest: Callable[[], Forest]
    deletion: Callable[[], Deletion]
    bootstrap: Callable[[], Bootstrap]
    turn: int = 0  # how often the student has asked for another question

    @property
    def tree(self) -> Tree:
        return self.study.tree


@dataclass(frozen=True)
class Question:
    prompt: str
    answer: str
    wrong: tuple[str, ...]
    reason: str
    node: int | None = None  # to light on the page
    answer_node: int | None = None  # to light only after the answer, which it would give away
    has_others: bool = False  # another turn gives another question

    @property
    def options(self) -> list[str]:
        """Sorted, so that their order does not give the answer away."""
        return sorted({self.answer, *self.wrong}, key=lambda option: (len(option.split()[0]), option))


Writer = Callable[[Scene], str | Question]


@dataclass(frozen=True)
class Step:
    write: Writer
    page: str
    setup: Setup
    views: Mapping[str, Any] = field(
        default_factory=dict
    )  # by widget key: a value, or a function of the study
    controls: tuple[str, ...] = ()  # what the sidebar offers: fields of Choices, or a generator's controls
    free: tuple[str, ...] = ()  # those that the page's own buttons may change
    node: int | None = None
    axes: tuple[str, ...] = ()
    deleted: tuple[int, ...] = ()  # rows, as users count them
    case: int | Mapping[str, Any] | None = None  # to predict: a row's number, or values by feature

    def holds_for(self, study: Study, loaded: Study) -> bool:
        """Whether its words apply: the student has moved nothing but what it offers."""

        def fixed(each: Study) -> dict[str, Any]:
            source = each.source
            data = {"data": (source.key, source.edits, source.options, source.test_file)}
            facts = {**data, **source.controls, **vars(each.choices)}
            return {name: value for name, value in facts.items() if name not in (*self.controls, *self.free)}

        return fixed(study) == fixed(loaded)


@dataclass(frozen=True, eq=False)
class Lesson:
    key: str  # in links, so it must not change
    title: str
    summary: str
    steps: list[Step] = field(default_factory=list)

    def step(self, page: str, setup: Setup, **options: Any) -> Callable[[Writer], Writer]:
        """A decorator that adds a step. `options` are fields of Step."""

        def add(write: Writer) -> Writer:
            self.steps.append(Step(write, page, setup, **options))
            return write

        return add
