"""Where the table starts, below any titles, comments and lines such as "Exported:, 3 May"."""

import re

from explorer.data.reading.head import Head, Row, n_filled

MAX_TITLE_ROWS = 60


def table_start(head: Head) -> int:
    """The position in `head` of the header or, if there is none, of the first row of data."""
    last, start = len(head.rows) - 1, 0
    while start < last and _is_title(head, start):
        start += 1
    # Rows that pass for a table one by one may still be a preamble to a better header further down.
    for later in range(start + 1, min(MAX_TITLE_ROWS, last)):
        if _could_be_header(head, head.rows[later]) and _is_preamble(head, start, later):
            start = later
    return start


def _is_title(head: Head, position: int) -> bool:
    row = head.rows[position]
    if n_filled(row) == 1:
        return _is_lone_title(head, position)
    is_narrow = n_filled(row) < head.usual_filled
    names_follow = head.is_mostly_words(head.rows[position + 1])
    is_comment = re.match(r"(#|//) ", row[0])
    if is_comment and (is_narrow or names_follow):
        return True
    # A table of labels has no words to show its header. A title at least starts in the first column.
    is_set_apart = head.has_gap_after(position) and (names_follow if head.value_columns else bool(row[0]))
    is_very_narrow = 2 * n_filled(row) < head.usual_filled
    return is_narrow and (is_set_apart or is_very_narrow) and not head.is_like_data(row)


def _is_lone_title(head: Head, position: int) -> bool:
    """A row with one cell is a title, unless the table itself explains it."""
    row = head.rows[position]
    is_only_column = head.usual_filled <= 1
    is_name_beside_row_names = head.usual_filled == 2 and row[-1] and not head.has_gap_after(position)
    is_sparse_data = position == 0 and head.is_like_data(row) and head.share_of_words(head.rows[1]) == 0
    return not (is_only_column or is_name_beside_row_names or is_sparse_data)


def _could_be_header(head: Head, row: Row) -> bool:
    return head.is_mostly_words(row) and n_filled(row) >= head.usual_filled - 1  # row names may have no name


def _is_preamble(head: Head, start: int, header: int) -> bool:
    """Whether the rows from `start` only lead up to the row at `header`."""
    first, *others = above = head.rows[start:header]
    is_table_already = _could_be_header(head, first) and sum(map(head.is_like_data, others)) > 1
    if is_table_already or head.rows[header] in above:
        return False
    widest, width = max(map(n_filled, above)), n_filled(head.rows[header])
    if widest < width:
        only_lacks_name_over_row_names = not first[0] and widest == width - 1
        return not only_lacks_name_over_row_names
    # As wide as the table, they can only be labels with their values.
    return widest == 2 and (head.has_gap_after(header - 1) or first[0].endswith(":"))
