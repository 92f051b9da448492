"""The named columns between a file and its table, and small helpers for columns of text."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from explorer.cart.threads import map_on_threads
from explorer.data.reading.edges import NOTHING, edges
from explorer.data.reading.options import ColumnType
from explorer.data.reading.result import Understood

SAMPLE_ROWS = 100
_SHARE = 2**17  # texts that are worth a thread, and compiling a pattern for
EXCEL_ERRORS = frozenset(
    ["#n/a", "#div/0!", "#value!", "#ref!", "#name?", "#num!", "#null!", "#spill!", "#calc!"]
) | {"#nv", "#wert!", "#bezug!", "#zahl!", "#valeur!", "#¡valor!", "#¡div/0!", "#n/d", "#n/b"}
ALWAYS_MISSING = EXCEL_ERRORS | {"", "?"}
MAYBE_MISSING = frozenset(["na", "n/a", "nan", "null", "<na>", "\\n"])  # could be labels, in a text column
MISSING_NUMBER = ALWAYS_MISSING | MAYBE_MISSING | {"none", "n.a.", "nat", "-", "--", "–", "—", ".", ".."}


@dataclass
class Cells:
    """The named columns of data, before their types are chosen."""

    columns: dict[str, pa.ChunkedArray]  # text, except where Parquet stores numbers or dates
    row_numbers: np.ndarray  # as the user sees them in the file
    understood: Understood
    declared: dict[str, ColumnType] = field(default_factory=dict)
    typed_numbers: frozenset[str] | None = None


def text_array(texts: Iterable[str | None]) -> pa.Array:
    return pa.array(list(texts), pa.string())


def flags(booleans: pa.Array) -> np.ndarray:
    if isinstance(booleans, pa.ChunkedArray):
        booleans = booleans.combine_chunks()
    return booleans.fill_null(False).cast(pa.uint8()).to_numpy().astype(bool)  # faster than unpacking bits


def on_every_core(work: Callable[[pa.Array], np.ndarray], texts: pa.Array) -> np.ndarray:
    """For slow work that gives one value for each text."""
    parts = [texts[start : start + _SHARE] for start in range(0, len(texts) or 1, _SHARE)]
    return np.concatenate(map_on_threads(work, parts, worthwhile=len(parts) > 1))


def matches(texts: pa.Array, pattern: str) -> np.ndarray:
    if isinstance(texts, pa.ChunkedArray):
        texts = texts.combine_chunks()  # or the pattern is compiled again for each chunk
    return on_every_core(lambda part: flags(pc.match_substring_regex(part, f"^(?:{pattern})$")), texts)


def sample(columns: Iterable[pa.ChunkedArray]) -> pa.StringArray:
    """The first cells of all these columns together."""
    return pa.concat_arrays([chunk for column in columns for chunk in column.slice(0, SAMPLE_ROWS).chunks])


def is_blank(column: pa.ChunkedArray) -> np.ndarray:
    return edges(column)[0] == NOTHING


def is_all_blank(column: pa.ChunkedArray) -> bool:
    """The first cell nearly always tells."""
    return not column[0].as_py().strip() and bool(is_blank(column).all())


def among(texts: pa.Array, wanted: Iterable[str]) -> np.ndarray:
    return flags(pc.is_in(texts, text_array(wanted)))


def as_text(column: pa.ChunkedArray) -> pa.ChunkedArray:
    if pa.types.is_timestamp(column.type):
        return pc.replace_substring_regex(column.cast(pa.string()), r"( 00:00:00)?\.0+$| 00:00:00$", "")
    return column.cast(pa.string())
