"""Forgetting visitors who have left. Streamlit alone would keep their data until some later visitor leaves too."""

import asyncio
import gc
import time
from typing import cast

import pyarrow as pa
import streamlit as st
from streamlit import runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx

# When each session was last connected. Only the server's own thread touches it.
_last_seen: dict[str, float] = {}


def note_visitor() -> None:
    if context := get_script_run_ctx():
        server = cast(asyncio.Future, runtime.get_instance().stopped).get_loop()
        server.call_soon_threadsafe(_remember, context.session_id)


def _seconds_to_come_back() -> float:
    """Half of Streamlit's own limit, past which a session can no longer be closed."""
    return st.get_option("server.disconnectedSessionTTL") / 2


def _remember(session: str) -> None:
    if not _last_seen:
        _sweep_later()
    _last_seen[session] = time.monotonic()


def _sweep_later() -> None:
    asyncio.get_running_loop().call_later(_seconds_to_come_back() / 6, _sweep)


def _sweep() -> None:
    server, now = runtime.get_instance(), time.monotonic()
    for session, seen in list(_last_seen.items()):
        if server.is_active_session(session):
            _last_seen[session] = now
        elif now - seen > _seconds_to_come_back():
            server.close_session(session)
            del _last_seen[session]
    # Python counts objects rather than bytes, so a few large arrays in a cycle never set off a collection.
    gc.collect()
    for pool in (pa.default_memory_pool(), pa.system_memory_pool()):  # the second is numpy's too
        pool.release_unused()
    if _last_seen:
        _sweep_later()
