"""A student clicks everything in the wrong order. WALKS=200 takes more walks."""

import json
import os
import random

import pytest
from streamlit.components.v2.bidi_component.main import _make_trigger_id
from streamlit.proto.WidgetStates_pb2 import WidgetState

from tests.app.test_every_page import PAGES
from tests.apps import AWKWARD
from tests.visitor import Visitor, play

FILES = [*AWKWARD.values(), b"", b"\0\1\2", b"a,b\n1,x\n"]
TEXTS = ["", "0", "2.5", "-1e9", "nan", "abc", "<b>", "2024-02-03"]


def gesture(kind, widget, visitor, rng):
    """What a browser might send for this element, if it is a control."""
    options = [getattr(option, "content", option) for option in getattr(widget, "options", [])]
    if kind == "button":
        return {"trigger_value": True}
    if kind == "checkbox":
        return {"bool_value": rng.random() < 0.5}
    if kind in ("selectbox", "radio") and options:
        return {"string_value": rng.choice(options)}
    if kind == "multiselect":
        return {"string_array_value": {"data": rng.sample(options, rng.randint(0, min(3, len(options))))}}
    if kind in ("slider", "button_group") and options:
        return {"string_array_value": {"data": [rng.choice(options[:6])]}}  # the later ones ask for long work
    if kind == "slider":
        steps = int((widget.max - widget.min) / widget.step)
        return {"double_array_value": {"data": [widget.min + widget.step * rng.randint(0, steps)]}}
    if kind == "number_input":
        value = rng.choice([0, 1, 2, 5, 40, 10**6]) * (1 if widget.data_type == widget.INT else widget.step)
        return {"double_value": min(max(value, widget.min), widget.max)}
    if kind in ("text_input", "text_area"):
        return {"string_value": rng.choice(TEXTS)}
    if kind == "tab_container" and widget.id:
        return {"string_value": rng.choice([tab.label for other, tab in visitor.elements if other == "tab"])}
    if kind == "bidi_component" and widget.component_name == "diagram":
        event = {
            "action": rng.choice(["select", "select", "toggle", "fold", "unfold"]),
            "node": rng.randint(1, 7),
        }
        sent = json.dumps([{"event": "event", "value": event}])
        return {"id": _make_trigger_id(widget.id, "events"), "json_trigger_value": sent}
    return None


async def take_step(visitor, rng):
    chance = rng.random()
    uploaders = [widget for kind, widget in visitor.elements if kind == "file_uploader"]
    if chance < 0.15:
        visitor.page = rng.choice(PAGES)
        await visitor.run()
        return f"go to {visitor.page}"
    if chance < 0.2 and uploaders:
        content, uploader = rng.choice(FILES), rng.choice(uploaders)
        await visitor.upload("mine.csv", content, uploader)
        return f"upload {content[:30]} to {uploader.label}"
    moves = [
        (getattr(widget, "label", kind), {"id": widget.id, **sent})
        for kind, widget in visitor.elements
        if not getattr(widget, "disabled", False) and (sent := gesture(kind, widget, visitor, rng))
    ]
    # The sidebar comes first and is on every page, so later controls get more turns.
    [(label, sent)] = rng.choices(moves, range(3, len(moves) + 3))
    await visitor.run(WidgetState(**sent))
    return f"{label}: {list(sent.values())[1:]}"


@pytest.mark.parametrize("seed", range(int(os.environ.get("WALKS", 3))))
def test_no_order_of_clicks_crashes_the_app(address, seed):
    async def walk():
        rng, visitor = random.Random(seed), Visitor(address)
        await visitor.arrive()
        for _ in range(50):
            print(await take_step(visitor, rng))
            assert not visitor.crashes
        await visitor.socket.close()

    play(walk())
