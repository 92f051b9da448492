"""Taking lessons without a browser."""

import html
import re
from dataclasses import replace

from streamlit.testing.v1 import AppTest

from explorer.lessons.course import LESSONS, Place
from explorer.lessons.lesson import Scene
from tests.helpers import ROOT


def follow(**query):
    app = AppTest.from_file(ROOT / "streamlit_app.py", default_timeout=180)
    app.query_params.update(query)
    app.run()
    assert not app.exception, app.exception
    return app


def press(app, name):
    app.button(f"course_{name}").click().run()
    assert not app.exception, app.exception
    return app


def card_of(app):
    bodies = (element.proto.body for element in app.sidebar.get("html"))
    text = " ".join(re.sub(r"<[^>]*>", " ", body) for body in bodies if "<style>" not in body)
    return " ".join(html.unescape(text).split())


def step_named(name):
    """Such as "parts 3"."""
    key, number = name.split()
    return Place(LESSONS[key], int(number)).step


def scene_for(name, turn=0, generator=None, **choices):
    """After the student has moved some controls. For steps that need no forest, deletion or resamples."""
    setup = step_named(name).setup.but(**choices)
    setup = replace(setup, generator={**setup.generator, **(generator or {})})
    return Scene(setup.study(), None, None, None, turn)


def written(name, **options):
    return step_named(name).write(scene_for(name, **options))
