"""A column's distribution, small enough for a line of a table, in the colours of the classes.

It is HTML, so that its labels shorten to fit whatever room it gets. COLUMN_STYLE lays it out.
"""

from collections.abc import Sequence
from pathlib import Path

from explorer.analysis.table.profile import Profile
from explorer.figures.svg import escape
from explorer.figures.theme import ACCENT, GREY, class_colour

COLUMN_STYLE = Path(__file__).with_suffix(".css").read_text(encoding="utf-8")
_MOST_IN_KEY = 8


def draw_column(profile: Profile, classes: Sequence[str]) -> str:
    """Each bar's tooltip gives its counts."""
    colours = [*map(class_colour, range(len(classes))), GREY if classes else ACCENT]
    tallest = max(profile.counts.sum(axis=1), default=1)
    bars = []
    for label, counts in zip(profile.labels, profile.counts, strict=True):
        total = counts.sum()
        by_class = "".join(f"\n{name}: {n:,}" for name, n in zip(classes, counts, strict=False) if n)
        stops = [
            f"{colours[code]} 0 {top / total:.1%}" for code, top in enumerate(counts.cumsum()) if counts[code]
        ]
        style = f"height:{total / tallest:.1%};background:linear-gradient(to top,{','.join(stops)})"
        bar = f'<i style="{style}"></i>' if total else ""
        under = "" if profile.axis else f"<small>{escape(label)}</small>"
        bars.append(
            f'<div title="{escape(f"{label}: {total:,}")}{escape(by_class)}"><b>{bar}</b>{under}</div>'
        )
    axis = "".join(f"<small>{escape(end)}</small>" for end in profile.axis)
    form = "histogram" if profile.axis else "levels"
    return (
        f'<div class="spread"><div class="{form}">{"".join(bars)}</div><div class="axis">{axis}</div></div>'
    )


def draw_key(classes: Sequence[str]) -> str:
    if len(classes) > _MOST_IN_KEY:
        return "<span>Coloured by class; point at a bar for counts</span>"
    return "".join(
        f'<span><i style="background:{class_colour(code)}"></i>{escape(name)}</span>'
        for code, name in enumerate(classes)
    )
