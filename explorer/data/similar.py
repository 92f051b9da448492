"""A second file, of test rows or new rows, read as the training file was and under the same names."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import pandas as pd

from explorer.data.columns import kind_of
from explorer.data.reading import NO_HEADER, Reading
from explorer.data.source import File, Source


def read_similar(
    source: Source,
    name: str,
    data: bytes,
    max_megabytes: int,
    target: str | None = None,
    sheet: str | None = None,
    answers: Mapping[str, str] | None = None,
) -> File:
    """It may have the training file's own names, the user's new ones or, with or without `target`, none."""
    training = source.original.reading
    similar, stated = training.options_for_similar_file(), training.options
    options = replace(similar, sheet=sheet, answers=(*similar.answers, *(answers or {}).items()))
    file = File.read(name, data, options, max_megabytes)

    def read_with(**changes: Any) -> File:
        changed = replace(file.reading.options, **changes)
        return file if changed == file.reading.options else File.read(name, data, changed, max_megabytes)

    def names_are_unknown() -> bool:
        return {*training.own_names, *training.table}.isdisjoint(file.reading.own_names)

    # Only Unicode can be told for sure from a file's bytes.
    if not any(
        (each or "utf").startswith("utf") for each in (stated.encoding, file.reading.understood.encoding)
    ):
        file = read_with(encoding=stated.encoding)
    if names_are_unknown() and not _names_by_position(file.reading, training, target):
        file = read_with(separator=stated.separator, header_row=stated.header_row)
    # Among a few rows of labels, the first can pass for a header.
    if names_are_unknown() and _is_row_of(file.reading.own_names, training, target):
        file = read_with(header_row=NO_HEADER)
    names = _names_by_position(file.reading, training, target) or _new_names(file.reading.own_names, training)
    return read_with(names=tuple((own, new) for own, new in names.items() if own != new))


def _columns_meant(n_columns: int, training: Reading, target: str | None) -> list[str]:
    """All of the training columns, or all but the target. Empty if neither makes `n_columns`."""
    every = list(training.table)
    lists = every, [name for name in every if name != target]
    return next((names for names in lists if len(names) == n_columns), [])


def _names_by_position(reading: Reading, training: Reading, target: str | None) -> dict[str, str]:
    if reading.understood.header_row != NO_HEADER:
        return {}
    return dict(
        zip(reading.own_names, _columns_meant(len(reading.own_names), training, target), strict=False)
    )


def _is_row_of(cells: tuple[str, ...], training: Reading, target: str | None) -> bool:
    """Whether most of these supposed names are labels of the columns that they would name."""

    def is_label(cell: str, column: pd.Series) -> bool:
        label = re.sub(r" \(\d+\)$", "", cell)  # as a repeated name, it was given a number
        return kind_of(column) in ("category", "ordered") and bool(column.isin([cell, label]).any())

    columns = (training.table[name] for name in _columns_meant(len(cells), training, target))
    return sum(map(is_label, cells, columns)) > len(cells) / 2


def _new_names(names: tuple[str, ...], training: Reading) -> dict[str, str]:
    """What to rename, if the file has the training file's own names rather than the user's."""
    own, new = training.own_names, tuple(training.table)

    def fit(known: tuple[str, ...]) -> tuple[int, bool]:
        # After two columns have swapped names, only their order tells which is meant.
        shared = set(known).intersection(names)
        return len(shared), [n for n in known if n in shared] == [n for n in names if n in shared]

    renames = {old: name for old, name in zip(own, new, strict=True) if old != name and old in names}
    if fit(new) > fit(own):  # a name that is both old and new then means the new
        renames = {old: name for old, name in renames.items() if old not in new}
    # A column that already has the new name keeps it.
    return {old: name for old, name in renames.items() if name not in names or name in renames}
