"""The app without a browser, and awkward tables to open in it."""

import html
import json
import re

import numpy as np
import pandas as pd
from streamlit.testing.v1 import AppTest

from tests.helpers import ROOT, random_table

NAMES = ["R&D", 'size 6"', "a_b*c", "$5 to $9", "温度", "![x](http://127.0.0.1:9/y)", "<b>bold</b>"]


def _awkward_tables():
    rng = np.random.default_rng(0)
    x = rng.normal(size=520).round(3)
    names = pd.DataFrame(rng.normal(size=(200, len(NAMES))).round(2), columns=NAMES)
    towns = np.arange(400) // 10
    return {
        "root only": pd.DataFrame({"u": [1, 2, 3, 4], "v": [10, 20, 30, 40], "y": list("aabb")}),
        "one feature": random_table(1, 120, 3, missing=0)[["smooth", "y"]],
        "all categorical": random_table(2, 150, 2)[["colour", "flag", "y"]],
        "mostly missing": random_table(3, 200, 0, missing=0.7).assign(y=lambda table: table.y + x[:200] / 10),
        "26 classes": pd.DataFrame(
            {"a": x, "b": x[::-1], "y": [chr(65 + rank // 20) for rank in x.argsort().argsort()]}
        ),
        "awkward names": names.assign(y=np.where(names.sum(axis=1) < 0, "<5", ">=5")),
        "40 towns": pd.DataFrame(
            {"town": [f"town {t}" for t in towns], "size": x[:400], "y": [f"k{t % 3}" for t in towns]}
        ),
        "dates": pd.DataFrame(
            {
                "day": pd.date_range("2024-01-01", periods=120),
                "z": x[:120],
                "y": np.arange(120) // 40 * 3 + x[200:320],
            }
        ),
    }


AWKWARD = {name: table.to_csv(index=False).encode() for name, table in _awkward_tables().items()}


def start(data=None, page=None):
    """Run the app on a built-in data set's key, a name in AWKWARD, or the bytes of a file."""
    app = AppTest.from_file(ROOT / "streamlit_app.py", default_timeout=180).run()
    if isinstance(data, bytes) or data in AWKWARD:
        upload(app, AWKWARD.get(data, data))
    elif data:
        app.selectbox("source").set_value(data).run()
    if page:
        app.switch_page(f"pages/{page}.py").run()
    assert not app.exception, app.exception
    return app


def upload(app, content, name="data.csv"):
    app.sidebar.file_uploader[0].set_value((name, content, "text/csv")).run()


def study_of(app):
    return app.session_state["visit"].study


def figures_of(app):
    """The page's Plotly figures, as the browser gets them."""
    mounted = (element.proto for element in app.main.get("bidi_component"))
    return [json.loads(json.loads(each.json)["figure"]) for each in mounted if each.component_name == "chart"]


def words_of(app):
    """The page's sentences, notes, headings and small tables, as plain text."""
    bodies = (element.proto.body for element in app.main.get("html"))
    return "\n".join(
        html.unescape(re.sub(r"<[^>]*>", " ", body)).strip() for body in bodies if "<style>" not in body
    )
