"""A column as its distinct texts, so that each is examined once however many rows repeat it."""

import unicodedata
from collections.abc import Iterable
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from explorer.data.reading.cells import MISSING_NUMBER, among, as_text, flags, matches, text_array
from explorer.data.reading.options import ReadOptions
from explorer.data.reading.report import examples, name_rows

MOST_LABELS = 5_000  # beyond this it is names or free text
_LONGEST_MARKER = max(len(marker.encode()) for marker in MISSING_NUMBER)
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
        column = as_text(column).fill_null("")
        if len(column[: MOST_LABELS + 1].unique()) > MOST_LABELS:
            written, self.codes = column.combine_chunks(), np.arange(len(column))
        else:
            chunks = column.dictionary_encode().chunks  # they share one dictionary
            written, indices = chunks[-1].dictionary, [chunk.indices.to_numpy() for chunk in chunks]
            self.codes = np.concatenate(indices, dtype=np.min_scalar_type(-len(written)), casting="unsafe")
        self.texts = _tidy(written)
        self._short = np.flatnonzero(pc.binary_length(self.texts).to_numpy() <= _LONGEST_MARKER)
        self._short_in_lower_case = pc.utf8_lower(self.texts.take(self._short))

    @cached_property
    def counts(self) -> np.ndarray:
        return np.bincount(self.codes, minlength=len(self.texts))

    def spelled(self, markers: Iterable[str]) -> np.ndarray:
        """Which texts are among these usual markers, in any case, and not said to be values."""
        found = np.zeros(len(self.texts), bool)
        found[self._short] = among(self._short_in_lower_case, markers)
        return found & ~among(self.texts, self.options.not_missing) if self.options.not_missing else found

    def missing(self, markers: Iterable[str]) -> np.ndarray:
        found = self.spelled(markers) | (pc.binary_length(self.texts).to_numpy() == 0)
        stated = [marker.strip() for marker in self.options.missing]
        return found | among(self.texts, stated) if stated else found

    def holds(self, pattern: str) -> bool:
        """Whether any text is a number or date of this pattern, which is slow to compile."""
        return bool(self._has_digits and matches(self.texts, pattern).any())

    @cached_property
    def _has_digits(self) -> bool:
        return len(self.texts) > MOST_LABELS or pc.any(pc.match_substring_regex(self.texts, "[0-9]")).as_py()

    def rows_in(self, mask: np.ndarray) -> int:
        return int(self.counts[mask].sum())

    def count_different(self, mask: np.ndarray) -> int:
        return len(self.texts.filter(mask).unique())

    def listed(self, mask: np.ndarray) -> list[str]:
        return self.texts.filter(mask).unique().to_pylist()

    def describe(self, mask: np.ndarray) -> str:
        """“tbd” and “n/k” (rows 7 and 9)"""
        return f"{examples(self.listed(mask))} ({name_rows(self.row_numbers[mask[self.codes]])})"


def _tidy(texts: pa.Array) -> pa.Array:
    """Takes away the differences that a spreadsheet does not show."""
    is_ascii = pc.all(pc.string_is_ascii(texts)).as_py()
    if not is_ascii:
        texts = pc.replace_substring_regex(texts, _INVISIBLE, "")
    texts = pc.ascii_trim_whitespace(texts) if is_ascii else pc.utf8_trim_whitespace(texts)
    if flags(pc.starts_with(texts, '="')).any():  # how exports keep Excel from dropping zeros
        texts = pc.replace_substring_regex(texts, '^="([^"]*)"$', r"\1")
    if not is_ascii and matches(texts, _LOOSE_ACCENT).any():
        texts = text_array(unicodedata.normalize("NFC", text) for text in texts.to_pylist())
    return texts
