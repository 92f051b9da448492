"""A column of text to numbers, which takes knowing its decimal mark."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from explorer.data.reading.cells import Cells, among, flags, matches, text_array
from explorer.data.reading.distinct import Distinct
from explorer.data.reading.labels import note_missing
from explorer.data.reading.numbers import CODE, SYMBOL, count_proofs, parse_numbers
from explorer.data.reading.report import Report, quote

SAMPLE_ROWS = 100
_COMMON_MARKERS = ("", "NA", "?", "NaN", "nan", "N/A", "NULL", "#N/A")
_MARK_NAMES = {".": "point", ",": "comma"}


class NumberReader:
    """A column's mark is the one that its own values prove, else the one that the file's other columns do."""

    def __init__(self, cells: Cells, report: Report) -> None:
        self.cells, self.report = cells, report
        self.is_text = cells.understood.format == "text"
        self.stated = report.options.decimal
        self.file_mark = "." if cells.understood.format == "arff" else None
        if self.is_text:
            heads = [chunk for column in cells.columns.values() for chunk in column[:SAMPLE_ROWS].chunks]
            self.file_mark = _proven_mark(pc.utf8_trim_whitespace(pa.chunked_array(heads)))
        self.marks_used: list[str] = []

    def read_plain(self, name: str, column: pa.ChunkedArray) -> np.ndarray | None:
        """The short cut for a column of bare numbers with nothing to ask. None for any other column."""
        options, mark = self.report.options, self.stated or self.file_mark
        if mark is None and self._commas_separate:
            mark = self._mark_without_asking(name)
        if mark == "," and (self._commas_separate or not self.is_text):
            return None
        markers = text_array(marker for marker in _COMMON_MARKERS if marker not in options.not_missing)
        try:
            _cast(column[:SAMPLE_ROWS], markers, mark)  # fails at once on most columns of text
            numbers = _cast(column, markers, mark)
        except pa.ArrowInvalid:
            return None
        missing = np.isnan(numbers)
        found = column.filter(missing).unique().drop_null() if missing.any() else markers[:0]
        if not among(found, markers.to_pylist()).all() or missing.all() or np.nanmax(np.abs(numbers)) >= 1e15:
            return None
        zeros = pc.and_(pc.greater_equal(column, "00"), pc.less(column, "0:"))
        if pc.any(zeros).as_py() and matches(column.filter(zeros), CODE).any():
            return None
        note_missing(found.to_pylist(), name, self.report)
        self._remember(name, mark)
        return numbers

    def parse(self, column: Distinct) -> dict[str, np.ndarray]:
        """What each text is with a decimal point, and with a decimal comma."""
        parsed = {mark: parse_numbers(column.texts, mark) for mark in ".,"}
        if self.is_text and self.stated:
            return dict.fromkeys(".,", parsed[self.stated])
        stored = among(column.texts, self.cells.stored_numbers)
        parsed[","][stored] = parsed["."][stored]
        return parsed

    def settle(self, column: Distinct, parsed: dict[str, np.ndarray]) -> np.ndarray:
        """One number for each text. Where the two marks give different numbers, one of them is chosen."""
        point, comma = parsed["."], parsed[","]
        proven = [
            mark for mark, other in (".,", ",.") if (np.isnan(parsed[other]) & ~np.isnan(parsed[mark])).any()
        ]
        unclear = np.abs(point - comma) > 0
        if len(proven) == 2:
            self.report.note("both the point and the comma were read as decimal marks.", column.name)
        mark = proven[0] if len(proven) == 1 else self.stated or (None if proven else self.file_mark)
        if unclear.any():
            if mark is None or (mark == "," and self._commas_separate and not (proven or self.stated)):
                mark = self._ask(column, unclear, parsed)
            if (parsed[mark][unclear] == np.trunc(parsed[mark][unclear])).any():
                thousands = _MARK_NAMES["," if mark == "." else "."]
                self.report.note(f"the {thousands} was read as separating thousands.", column.name)
        self._remember(column.name, mark)
        numbers = np.where(np.isnan(point) | (unclear & (mark == ",")), comma, point)
        self._note_symbols(column, ~np.isnan(numbers))
        return numbers

    @property
    def _commas_separate(self) -> bool:
        return self.cells.understood.separator == ","

    def _mark_without_asking(self, name: str) -> str:
        """Where commas separate the cells, 1.234 is what it seems, unless a first file showed otherwise."""
        return "," if self.report.answers.get(f"decimal:{name}") == "," else "."

    def _remember(self, name: str, mark: str | None) -> None:
        if mark is not None:
            self.report.conventions[f"decimal:{name}"] = mark
            self.marks_used.append(mark)

    def _ask(self, column: Distinct, unclear: np.ndarray, parsed: dict[str, np.ndarray]) -> str:
        index = int(unclear.argmax())
        written = column.texts[index].as_py()
        has_commas = flags(pc.match_substring(column.texts.filter(unclear), ",")).any()
        if self._commas_separate and not has_commas and self.file_mark is None:
            return self._mark_without_asking(column.name)
        text = (
            f"In {quote(column.name)}, {column.describe(np.arange(len(unclear)) == index)} could be "
            f"{parsed['.'][index]:g} or {parsed[','][index]:g}."
        )
        choices = {
            mark: f"{written} is {parsed[mark][index]:g} (decimal {_MARK_NAMES[mark]})" for mark in ".,"
        }
        assumed = "," if has_commas and self.cells.understood.separator == ";" else "."
        return self.report.ask("decimal", text, choices, assumed, column.name)

    def _note_symbols(self, column: Distinct, is_number: np.ndarray) -> None:
        texts = column.texts.filter(is_number)
        for symbol in symbols_in(texts):
            example = ", so that 12% is 12" if symbol == "%" else ""
            self.report.note(f"the sign {symbol} was taken off{example}.", column.name)
        if matches(texts, r".*\)").any():
            self.report.note("numbers in brackets were read as negative.", column.name)


def symbols_in(texts: pa.Array) -> list[str]:
    found = pc.extract_regex(texts, f"(?P<symbol>{SYMBOL})").drop_null()
    return found.field("symbol").unique().to_pylist()


def _proven_mark(texts: pa.ChunkedArray) -> str | None:
    proofs = count_proofs(texts)
    return next((mark for mark, other in (".,", ",.") if proofs[mark] > 20 * proofs[other]), None)


def _cast(column: pa.ChunkedArray, markers: pa.Array, mark: str | None) -> np.ndarray:
    if mark != "." and pc.any(pc.match_substring(column, ".")).as_py():
        raise pa.ArrowInvalid("The point may separate thousands")
    if mark == ",":
        column = pc.replace_substring(column, ",", ".")
    missing = pc.is_in(column, markers)
    if pc.any(missing).as_py():
        column = pc.if_else(missing, None, column)
    return column.cast(pa.float64()).to_numpy()
