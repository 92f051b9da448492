"""Work that may take a while: it comes after the picture, and shows a progress bar."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

from explorer.analysis.batches import Progress
from explorer.ui.text import literal

_QUIET_SECONDS, _SECONDS_BETWEEN_UPDATES = 0.4, 0.1
SECONDS_TO_PAINT = 0.12


def let_picture_paint() -> None:
    """The browser paints together all that arrives together, so a table below would hold the picture back."""
    time.sleep(SECONDS_TO_PAINT)


@contextmanager
def progress_bar(text: str) -> Iterator[Progress]:
    """Yields a callback to be told, on the page's own thread, the share that is done. Quick work shows no bar.

    When a control has moved, Streamlit stops the old run at its next update of the bar. So the work gives way.
    """
    place, due = st.empty(), time.monotonic() + _QUIET_SECONDS

    def tell(share: float) -> None:
        nonlocal due
        if time.monotonic() >= due:
            place.progress(min(float(share), 1.0), literal(text))
            due = time.monotonic() + _SECONDS_BETWEEN_UPDATES

    try:
        yield tell
    finally:
        place.empty()
