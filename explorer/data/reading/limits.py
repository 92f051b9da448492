"""How much is read. Each limit is checked before the work that it guards."""

from dataclasses import dataclass

from explorer.errors import InputError

MAX_MEGABYTES = 200
MAX_ROWS = 5_000_000
MAX_COLUMNS = 2_000
MAX_LINE_LENGTH = 5_000_000
SPARE_ROWS = 1_000  # room for titles, the header and notes until the rows of data are known
MEGABYTE = 2**20
UNPACKED_PER_BYTE = 5
CELLS_PER_MEGABYTE = 500_000  # about the most that a megabyte of CSV can hold
SHEET_CELLS_PER_MEGABYTE = 100_000
LARGER = "or start Tree Explorer with a higher size limit"


@dataclass(frozen=True)
class Limits:
    megabytes: int

    def check_file(self, size: int) -> None:
        if size > self.megabytes * MEGABYTE:
            raise InputError(f"The file is larger than {self.megabytes:,} MB. Save fewer rows, {LARGER}.")

    def check_unpacked(self, size: int) -> None:
        most = self.megabytes * UNPACKED_PER_BYTE
        if size > most * MEGABYTE:
            raise InputError(f"The file unpacks to more than {most:,} MB. Save fewer rows, {LARGER}.")

    def check_sheet(self, rows: int, columns: int) -> None:
        most = self.megabytes * SHEET_CELLS_PER_MEGABYTE
        if rows * columns > most:
            raise InputError(
                f"A sheet spans too many cells: {rows:,} rows by {columns:,} columns is more than {most:,}. "
                "Delete any stray cells far from the table, or save it as CSV."
            )

    def check_shape(self, rows: int, columns: int, spare_rows: int = 0) -> None:
        if rows > MAX_ROWS + spare_rows:
            raise InputError(f"The table has more than {MAX_ROWS:,} rows. Save a sample of them.")
        if columns > MAX_COLUMNS:
            raise InputError(f"The table has more than {MAX_COLUMNS:,} columns. Save only those you need.")
        most = self.megabytes * CELLS_PER_MEGABYTE
        if rows * columns > most:
            raise InputError(
                f"The table spans more than {most:,} cells. Save fewer rows or columns, {LARGER}."
            )
