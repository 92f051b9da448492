"""The report's pieces of HTML. Whatever is not already Html is escaped, so users' text stays text."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import plotly.graph_objects as go

from explorer.figures.charts import look
from explorer.figures.svg import escape
from explorer.figures.theme import FONT, INK, PAPER, class_colour
from explorer.model.tree import Tree

# Charts are drawn this wide, and then scaled to the page.
FULL_WIDTH, HALF_WIDTH = 820, 400
_FOR_POINTING = ("hovertext", "hovertemplate", "customdata")


class Html(str):
    """Markup that is safe as it stands."""


class Section(NamedTuple):
    title: str
    topic: str  # its usual technical name
    lead: Sequence[str]  # stays on one page with the title
    rest: Sequence[str] = ()


def tag(name: str, *contents: str, **attributes: object) -> Html:
    """`name` may carry classes, as "p.note"."""
    name, *classes = name.split(".")
    attributes |= {"class": " ".join(classes)} if classes else {}
    written = "".join(f' {key.replace("_", "-")}="{escape(str(value))}"' for key, value in attributes.items())
    inside = "".join(content if isinstance(content, Html) else escape(content) for content in contents)
    return Html(f"<{name}{written}>{inside}</{name}>")


def say(*sentences: str) -> str:
    return _paragraph("p.sentence", sentences)


def note(*remarks: str) -> str:
    return _paragraph("p.note", remarks)


def _paragraph(name: str, sentences: Iterable[str]) -> str:
    text = " ".join(filter(None, sentences))
    return text and tag(name, text)


def table(header: Sequence[str], rows: Iterable[Sequence[str]], kind: str = "figures") -> Html:
    head = tag("tr", *(tag("th", name, scope="col") for name in header))
    body = (tag("tr", *(tag("td", cell) for cell in row)) for row in rows)
    return tag(f"table.{kind}", tag("thead", head), tag("tbody", *body))


def chart(figure: go.Figure, description: str, width: int = FULL_WIDTH) -> Html:
    """A place that charts.js fills with a still picture. So nothing is kept that only pointing would show."""
    figure.update_layout(width=width, template=look(INK, PAPER, FONT))
    figure.update_traces(dict.fromkeys(_FOR_POINTING))
    return tag(
        "div.chart",
        tag("noscript", "This chart appears when the file is opened in a browser that allows scripts."),
        role="img",
        aria_label=description,
        style=f"aspect-ratio:{width}/{figure.layout.height}",
        data_figure=figure.to_json(),
    )


def swatch(colour: str) -> Html:
    return tag("i.swatch", style=f"background:{colour}")


def class_key(tree: Tree, codes: Iterable[int]) -> Html:
    names = (tag("span", swatch(class_colour(code)), tree.target.level_labels[code]) for code in codes)
    return tag("p.classes", tag("b", tree.target.label), *names)
