"""A file's bytes to UTF-8 text."""

import codecs
import re

from explorer.data.reading.options import ENCODINGS
from explorer.errors import InputError

HEAD_BYTES = 2**18
_LIKELY = ("ascii", "utf-8", "utf-8-sig", "utf-16", "cp1252")
_KINDS_OF_UTF_8 = {"ascii": "utf-8", "utf-8-sig": "utf-8"}
NOT_A_TABLE = "Use a CSV, Excel, Parquet or ARFF file."


def decode(data: bytes, encoding: str | None) -> tuple[bytes, str]:
    """The text as UTF-8, and the encoding that it had."""
    import chardet

    data = data.removesuffix(b"\x1a")  # how DOS ends a file
    is_chosen = encoding is not None
    if not is_chosen:
        telling = HEAD_BYTES if data.isascii() else len(data) + 1  # the first accent may be in the last row
        found = chardet.detect(data, max_bytes=telling, include_encodings=_LIKELY, compat_names=False)
        encoding = found["encoding"]
    if encoding is None:
        raise InputError(
            f"The file does not hold text. {NOT_A_TABLE} If it is one, choose its encoding on the Data page."
        )
    try:
        text = data if encoding == "ascii" and not is_chosen else data.decode(encoding).encode()
    except UnicodeError as error:
        raise InputError(
            f"The file is not {ENCODINGS.get(encoding, encoding)} text. "
            "Choose its encoding on the Data page, or save it as UTF-8."
        ) from error
    if (place := text.find(b"\0")) >= 0:
        line = text.count(b"\n", 0, place) + 1
        raise InputError(f"Line {line:,} holds a NUL character. Remove it, or choose another encoding.")
    if re.search(rb"\r[^\n]", text[:HEAD_BYTES]):  # an old Mac's line ends, or Windows' written twice
        text = re.sub(rb"\r+\n|\r", b"\n", text)
    return text.removeprefix(codecs.BOM_UTF8), _KINDS_OF_UTF_8.get(encoding, encoding)
