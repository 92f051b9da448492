"""Tables on a page."""

import html
from collections.abc import Iterable, Sequence
from typing import Any

import pandas as pd
import streamlit as st

from explorer.model.numbers import count_text
from explorer.ui.text import note

_MOST_CELLS = 100_000


def small_table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """A few rows of text that wrap rather than scroll: words in the first column, figures in the rest."""

    def line(tag: str, cells: Sequence[str]) -> str:
        return "<tr>" + "".join(f"<{tag}>{html.escape(cell)}</{tag}>" for cell in cells) + "</tr>"

    st.html(f'<table class="facts">{line("th", header)}{"".join(line("td", row) for row in rows)}</table>')


def show_rows(rows: pd.DataFrame, first: Sequence[str] = (), height: int = 300, **options: Any) -> Any:
    """Rows of the user's data, numbered from 1, with the columns `first` in front. `options` are st.dataframe's."""
    shown = rows.head(min(2000, _MOST_CELLS // rows.shape[1]))[list(dict.fromkeys([*first, *rows.columns]))]
    shown = shown.set_axis(pd.Index(shown.index + 1, name="Row"))
    for name, dates in shown.select_dtypes("datetime").items():
        shown[name] = dates.dt.date if dates.dt.normalize().equals(dates) else dates
    table = st.dataframe(
        shown, height=min(height, 28 * len(shown) + 38), row_height=28, placeholder="", **options
    )
    if len(shown) < len(rows):
        note(f"The first {len(shown):,} of {count_text(len(rows), 'row')}.")
    return table
