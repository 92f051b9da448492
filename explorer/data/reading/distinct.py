"""A column as its distinct texts, so that each is examined once however many rows repeat it."""

from collections.abc import Iterable

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from explorer.data.reading.cells import among, as_text, flags
from explorer.data.reading.options import ReadOptions
from explorer.data.reading.report import examples, name_rows


class Distinct:
    """Row i holds `texts[codes[i]]`. Masks, here and where this is used, run over `texts`."""

    def __init__(
        self, name: str, column: pa.ChunkedArray, row_numbers: np.ndarray, options: ReadOptions
    ) -> None:
        self.name, self.row_numbers, self.options = name, row_numbers, options
        encoded = column if pa.types.is_dictionary(column.type) else as_text(column).dictionary_encode()
        encoded = encoded.combine_chunks()
        written = pa.concat_arrays([encoded.dictionary.cast(pa.string()), pa.array([""])])
        self.codes = encoded.indices.cast(pa.int32()).fill_null(len(written) - 1).to_numpy()
        self.texts = pc.utf8_trim_whitespace(written.fill_null(""))
        if flags(pc.starts_with(self.texts, '="')).any():  # how exports keep Excel from dropping zeros
            self.texts = pc.replace_substring_regex(self.texts, '^="([^"]*)"$', r"\1")
        self.counts = np.bincount(self.codes, minlength=len(written))
        self._lowered = pc.utf8_lower(self.texts)

    def spelled(self, markers: Iterable[str]) -> np.ndarray:
        """Which texts are among these usual markers, in any case, and not said to be values."""
        return (
            among(self._lowered, markers) & ~among(self.texts, self.options.not_missing) & (self.counts > 0)
        )

    def missing(self, markers: Iterable[str]) -> np.ndarray:
        stated = ["", *(marker.strip() for marker in self.options.missing)]
        return self.spelled(markers) | among(self.texts, stated) | (self.counts == 0)

    def rows_in(self, mask: np.ndarray) -> int:
        return int(self.counts[mask].sum())

    def listed(self, mask: np.ndarray) -> list[str]:
        return self.texts.filter(mask & (self.counts > 0)).unique().to_pylist()

    def describe(self, mask: np.ndarray) -> str:
        """“tbd” and “n/k” (rows 7 and 9)"""
        return f"{examples(self.listed(mask))} ({name_rows(self.row_numbers[mask[self.codes]])})"
