"""Forgetting visitors who have left. Streamlit alone would keep their data until some later visitor leaves too."""

import asyncio
import gc
import time
from typing import cast

import pyarrow as pa
import streamlit as st
from streamlit import runtime
from streamlit.runtime.app_session import AppSession
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.state import SessionState

# When each session was last connected. Only the server's own thread touches it.
_last_seen: dict[AppSession, float] = {}
gc.freeze()  # what the imports made is here to stay, and walking it would make each collection a visible pause


def note_visitor() -> None:
    server, context = runtime.get_instance(), get_script_run_ctx()
    if context and (session := server.get_app_session(context.session_id)):
        cast(asyncio.Future, server.stopped).get_loop().call_soon_threadsafe(_remember, session)


def _seconds_to_come_back() -> float:
    """Half of Streamlit's own limit, past which a session can no longer be closed."""
    return st.get_option("server.disconnectedSessionTTL") / 2


def _remember(session: AppSession) -> None:
    if not _last_seen:
        _sweep_later()
    _last_seen[session] = time.monotonic()


def _sweep_later() -> None:
    asyncio.get_running_loop().call_later(_seconds_to_come_back() / 6, _sweep)


def _sweep() -> None:
    server, now = runtime.get_instance(), time.monotonic()
    for session, seen in list(_last_seen.items()):
        if server.is_active_session(session.id):
            _last_seen[session] = now
        elif now - seen > _seconds_to_come_back():
            server.close_session(session.id)
            # Streamlit holds on to the last session that it served, and clear() would keep the widgets' callbacks.
            SessionState.__init__(session.session_state)
            del _last_seen[session]
    # Python counts objects rather than bytes, so a few large arrays in a cycle never set off a collection.
    gc.collect()
    pa.system_memory_pool().release_unused()  # numpy's heap too
    if _last_seen:
        _sweep_later()
