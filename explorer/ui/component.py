"""Our own browser components. Their HTML, CSS and JavaScript are in web/, and handle gestures only."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, Literal

import streamlit as st

_WEB = Path(__file__).parent / "web"


@cache
def web_file(name: str) -> str:
    return (_WEB / name).read_text(encoding="utf-8")


def add_style(name: str) -> None:
    st.html(f"<style>{web_file(name)}</style>")


@cache
def _part(name: str) -> str | None:
    """A component that shows nothing has only a script."""
    return web_file(name) if (_WEB / name).exists() else None


def mount(
    name: str,
    key: str,
    data: Any,
    on_event: Callable[[Any], object] | None = None,
    height: Literal["content", "stretch"] = "content",
    isolate_styles: bool = True,
) -> None:
    """Show web/name.html, .css and .js. What the script passes to setTriggerValue("event", …) reaches `on_event`."""
    html, css, js = (_part(f"{name}.{kind}") for kind in ("html", "css", "js"))

    def pass_on() -> None:
        if on_event and (event := st.session_state[key].get("event")) is not None:
            on_event(event)

    component = st.components.v2.component(name, html=html, css=css, js=js, isolate_styles=isolate_styles)
    component(key=key, data=data, height=height, on_event_change=pass_on)
