"""Small multiples: the bare maps of several trees, on one plane and one colour scale."""

from collections.abc import Sequence

import plotly.graph_objects as go

from explorer.analysis.maps.plane import Points
from explorer.analysis.maps.regions import Regions
from explorer.analysis.stability.compare import prediction_range_of
from explorer.figures.maps.flat import draw_map


def draw_small_maps(maps: Sequence[Regions], points: Points, height: int) -> list[go.Figure]:
    ends = prediction_range_of(regions.tree for regions in maps)
    return [
        draw_map(
            regions,
            points,
            lines=not regions.plane.is_step_fit,
            mistakes=False,
            value_range=ends,
            height=height,
            compact=True,
        ).update_layout(xaxis_visible=False, yaxis_visible=False, margin=dict.fromkeys("lrtb", 0))
        for regions in maps
    ]
