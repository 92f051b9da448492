"""A table together with where it came from: a built-in data set, or the user's file."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from typing import Any

import pandas as pd

from explorer.data.catalogue import EXAMPLES, Example
from explorer.data.edits import Edit, apply_edits, with_columns_renamed
from explorer.data.reading import Reading, ReadOptions, read
from explorer.data.reading.limits import MAX_MEGABYTES
from explorer.data.reading.names import checked_names
from explorer.errors import InputError
from explorer.paths import APP_ROOT

_LAYOUT = ("sheet", "separator", "header_row", "encoding")


@dataclass(frozen=True, eq=False)
class File:
    name: str
    data: bytes
    reading: Reading

    @classmethod
    def read(
        cls, name: str, data: bytes, options: ReadOptions | None = None, max_megabytes: int = MAX_MEGABYTES
    ) -> "File":
        return cls(name, data, read(data, name, options or ReadOptions(), max_megabytes))

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(self.data).hexdigest()


@dataclass(frozen=True, eq=False)
class Source:
    """Never changed in place: other data is another Source. Its file, the options and the edits make its table."""

    key: str  # the example's key, or a digest of the user's whole file; the same after an edit
    title: str
    table: pd.DataFrame  # row r of the index is shown to users as row r + 1; removed rows leave gaps
    file: File | None = None
    test_file: File | None = None
    controls: Mapping[str, Any] = field(default_factory=dict)  # a generator's arguments
    edits: tuple[Edit, ...] = ()

    @property
    def example(self) -> Example | None:
        return EXAMPLES.get(self.key)

    @property
    def options(self) -> ReadOptions:
        return self.file.reading.options if self.file else ReadOptions()

    @property
    def is_as_shipped(self) -> bool:
        """Built-in data without edits, reading options or a test file of the user's."""
        if not self.example or self.edits or self.options != ReadOptions():
            return False
        shipped = self.example.test_file
        return not self.test_file or (
            shipped is not None and self.test_file.data == _built_in_file(shipped).data
        )

    @cached_property
    def original(self) -> File:
        """Its file. Generated rows get one only when they are edited, retyped or saved."""
        return self.file or File.read(
            f"{self.key}.csv", self.table.to_csv(index=False, lineterminator="\n").encode()
        )

    @cached_property
    def digest(self) -> str:
        """Equal only for equal tables."""
        recipe = (self.key, self.options, sorted(self.controls.items()), self.edits)
        return hashlib.sha256(repr(recipe).encode()).hexdigest()

    def name_now(self, own_name: str) -> str:
        """What the column that has this name in the file is called in the table."""
        return dict(self.options.names).get(own_name, own_name)

    def with_edits(self, edits: tuple[Edit, ...]) -> "Source":
        file = self.original
        return replace(self, table=apply_edits(file.reading.table, edits), file=file, edits=edits)

    def read_again(self, options: ReadOptions, max_megabytes: int = MAX_MEGABYTES) -> "Source":
        """The same file under other options, with the same edits. The test file's columns follow."""
        old, test_file = self.original, self.test_file
        file = File.read(old.name, old.data, options, max_megabytes)
        if self.edits and _extent(file.reading) != _extent(old.reading):
            raise InputError(
                "Read that way, the file has other rows or columns, and your edits would land in the wrong "
                "cells. Undo the edits first, under “Edit rows” on the Data page."
            )
        renamed = file.reading.renamed_since(old.reading)
        if test_file:
            layout = {name: getattr(test_file.reading.options, name) for name in _LAYOUT}
            names = test_file.reading.options_for_names(renamed).names
            similar = replace(file.reading.options_for_similar_file(), names=names, **layout)
            test_file = File.read(test_file.name, test_file.data, similar, max_megabytes)
        return replace(self, file=file, test_file=test_file).with_edits(
            with_columns_renamed(self.edits, renamed)
        )

    def with_names(self, names: Sequence[str], max_megabytes: int = MAX_MEGABYTES) -> "Source":
        """With a name for each column. Their types, the answers about them and their edits follow."""
        new = dict(zip(self.table.columns, checked_names(names), strict=True))
        return self.read_again(self.original.reading.options_for_names(new), max_megabytes)


def example_source(key: str, **controls: Any) -> Source:
    example = EXAMPLES[key]
    if example.generate:
        controls = {**example.controls, **controls}
        return Source(key, example.title, example.generate(**controls), controls=controls)
    file = _built_in_file(example.file)
    test_file = _built_in_file(example.test_file) if example.test_file else None
    return Source(key, example.title, file.reading.table, file, test_file)


def file_source(file: File) -> Source:
    return Source(file.digest, file.name, file.reading.table, file)


def _extent(reading: Reading) -> tuple[Any, ...]:
    return len(reading.table), reading.own_names, reading.understood.sheet


@cache
def _built_in_file(name: str) -> File:
    return File.read(name, (APP_ROOT / "datasets" / name).read_bytes())
