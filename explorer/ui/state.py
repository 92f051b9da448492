"""What one visitor has chosen. It lives in their session alone, and changes only if the change is possible."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import streamlit as st

from explorer.data.source import File, Source, example_source, file_source
from explorer.errors import InputError
from explorer.model.node import Node
from explorer.model.study import Choices, Study
from explorer.paths import OPENING_FILE


@dataclass
class Visit:
    study: Study
    own_source: Source | None = None  # the user's latest file, kept while they look at an example
    past_choices: dict[str, Choices] = field(default_factory=dict)  # by the source's key
    selected: int | None = None  # a node's number
    folds: dict[str, dict[int, bool]] = field(
        default_factory=dict
    )  # by diagram: the nodes opened or folded by hand
    problem: str | None = None  # why the last change was refused


def visit() -> Visit:
    if "visit" not in st.session_state:
        iris = example_source("iris")
        st.session_state["visit"] = Visit(Study(iris, Choices.default(iris)))
        if name := os.environ.get(OPENING_FILE):
            open_file(Path(name).name, Path(name).read_bytes())
    return st.session_state["visit"]


def study() -> Study:
    return visit().study


@contextmanager
def refusing_bad_input() -> Iterator[None]:
    """Turn an InputError into a message at the top of the page. Whatever came after it is not done."""
    try:
        visit().problem = None
        yield
    except InputError as error:
        visit().problem = str(error)


def adopt(source: Source, choices: Choices) -> None:
    """Make this the visitor's study, or raise InputError and change nothing."""
    now, old = visit(), study()
    now.study = Study(source, choices, old)
    now.past_choices[source.key] = choices
    if not source.example:
        now.own_source = source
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
        adopt(source, visit().past_choices.get(source.key) or Choices.default(source))


def open_file(name: str, data: bytes) -> None:
    with refusing_bad_input():
        source = file_source(File.read(name, data, max_megabytes=max_megabytes()))
        adopt(source, Choices.default(source))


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
