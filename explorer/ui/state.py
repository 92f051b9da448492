"""What one visitor has chosen. It lives in their session alone, and changes only if the change is possible."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

import streamlit as st

from explorer.data.edits import Edit
from explorer.data.reading import ReadOptions
from explorer.data.reading.limits import MEGABYTE
from explorer.data.source import File, Source, example_source, file_source
from explorer.errors import InputError
from explorer.export.project import is_project, open_project
from explorer.model.carry_over import carry_over
from explorer.model.node import Node
from explorer.model.study import Choices, Study
from explorer.paths import OPENING_FILE


class RefusedFile(NamedTuple):
    """An upload that could not be used, kept so that it can be tried with other options."""

    name: str
    data: bytes
    options: ReadOptions
    columns: tuple[str, ...] = ()  # if it could be read, and only its target was impossible


@dataclass
class Visit:
    study: Study
    past: dict[str, tuple[Source, Choices]] = field(default_factory=dict)  # data as it was left, by key
    undone: tuple[Edit, ...] = ()  # the edits that can be redone, next first
    refused: RefusedFile | None = None
    selected: int | None = None  # a node's number
    folds: dict[str, dict[int, bool]] = field(default_factory=dict)  # by diagram: what was opened or folded
    problem: str | None = None  # why the last change was refused
    notice: str | None = None  # what else the last change brought about
    last_shown: tuple[str, str | None, str | None] = ("", None, None)  # the page, its problem and its notice


def visit() -> Visit:
    if "visit" not in st.session_state:
        iris = example_source("iris")
        st.session_state["visit"] = Visit(Study(iris, Choices.default(iris)))
        if name := os.environ.get(OPENING_FILE):
            with Path(name).open("rb") as file:  # one byte past the limit is enough to refuse it
                open_file(Path(name).name, file.read(max_megabytes() * MEGABYTE + 1))
    return st.session_state["visit"]


def study() -> Study:
    return visit().study


@contextmanager
def refusing_bad_input() -> Iterator[None]:
    """Turn an InputError into a message at the top of the page. Whatever came after it is not done."""
    try:
        visit().problem = visit().notice = None
        yield
    except InputError as error:
        visit().problem = str(error)


def adopt(source: Source, choices: Choices) -> None:
    """Make this the visitor's study, or raise InputError and change nothing."""
    take_up(Study(source, choices, study()))


def take_up(new: Study) -> None:
    now, old, source, choices = visit(), study(), new.source, new.choices
    now.study = new
    now.past[old.source.key] = (old.source, old.choices)
    if source is not old.source:
        now.undone, now.refused = (), None
    if not source.example and source.key not in now.past:
        # Memory holds one file of the user's, and one earlier file if it has edits that would be lost.
        own = [past for past, _ in now.past.values() if not past.example]
        kept = [past for past in own if past.edits][-1:]
        now.past = {key: pair for key, pair in now.past.items() if pair[0] not in own or pair[0] in kept}
    now.past[source.key] = (source, choices)
    if (source.key, choices.target, choices.task) != (old.source.key, old.choices.target, old.choices.task):
        now.selected, now.folds = None, {}


def change(**choices: Any) -> None:
    """Set some fields of Choices, such as cp=0.02."""
    with refusing_bad_input():
        adopt(study().source, study().choices.changed(**choices))


def change_target(target: str) -> None:
    """The task, features and class weights are chosen afresh, and the tree's settings stay."""
    fresh = Choices.default(study().source, target)
    change(target=target, task=fresh.task, features=fresh.features, class_weights=None)


def use_source(source: Source) -> None:
    """Switch to other data, with the choices last made for it."""
    with refusing_bad_input():
        old, choices = visit().past.get(source.key, (None, None))
        adopt(source, carry_over(choices, old, source) if old and choices else Choices.default(source))


def change_source(make: Callable[[Source], Source], **choices: Any) -> None:
    """Edit the data or read it again. `make` may raise InputError. Any `choices` are set in the same step."""
    with refusing_bad_input():
        old = study()
        source = make(old.source)
        adopt(source, carry_over(old.choices, old.source, source).changed(**choices))
        if (target := study().choices.target) != old.choices.target:
            visit().notice = f"There is no column “{old.choices.target}” now, so the target is “{target}”."


def open_file(name: str, data: bytes, options: ReadOptions | None = None, target: str | None = None) -> None:
    """A table, or a saved project."""
    now, options = visit(), options or ReadOptions()
    with refusing_bad_input():
        now.refused = None
        if is_project(name, data):
            opened, notice = open_project(data, name, max_megabytes())
            take_up(opened)
            now.selected, now.folds, now.notice = None, {}, notice
            return
        if 0 < len(data) <= max_megabytes() * MEGABYTE:
            now.refused = RefusedFile(name, data, options)
        source = file_source(File.read(name, data, options, max_megabytes()))
        now.refused = RefusedFile(name, data, options, tuple(source.table))
        if source.table.shape[1] == 1:
            raise InputError(
                f"“{name}” was read as a single column, and a tree needs a target and a feature. "
                "If it has more, choose its separator on the Data page."
            )
        adopt(source, Choices.default(source, target))
        if (fewest := study().choices.min_split) != Choices.min_split:
            now.notice = (
                f"With only {len(study().dataset.table)} rows, “Rows to split” starts at {fewest} "
                f"instead of {Choices.min_split}, or there could be no split."
            )


def max_megabytes() -> int:
    return st.get_option("server.maxUploadSize")


def reset() -> None:
    """Back to the defaults for this data and target."""
    with refusing_bad_input():
        adopt(study().source, Choices.default(study().source, study().choices.target))
        visit().selected, visit().folds = None, {}


def selected_node() -> Node | None:
    """The selected node, if the current tree has it."""
    number = visit().selected
    return study().tree.node(number) if number else None


def select(number: int | None) -> None:
    visit().selected = number


def bound(key: str, value: Any, on_change: Callable[[Any], object]) -> dict[str, Any]:
    """Arguments for a widget that always shows `value`, and passes what the user enters to `on_change`."""
    if key not in st.session_state or st.session_state[key] != value:
        st.session_state[key] = value
    return {"key": key, "on_change": lambda: on_change(st.session_state[key])}


def bound_to_choice(name: str) -> dict[str, Any]:
    """The same, for a field of Choices."""
    return bound(name, getattr(study().choices, name), lambda value: change(**{name: value}))
