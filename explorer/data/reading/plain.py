"""Short cuts for columns that hold nothing but bare numbers or ISO dates, and so raise no question."""

from contextlib import suppress
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from explorer.data.reading.cells import text_array

SAMPLE_ROWS = 100
COMMON_MARKERS = ("", "NA", "?", "NaN", "nan", "N/A", "NULL", "#N/A")
_MOST_EXACT = 1e15  # longer numbers are codes


@dataclass(frozen=True)
class Plain:
    values: np.ndarray
    markers: list[str]  # those that were read as missing


def plain_numbers(column: pa.ChunkedArray, mark: str | None, markers: list[str]) -> Plain | None:
    """Without a known decimal `mark` only whole numbers are plain, since 1.234 could be either."""
    if pc.any(pc.starts_with(column[-SAMPLE_ROWS:], " ")).as_py():  # padded to line up
        column = pc.ascii_trim_whitespace(column)
    if mark == ",":
        if pc.any(pc.match_substring(column, ".")).as_py():
            return None
        column = pc.replace_substring(column, ",", ".")
    plain = _cast(column, [pa.int64(), pa.float64()] if mark else [pa.int64()], markers)
    if (
        plain is None
        or not -_MOST_EXACT < np.fmin.reduce(plain.values) <= np.fmax.reduce(plain.values) < _MOST_EXACT
    ):
        return None
    if plain.values.dtype.kind == "f" and (missing := np.isnan(plain.values)).any():
        plain = Plain(plain.values, column.filter(missing).unique().drop_null().to_pylist())
    # pyarrow would also take 007, 0x7 and any spelling of NaN.
    from_zero = column.filter(pc.starts_with(column, "0"))
    has_codes = pc.any(pc.greater_equal(from_zero, "00")).as_py()
    return None if has_codes or not set(plain.markers) <= set(markers) else plain


def plain_dates(column: pa.ChunkedArray) -> Plain | None:
    return _cast(column, [pa.timestamp("us")], [""])


def _cast(column: pa.ChunkedArray, kinds: list[pa.DataType], markers: list[str]) -> Plain | None:
    def blanked(texts: pa.ChunkedArray) -> pa.ChunkedArray:
        return pc.if_else(pc.is_in(texts, text_array(markers)), None, texts)

    head = blanked(column[:SAMPLE_ROWS])
    for kind in kinds:
        with suppress(pa.ArrowInvalid):
            head.cast(kind)  # a cast is slow to fail, so the first rows are tried first
            if not head.null_count:
                with suppress(pa.ArrowInvalid):
                    return Plain(_joined(column, kind), [])
            values = blanked(column).cast(kind)
            return Plain(values.to_numpy(), []) if values.null_count < len(values) else None
    return None


def _joined(texts: pa.ChunkedArray, kind: pa.DataType) -> np.ndarray:
    """Chunk by chunk, since fresh memory for a second copy costs more than the conversion."""
    room = pa.allocate_buffer(len(texts) * kind.byte_width)
    values, start = np.frombuffer(room, kind.to_pandas_dtype()), 0
    for chunk in texts.chunks:
        values[start : start + len(chunk)] = chunk.cast(kind).to_numpy(zero_copy_only=False)
        start += len(chunk)
    return values
