"""The ways in: `read`, `read_cells` and `read_table`."""

import io
from pathlib import Path
from typing import Any

import pandas as pd

from explorer.data.reading.options import ReadOptions
from explorer.data.reading.result import Reading, Understood
from explorer.errors import InputError

WORK_IT_OUT = ReadOptions()


def read(data: bytes, name: str, options: ReadOptions = WORK_IT_OUT, max_megabytes: int = 200) -> Reading:
    table = _parse(data, name, options, na_values=["", "NA", "?"])
    text = table.select_dtypes(exclude="number").columns
    table[text] = table[text].astype("str").astype("category")
    understood = Understood("text", options.separator or ",", ".", 1, "utf-8")
    return Reading(table, understood, (), (), (), options, ReadOptions())


def read_cells(
    data: bytes, name: str, options: ReadOptions = WORK_IT_OUT, max_megabytes: int = 200
) -> pd.DataFrame:
    """The rows and columns of `read(...).table`, with each cell as the text it was."""
    return _parse(data, name, options, dtype="str")


def read_table(source: str | Path, **options: Any) -> pd.DataFrame:
    return read(Path(source).read_bytes(), Path(source).name, ReadOptions(**options)).table


def _parse(data: bytes, name: str, options: ReadOptions, **settings: Any) -> pd.DataFrame:
    try:
        return pd.read_csv(io.BytesIO(data), sep=options.separator or ",", keep_default_na=False, **settings)
    except ValueError as error:
        raise InputError(f"{name} does not hold a table. Save it as CSV and try again.") from error
