"""The rows that this visitor has deleted. The app's own data and tree never lose them."""

import weakref
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field

import streamlit as st

from explorer.analysis.stability.deletion import Deletion
from explorer.analysis.stability.survey import Survey
from explorer.data.source import Source
from explorer.errors import InputError
from explorer.model.study import Study
from explorer.ui import state

Places = tuple[int, ...]


@dataclass
class History:
    """It holds for one table and one choice of training rows, whatever the features and settings."""

    source: weakref.ref[Source]
    training_rows: Hashable
    steps: list[Places] = field(default_factory=list)  # empty until the visitor acts; the last is in force
    n_changes: int = 0


def history() -> History:
    study = state.study()
    choices, known = study.choices, st.session_state.get("deleted_rows")
    training_rows = choices.target, choices.task, choices.test_share, choices.test_seed, choices.use_test_file
    if not known or known.source() is not study.source or known.training_rows != training_rows:
        known = st.session_state["deleted_rows"] = History(weakref.ref(study.source), training_rows)
    return known


def survey(study: Study, deleted: Places = ()) -> Survey:
    # A lasso after a lasso would otherwise fill the study's memory with large things.
    latest = study.memory.part(("surveys", bool(deleted)), 1)
    return latest.get(deleted, lambda: Survey(study.cart_tree, study.dataset, deleted))


def deleted_rows(study: Study) -> Places:
    """Their places in the dataset. Until the visitor acts, it is a row that matters, so there is something to see."""
    if steps := history().steps:
        return steps[-1]
    if len(study.dataset.table) < 2:
        return ()
    return (opening_row(study),)


def opening_row(study: Study) -> int:
    """The row that matters most of those that a glance can examine, which in a small table is all of them."""

    def find() -> int:
        with st.spinner("Looking for a row that matters…"):
            found = survey(study)
            return found.top_row(found.n_at_a_glance)

    return study.memory.get("opening row", find)


def current_deletion(study: Study) -> Deletion:
    rows, latest = deleted_rows(study), study.memory.part("deletions", 3)
    return latest.get(rows, lambda: Deletion.of(study.cart_tree, study.dataset, rows))


def delete_only(numbers: Iterable[int]) -> None:
    """Make these the deleted rows, numbered from 1 as users see them. Lessons call this after choosing the data."""
    with state.refusing_bad_input():
        set_places(places_of(numbers))


def places_of(numbers: Iterable[int]) -> list[int]:
    index, numbers = state.study().dataset.table.index, list(numbers)
    for number in numbers:
        if number - 1 not in index:
            raise InputError(f"Row {number} is not one of the training rows. Check its number in the table.")
    return [index.get_loc(number - 1) for number in numbers]


def set_places(places: Iterable[int]) -> None:
    study, past = state.study(), history()
    now, rows = deleted_rows(study) if past.steps else (), tuple(sorted(set(map(int, places))))
    past.n_changes += 1
    with state.refusing_bad_input():
        if len(rows) == len(study.dataset.table):
            raise InputError("A tree needs at least one row, so they cannot all be deleted. Pick fewer.")
        if not past.steps or rows != now:
            past.steps.append(rows)


def delete_more(places: Iterable[int]) -> None:
    set_places([*_taken_over(), *places])


def toggle(place: int) -> None:
    set_places(set(_taken_over()) ^ {place})


def restore() -> None:
    _taken_over()
    set_places([])


def can_undo(study: Study) -> bool:
    return len(history().steps) > 1 or bool(deleted_rows(study))


def undo() -> None:
    past = history()
    past.steps, past.n_changes = past.steps[:-1] or [()], past.n_changes + 1


def _taken_over() -> Places:
    """The rows now deleted. The opening row becomes the visitor's own first step, which can be undone."""
    past = history()
    past.steps = past.steps or [deleted_rows(state.study())]
    return past.steps[-1]
