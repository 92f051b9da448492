"""The tree that a visitor is building, with every step that led to it."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

import streamlit as st

from explorer.analysis.building import Draft, Splits
from explorer.model.node import Node
from explorer.model.study import Study
from explorer.ui import state
from explorer.ui.holdout_controls import USUAL_SHARE, hold_out

# With fewer rows, holding some out would leave too few to follow a textbook's example.
_ROWS_TO_SPARE = 50


@dataclass
class Bench:
    holds_out: bool  # where the app itself holds out no rows
    steps: list[Splits] = field(default_factory=lambda: [()])
    path: str = ""  # to the selected node


def bench() -> Bench:
    study = state.study()
    subject = study.source.key, study.choices.target, study.choices.task
    new = Bench(len(study.dataset.table) >= _ROWS_TO_SPARE)
    own = st.session_state.setdefault("benches", {}).setdefault(subject, new)
    # A project or a link can bring a tree along.
    if is_in_use() and study.choices.hand_splits != own.steps[-1]:
        own.steps.append(study.choices.hand_splits)
    return own


def is_in_use() -> bool:
    return state.study().choices.hand_splits is not None


def draft() -> Draft:
    study, splits = _study(), bench().steps[-1]
    return study.memory.get(("draft", splits), lambda: Draft(study, splits))


def _study() -> Study:
    """The app's own, or the same with rows held out."""
    study = state.study()
    if study.held_out is not None or is_in_use() or not bench().holds_out:
        return study
    choices = replace(study.choices, test_share=USUAL_SHARE)
    earlier = study.data_memory.get("rows to build on", lambda: Study(study.source, choices))
    return study.memory.get("rows to build on", lambda: Study(study.source, choices, earlier))


def selected() -> Node:
    """If the selected node is gone, the nearest one above it."""
    now, path = draft(), bench().path
    while not (number := now.number_at(path)):
        path = path[:-1]
    return now.tree[number]


def select(number: int | None) -> None:
    bench().path = draft().paths.get(number or 1, "")


def take_step(shown: Draft, step: Callable[[], Splits]) -> None:
    """After one split, the side with more left to learn is selected next."""
    if shown.splits != draft().splits:  # the second half of a double click
        return
    with state.refusing_bad_input():
        select(selected().number)  # forget a node that is gone, or this step might bring it back
        before, splits = draft().splits, step()
        if splits == before:
            state.visit().notice = "With the sidebar's settings, CART would leave this node a leaf."
            return
        _go_to([*bench().steps, splits])
        if len(splits) == len(before) + 1 and (sides := selected().children):
            select(max(sides, key=lambda child: child.risk).number)


def undo() -> None:
    _go_to(bench().steps[:-1] or [()])  # a quick second click comes before the button is disabled


def start_again() -> None:
    if bench().steps[-1]:
        _go_to([*bench().steps, ()])


def _go_to(steps: list[Splits]) -> None:
    bench().steps = steps
    if is_in_use():
        state.change(hand_splits=steps[-1])


def use_everywhere(on: bool) -> None:
    """The app then holds out the same rows, so that it shows this very tree."""
    if on:
        state.change(hand_splits=bench().steps[-1], test_share=_study().choices.test_share)
    else:
        state.change(hand_splits=None)


def hold_rows_out(on: bool) -> None:
    bench().holds_out = on
    if is_in_use() or not on:
        hold_out("share" if on else "none")
