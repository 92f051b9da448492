"""A table together with where it came from: a built-in data set, or the user's file."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any

import pandas as pd

from explorer.data.catalogue import EXAMPLES, Example
from explorer.data.reading import Reading, ReadOptions, read
from explorer.paths import APP_ROOT


@dataclass(frozen=True, eq=False)
class File:
    name: str
    data: bytes
    reading: Reading

    @classmethod
    def read(
        cls, name: str, data: bytes, options: ReadOptions | None = None, max_megabytes: int = 200
    ) -> "File":
        return cls(name, data, read(data, name, options or ReadOptions(), max_megabytes))


@dataclass(frozen=True, eq=False)
class Source:
    """Never changed in place: other data is another Source."""

    key: str  # the example's key, or a digest of the user's whole file
    title: str
    table: pd.DataFrame  # row r of the index is shown to users as row r + 1
    file: File | None = None
    test_file: File | None = None
    controls: Mapping[str, Any] = field(default_factory=dict)  # a generator's arguments

    @property
    def example(self) -> Example | None:
        return EXAMPLES.get(self.key)


def example_source(key: str, **controls: Any) -> Source:
    example = EXAMPLES[key]
    if example.generate:
        controls = {**example.controls, **controls}
        return Source(key, example.title, example.generate(**controls), controls=controls)
    file = _built_in_file(example.file)
    test_file = _built_in_file(example.test_file) if example.test_file else None
    return Source(key, example.title, file.reading.table, file, test_file)


def file_source(file: File) -> Source:
    return Source(hashlib.sha256(file.data).hexdigest(), file.name, file.reading.table, file)


@cache
def _built_in_file(name: str) -> File:
    return File.read(name, (APP_ROOT / "datasets" / name).read_bytes())
