"""A file's bytes to UTF-8 text."""

import codecs
import re

import numpy as np
import pyarrow as pa

from explorer.data.reading.counting import count_line_ends
from explorer.data.reading.edges import as_one_cell
from explorer.data.reading.options import ENCODINGS
from explorer.errors import InputError

HEAD_BYTES = 2**18
_LIKELY = ("ascii", "utf-8", "utf-8-sig", "utf-16", "cp1252")
_KINDS_OF_UTF_8 = {"ascii": "utf-8", "utf-8-sig": "utf-8"}
NOT_A_TABLE = "Use a CSV, Excel, Parquet or ARFF file."


def decode(data: memoryview, encoding: str | None) -> tuple[memoryview, str]:
    """The text as UTF-8, and the encoding that it had. Text that is UTF-8 already is not copied."""
    data = data[:-1] if data[-1:] == b"\x1a" else data  # how DOS ends a file
    is_ascii = np.frombuffer(data, np.int8).min(initial=1) > 0  # and free of NUL, in the same pass
    is_utf_8 = is_ascii or _is_utf_8(data)
    if encoding is None:
        # The first letters of UTF-8 will do. Otherwise the first accent may be in the last row.
        encoding = _detect(str(data[:HEAD_BYTES], "utf-8", "ignore").encode() if is_utf_8 else bytes(data))
    try:
        text = data if is_utf_8 and encoding == "utf-8" else memoryview(str(data, encoding).encode())
    except UnicodeError as error:
        raise InputError(
            f"The file is not {ENCODINGS.get(encoding, encoding)} text. "
            "Choose its encoding on the Data page, or save it as UTF-8."
        ) from error
    if not is_ascii and (codes := np.frombuffer(text, np.uint8)).min(initial=1) == 0:
        line = count_line_ends(text[: int(codes.argmin())]) + 1
        raise InputError(f"Line {line:,} holds a NUL character. Remove it, or choose another encoding.")
    if re.search(rb"\r[^\n]", text[:HEAD_BYTES]):  # an old Mac's line ends, or Windows' written twice
        text = memoryview(re.sub(rb"\r+\n|\r", b"\n", text))
    return text[3:] if text[:3] == codecs.BOM_UTF8 else text, _KINDS_OF_UTF_8.get(encoding, encoding)


def _detect(data: bytes) -> str:
    import chardet

    found = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=_LIKELY, compat_names=False)
    if found["encoding"] is None:
        raise InputError(
            f"The file does not hold text. {NOT_A_TABLE} If it is one, choose its encoding on the Data page."
        )
    return _KINDS_OF_UTF_8.get(found["encoding"], found["encoding"])


def _is_utf_8(data: memoryview) -> bool:
    try:
        as_one_cell(data).validate(full=True)
    except pa.ArrowInvalid:
        return False
    return True
