"""A column as its distinct texts, so that each is examined once however many rows repeat it."""

import unicodedata
from collections.abc import Iterable
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from explorer.data.reading.cells import MISSING_NUMBER, among, as_text, matches, text_array
from explorer.data.reading.dates import ANY_DATE
from explorer.data.reading.edges import NOTHING, bytes_at, content, is_edge_of, trimmed, with_nulls
from explorer.data.reading.head import is_value
from explorer.data.reading.lookup import MOST_LABELS, look_up
from explorer.data.reading.numbers import ANY_NUMBER
from explorer.data.reading.options import ReadOptions
from explorer.data.reading.report import examples, name_rows

_MARKERS_IN_ANY_CASE = MISSING_NUMBER | {marker.upper() for marker in MISSING_NUMBER}
_INVISIBLE = "[\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]"  # copied along from web pages
_LOOSE_ACCENT = r"(?s).*[\x{300}-\x{36f}\x{1160}-\x{11ff}\x{3099}\x{309a}].*"  # as macOS stores them


class Distinct:
    """Row i holds `texts[codes[i]]`. Masks, here and where this is used, run over `texts`.

    A text can be listed twice: once trimmed, say, or in a column of names, where repeats are too rare to seek.
    """

    def __init__(
        self, name: str, column: pa.ChunkedArray, row_numbers: np.ndarray, options: ReadOptions
    ) -> None:
        self.name, self.row_numbers, self.options = name, row_numbers, options
        self._cells = as_text(column).fill_null("")
        self._written, self._places = look_up(self._cells)
        self.texts, first = _tidy(self._written)
        self._is_empty = first == NOTHING
        self._like_markers = np.flatnonzero(is_edge_of(first, _MARKERS_IN_ANY_CASE, 0))
        self._in_lower_case = pc.utf8_lower(self.texts.take(self._like_markers))
        self.may_hold_values = self._may_hold_values()

    @cached_property
    def codes(self) -> np.ndarray:
        return np.arange(len(self._cells)) if self._places is None else self._places

    @cached_property
    def counts(self) -> np.ndarray:
        return np.bincount(self.codes, minlength=len(self.texts))

    def spelled(self, markers: Iterable[str]) -> np.ndarray:
        """Which texts are among these usual markers, in any case, and not said to be values."""
        found = np.zeros(len(self.texts), bool)
        if len(self._like_markers):
            found[self._like_markers] = among(self._in_lower_case, markers)
        return found & ~among(self.texts, self.options.not_missing) if self.options.not_missing else found

    def missing(self, markers: Iterable[str]) -> np.ndarray:
        found = self.spelled(markers) | self._is_empty
        stated = [marker.strip() for marker in self.options.missing]
        return found | among(self.texts, stated) if stated else found

    def _may_hold_values(self) -> bool:
        """One quick search spares most columns of words the slow ones for numbers and dates."""
        texts = self.texts
        if len(texts) <= MOST_LABELS:
            with_digits = texts.filter(matches(texts, "(?s).*[0-9].*"))
            # For a few short ones, Python is quicker, as pyarrow compiles the patterns anew.
            return len(with_digits) > 50 or any(
                len(text) >= 100 or is_value(text) for text in with_digits.to_pylist()
            )
        if self._places is None:
            # If the first rows are all different words, values count only as a majority, which no sample misses.
            present = np.flatnonzero(~self.missing(MISSING_NUMBER))
            drawn = np.random.default_rng(0).choice(present, min(len(present), MOST_LABELS))
            texts = texts.take(np.append(present[:MOST_LABELS], drawn))
        return bool(matches(texts, f"{ANY_NUMBER}|{ANY_DATE}").any())

    def holds(self, pattern: str) -> bool:
        """Whether any text is a number or date of this pattern, which is slow to compile."""
        return bool(self.may_hold_values and matches(self.texts, pattern).any())

    def by_row(self, values: pa.Array) -> pa.Array:
        """From a value for each text, one for each row."""
        return values if self._places is None else values.take(self._places)

    def text_by_row(self, texts: pa.Array) -> Any:
        """A column of text with these in the place of `self.texts`."""
        if self._places is None or not pc.all(pc.equal(texts, self._written)).as_py():
            return pd.array(self.by_row(texts), dtype="str")
        cells = self._cells  # as they were written, which spares copying each
        if texts.null_count:
            gaps = self.by_row(texts.is_null().cast(pa.uint8())).to_numpy().view(bool)
            cells = with_nulls(cells.combine_chunks(), gaps)
        return pd.array(cells, dtype="str")

    def rows_in(self, mask: np.ndarray) -> int:
        return int(self.counts[mask].sum())

    def count_different(self, mask: np.ndarray) -> int:
        return len(self.texts.filter(mask).unique())

    def listed(self, mask: np.ndarray) -> list[str]:
        return self.texts.filter(mask).unique().to_pylist()

    def describe(self, mask: np.ndarray) -> str:
        """“tbd” and “n/k” (rows 7 and 9)"""
        return f"{examples(self.listed(mask))} ({name_rows(self.row_numbers[mask[self.codes]])})"


def _tidy(texts: pa.Array) -> tuple[pa.Array, np.ndarray]:
    """Takes away the differences that a spreadsheet does not show. Also gives each text's first byte."""
    is_ascii = content(texts).max(initial=0) < 128
    texts, first, _ = trimmed(texts if is_ascii else pc.replace_substring_regex(texts, _INVISIBLE, ""))
    if (first == ord("=")).any():  # how exports keep Excel from dropping zeros
        texts = pc.replace_substring_regex(texts, '^="([^"]*)"$', r"\1")
        first = bytes_at(texts, 0)
    if not is_ascii and matches(texts, _LOOSE_ACCENT).any():
        texts = text_array(unicodedata.normalize("NFC", text) for text in texts.to_pylist())
    return texts, first
