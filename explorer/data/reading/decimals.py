"""A column of text to numbers, which takes knowing its decimal mark."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from explorer.data.reading.cells import Cells, among, matches, sample, text_array
from explorer.data.reading.distinct import Distinct
from explorer.data.reading.numbers import SYMBOL, count_proofs, parse_numbers
from explorer.data.reading.report import Report, examples, quote

_MARK_NAMES = {".": "point", ",": "comma"}
_OTHER = {".": ",", ",": "."}


class NumberReader:
    """A column's mark is the one that its own values prove, else the one that the file's other columns do."""

    def __init__(self, cells: Cells, report: Report) -> None:
        self.cells, self.report = cells, report
        self.stated = report.options.decimal
        self.separator = cells.understood.separator
        self.file_mark: str | None = "."
        if cells.typed_numbers is not None:
            self.file_mark = _proven_mark(text_array(cells.typed_numbers))
        elif self.separator:
            self.file_mark = _proven_mark(pc.utf8_trim_whitespace(sample(cells.columns.values())))
        self.marks_used: list[str] = []

    def safe_mark(self, name: str) -> str | None:
        """The mark that a column of bare numbers has, if that is known without looking at it."""
        if not self.separator:
            return None if self.cells.typed_numbers else "."
        mark = self._expected_mark(name)
        if self.separator == "," and not self.stated:
            return None if mark == "," else "."  # between commas, 1.234 is what it seems
        return mark

    def remember(self, name: str, mark: str | None) -> None:
        if mark is not None:
            self.report.conventions[self._convention(name)] = mark
            self.marks_used.append(mark)

    def parse(self, column: Distinct) -> dict[str, np.ndarray]:
        """What each text is with a decimal point, and with a decimal comma."""
        parsed = {mark: parse_numbers(column.texts, mark) for mark in ".,"}
        if self.cells.typed_numbers is not None:  # the others were stored as numbers, and have no mark
            stored = ~among(column.texts, self.cells.typed_numbers)
            parsed[","][stored] = parsed["."][stored]
        return dict.fromkeys(".,", parsed[self.stated]) if self.stated else parsed

    def settle(self, column: Distinct, parsed: dict[str, np.ndarray]) -> np.ndarray:
        """One number for each text. Where the two marks give different numbers, one of them is chosen."""
        point, comma = parsed["."], parsed[","]
        proven = [mark for mark in ".," if (np.isnan(parsed[_OTHER[mark]]) & ~np.isnan(parsed[mark])).any()]
        if len(proven) == 2:
            self.report.note("both the point and the comma were read as decimal marks.", column.name)
        mark = proven[0] if len(proven) == 1 else None if proven else self._expected_mark(column.name)
        if (unclear := np.abs(point - comma) > 0).any():
            if not proven:
                mark = self._mark_without_proof(column, unclear, parsed)
            mark = mark or self._ask(column, unclear, parsed, None)
            if matches(column.texts.filter(unclear), f".*[{_OTHER[mark]}].*").any():
                self.report.note(
                    f"the {_MARK_NAMES[_OTHER[mark]]} was read as separating thousands.", column.name
                )
        self.remember(column.name, mark)
        return np.where(np.isnan(point) | (unclear & (mark == ",")), comma, point)

    def without_symbols(self, column: Distinct, numbers: np.ndarray, forced: bool) -> np.ndarray | None:
        """Accounts for percent and currency signs. None if the amounts are to be labels after all."""
        is_number, name = ~np.isnan(numbers), column.name
        texts = column.texts.filter(is_number)
        symbols = (
            pc.extract_regex(texts, f"(?P<sign>{SYMBOL})").drop_null().field("sign").unique().to_pylist()
        )
        if len(symbols) > 1 and not forced:
            text = f"{quote(name)} mixes amounts in {examples(symbols)}."
            choices = {"number": "Read them as numbers, without the signs", "category": "Read them as labels"}
            if self.report.ask("symbols", text, choices, "number", name) == "category":
                return None
        for symbol in symbols:
            done = "12% was read as 0.12." if symbol == "%" else f"the sign {symbol} was taken off."
            self.report.note(done, name)
        if matches(texts, r".*\)").any():
            self.report.note("numbers in brackets were read as negative.", name)
        if "%" in symbols and (bare := is_number & (numbers != 0) & ~matches(column.texts, ".*%.*")).any():
            text = f"{quote(name)} holds percentages, but also {column.describe(bare)} without the sign."
            choices = {"percent": "They are percentages too", "fraction": "They are fractions: 0.2 is 20%"}
            assumed = "percent" if np.abs(numbers[bare]).max() > 1 else "fraction"
            if self.report.ask("percent", text, choices, assumed, name) == "percent":
                return np.where(bare, numbers / 100, numbers)
        return numbers

    def _convention(self, name: str) -> str:
        """A similar file has the same marks only if it was saved in the same way."""
        return f"mark between {self.separator}:{name}"

    def _expected_mark(self, name: str) -> str | None:
        earlier = self.report.answers.get(self._convention(name))
        return self.stated or self.file_mark or (earlier if earlier in _OTHER else None)

    def _mark_without_proof(
        self, column: Distinct, unclear: np.ndarray, parsed: dict[str, np.ndarray]
    ) -> str:
        """Other columns settle 1.234 as a thousand only if this one has smaller whole numbers too."""
        mark, written = self._expected_mark(column.name), column.texts.filter(unclear)
        if mark is None and self.separator == "," and not matches(written, ".*,.*").any():
            return "."
        if mark is None:
            return self._ask(column, unclear, parsed, None)
        as_thousands = matches(written, f".*[{_OTHER[mark]}].*").any()
        has_small_ones = (parsed["."] == parsed[","]).any()
        return self._ask(column, unclear, parsed, mark) if as_thousands and not has_small_ones else mark

    def _ask(
        self, column: Distinct, unclear: np.ndarray, parsed: dict[str, np.ndarray], likely: str | None
    ) -> str:
        index = int(unclear.argmax())
        written = column.texts[index].as_py()
        text = (
            f"In {quote(column.name)}, {column.describe(np.arange(len(unclear)) == index)} could be "
            f"{parsed['.'][index]:g} or {parsed[','][index]:g}."
        )
        choices = {
            mark: f"{written} is {parsed[mark][index]:g} (decimal {_MARK_NAMES[mark]})" for mark in ".,"
        }
        assumed = likely or ("," if "," in written and self.separator == ";" else ".")
        return self.report.ask("decimal", text, choices, assumed, column.name, lasting=False)


def _proven_mark(texts: pa.Array) -> str | None:
    proofs = count_proofs(texts)
    return next((mark for mark in ".," if proofs[mark] > 20 * proofs[_OTHER[mark]]), None)
