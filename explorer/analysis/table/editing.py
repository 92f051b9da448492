"""Which rows to offer for editing, and what the last edit did."""

import pandas as pd

from explorer.data.columns import cell_text
from explorer.data.edits import apply_edits
from explorer.data.source import Source

FILTERS = {
    "all": "All rows",
    "no target": "Rows without a target",
    "gaps": "Rows with an empty cell",
    "edited": "Edited and added rows",
}


def rows_to_show(source: Source, target: str, which: str) -> pd.Index:
    """Added rows come first, the latest on top, so that a new one is in sight."""
    table = source.table
    rows = table.index
    n_read = len(source.file.reading.table) if source.file else len(table)
    if which == "no target":
        rows = rows[table[target].isna()]
    elif which == "gaps":
        rows = rows[table.isna().any(axis=1)]
    elif which == "edited":
        rows = rows[(rows >= n_read) | rows.isin([cell.row for edit in source.edits for cell in edit.cells])]
    return rows[rows >= n_read][::-1].append(rows[rows < n_read])


def edit_sentence(source: Source) -> str:
    edit, table = source.edits[-1], source.table
    if edit.adds_row:
        return f"Row {table.index[-1] + 1:,} was added at the top, and counts once it has a target."
    if edit.removed:
        return f"Row {edit.removed[0] + 1:,} was removed."
    if len(edit.cells) != 1 or edit.cells[0].row not in table.index:
        return f"{len(edit.cells):,} cells were changed."
    row, column, _ = edit.cells[0]
    # One column is enough to work out what the cell held before.
    earlier = [
        step._replace(cells=tuple(c for c in step.cells if c.column == column)) for step in source.edits[:-1]
    ]
    before = apply_edits(source.original.reading.table[[column]], earlier)[column]
    old, new = (
        "empty" if pd.isna(cell) else f"“{cell_text(cell)}”" for cell in (before[row], table[column][row])
    )
    is_new = before.dtype == "category" and new != "empty" and table[column][row] not in before.cat.categories
    return f"In row {row + 1:,}, “{column}” went from {old} to {new}{', a new label' * is_new}."
