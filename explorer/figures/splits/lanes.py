"""A node's rows along one feature: a lane for each class, or for regression a scatter plot."""

from dataclasses import dataclass

import numpy as np

from explorer.analysis.splits.division import Side
from explorer.analysis.splits.thresholds import Thresholds
from explorer.cart.records import Floats
from explorer.figures import svg
from explorer.figures.axis import Scale
from explorer.figures.theme import GREY, class_colour

MOST_MARKERS, MOST_DOTS = 400, 3000
_MOST_LANES, _MOST_BARS = 8, 120


@dataclass(frozen=True)
class Lane:
    label: str
    codes: list[int]  # one class, or all the rarest

    @property
    def colour(self) -> str:
        return class_colour(self.codes[0]) if len(self.codes) == 1 else GREY


def lanes_of(whole: Side) -> list[Lane]:
    """The classes among these rows. If there are many, the rarest share the last lane."""
    by_count = np.argsort(-whole.counts, kind="stable")[: np.count_nonzero(whole.counts)].tolist()
    n_own = len(by_count) if len(by_count) <= _MOST_LANES else _MOST_LANES - 1
    lanes = [Lane(whole.tree.target.level_labels[code], [code]) for code in sorted(by_count[:n_own])]
    rest = by_count[n_own:]
    return [*lanes, Lane(f"{len(rest)} others", rest)] if rest else lanes


def by_lane(lanes: list[Lane], by_class: Floats) -> list[float]:
    amounts = by_class.tolist()
    return [sum(amounts[code] for code in lane.codes) for lane in lanes]


def draw_markers(rows: Thresholds, lanes: list[Lane], across: Scale, top: float, height: float) -> str:
    """Each row as its class's shape."""
    parts, radius = [], min(5.0 if len(rows.x) > 40 else 7.0, height / 6)
    for place, lane in enumerate(lanes):
        inside = np.isin(rows.y, lane.codes)
        # Steps of the golden ratio keep neighbours, and equal values, apart.
        spread = (0.5 + np.arange(inside.sum()) * 0.618034) % 1 - 0.5
        heights = top + height * (place + 0.5) + spread * min(height - 2 * radius - 4, 60)
        for code, x, y in zip(rows.y[inside], across(rows.x[inside]), heights, strict=True):
            parts.append(svg.class_marker(int(code), x, y, radius))
    return f'<g fill-opacity=".85">{"".join(parts)}</g>'


def draw_histograms(rows: Thresholds, lanes: list[Lane], across: Scale, top: float, height: float) -> str:
    """All the rows, counted at each value or in narrow bins. Lanes of one class share a scale."""
    places = across(rows.x)
    if rows.n_cuts >= _MOST_BARS:
        step = (across.end - across.start) / (_MOST_BARS - 20)
        places = across.start + np.rint((places - across.start) / step) * step
    centres, bars = np.unique(places, return_inverse=True)
    width = float(np.clip(0.85 * np.quantile(np.diff(centres), 0.5), 2, 16))
    counts = np.array(
        [np.bincount(bars[np.isin(rows.y, lane.codes)], minlength=len(centres)) for lane in lanes]
    )
    own = counts[[len(lane.codes) == 1 for lane in lanes]]
    tallest = np.maximum(own.max(), counts.max(axis=1, keepdims=True))
    heights = np.maximum(counts / tallest * (height - 5), 1.5)
    return "".join(
        svg.rect(
            centres[bar] - width / 2,
            top + height * (lane + 1) - heights[lane, bar],
            width,
            heights[lane, bar],
            lanes[lane].colour,
        )
        for lane, bar in np.argwhere(counts).tolist()
    )


def draw_dots(rows: Thresholds, across: Scale, up: Scale) -> str:
    """Each row at its target's height, or a seeded sample of them."""
    chosen = np.random.default_rng(0).choice(len(rows.x), min(len(rows.x), MOST_DOTS), replace=False)
    places = zip(across(rows.x[chosen]).tolist(), up(rows.y[chosen]).tolist(), strict=True)
    dots = "".join(f"M{x:.1f} {y:.1f}h0" for x, y in places)
    size = 7 if len(chosen) <= 200 else 5 if len(chosen) <= 800 else 3
    return f'<path d="{dots}" stroke="{GREY}" stroke-width="{size}" stroke-linecap="round" opacity=".8"/>'
