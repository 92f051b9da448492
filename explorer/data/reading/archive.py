"""What a zipped workbook would unpack to, measured before the library that reads it asks for the memory."""

import io
import re
import zipfile
from collections.abc import Iterator

from explorer.data.reading.limits import MEGABYTE, Limits

LONG_TEXT = 500
_FILLED_CELL = re.compile(rb'<(?:\w+:)?c r="([A-Z]{1,3})(\d{1,7})"[^<>]*+(?<!/)>')
_SHARED_TEXT = re.compile(rb"(?s)<si>.*?(?:</si>|$)")
_SHARED_TEXT_USE = re.compile(rb't="s"[^<>]*+><v>(\d{1,9})')


def check_archive(data: bytes, limits: Limits) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        size = sum(entry.file_size for entry in archive.infolist())
        limits.check_unpacked(size)
        if archive.testzip():  # also catches an entry that understates its size
            raise zipfile.BadZipFile
        names = archive.namelist()
        sheets = [name for name in names if "worksheets/" in name and name.endswith(".xml")]
        for name in sheets:
            limits.check_sheet(*_span(_pieces(archive, name)))

        # A text is stored once however many cells show it, but each cell gets its own copy when read.
        shared = b"".join(archive.read(name) for name in names if name.lower().endswith("sharedstrings.xml"))
        lengths = [len(entry[0]) for entry in _SHARED_TEXT.finditer(shared)]
        if max(lengths, default=0) > LONG_TEXT:
            for piece in (piece for name in sheets for piece in _pieces(archive, name)):
                used = map(int, _SHARED_TEXT_USE.findall(piece))
                size += sum(lengths[index] for index in used if index < len(lengths))
                limits.check_unpacked(size)


def _pieces(archive: zipfile.ZipFile, name: str) -> Iterator[bytes]:
    """Each overlaps the last by a little, so that no tag is missed for being cut in two."""
    with archive.open(name) as entry:
        overlap = b""
        while piece := entry.read(4 * MEGABYTE):
            yield overlap + piece
            overlap = piece[-200:]


def _span(pieces: Iterator[bytes]) -> tuple[int, int]:
    """The last row and column in use. Every cell up to them takes memory, however few are filled."""
    last_row = last_column = 0
    for piece in pieces:
        if cells := _FILLED_CELL.findall(piece):
            last_row = max(last_row, int(cells[-1][1]))
            last_column = max(last_column, *map(_column_number, {letters for letters, _ in cells}))
    return last_row, last_column


def _column_number(letters: bytes) -> int:
    """A is 1, and AA is 27."""
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters)))
