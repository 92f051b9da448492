"""Small multiples: the bare maps of several trees, on one plane and one colour scale."""

from collections.abc import Sequence

import plotly.graph_objects as go

from explorer.analysis.plane import Points
from explorer.analysis.regions import Regions
from explorer.figures.maps import draw_map


def draw_small_maps(maps: Sequence[Regions], points: Points, height: int) -> list[go.Figure]:
    lows, highs = zip(*(regions.tree.prediction_range for regions in maps), strict=True)
    is_steps = len(maps[0].plane.axes) == 1 and not maps[0].tree.is_classifier  # which show their own splits
    return [
        draw_map(
            regions,
            points,
            lines=not is_steps,
            mistakes=False,
            value_range=(min(lows), max(highs)),
            height=height,
            compact=True,
        ).update_layout(xaxis_visible=False, yaxis_visible=False, margin=dict.fromkeys("lrtb", 0))
        for regions in maps
    ]
