"""The tree's map, with the rows coloured by their influence."""

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from explorer.analysis.maps.plane import Points
from explorer.analysis.maps.regions import Regions
from explorer.figures.maps.extras import name_tags, plain_map
from explorer.figures.maps.flat import draw_map
from explorer.figures.maps.points import hover_texts, point_size
from explorer.figures.theme import ACCENT, class_shape
from explorer.model.numbers import short_number_text

_MOST_NAMED = 5
# From little influence to much. It grows steadily darker, so it also reads without colour.
_INFLUENCE_COLOURS = ("#ffe08a", "#f5912e", "#d1452b", "#a81a66")


def draw_influence(regions: Regions, points: Points, ranking: pd.DataFrame) -> go.Figure:
    """The tree's map, with each row that has an effect drawn larger and coloured by it. `ranking` is by place."""
    plane, is_classifier = regions.plane, regions.tree.is_classifier
    effective = ranking[(ranking["prediction_change"] > 0) | (ranking["splits_changed"] > 0)]
    shown = plane.points(points.dataset, among=effective.index[: len(points.rows)].to_numpy()[::-1])
    others = plane.points(points.dataset, among=np.setdiff1d(points.rows, shown.rows))
    figure = plain_map(draw_map(regions, others, mistakes=False, lines=not plane.is_step_fit, grey=True))
    figure.update_traces(opacity=0.45 if is_classifier else 0.25, selector={"fill": "toself"})
    figure.update_traces(
        marker={"opacity": 0.65, "size": point_size(points) * 0.8},
        selector=lambda trace: trace.customdata is not None,
    )

    effects = ranking.loc[shown.rows]
    change = effects["prediction_change"].to_numpy() * (len(points.dataset.table) if is_classifier else 1)
    most = change.max(initial=0) or 1
    moves_a_split = effects["splits_changed"].to_numpy() > 0
    title = "Predictions changed" if is_classifier else "Mean change in prediction"
    bar = {"title": {"text": title, "side": "right"}, "thickness": 12, "outlinewidth": 0, "xpad": 4}
    largest = float(np.interp(np.count_nonzero(change > most / 2), [5, 60], [21, 12]))
    marker = {
        "color": change,
        "colorscale": _INFLUENCE_COLOURS,
        "cmin": 0,
        "cmax": most,
        "colorbar": bar | ({"dtick": 1} if is_classifier and most < 8 else {}),
        "size": np.maximum(largest * np.sqrt(change / most), np.where(moves_a_split, largest / 2, 4.5)),
        "symbol": [class_shape(int(code)) for code in shown.targets] if is_classifier else "circle",
        # In a regression every row moves a mean a little, and so many would drown the few that matter.
        "opacity": np.where(moves_a_split | (change > most / 20), 1, 0.45),
        "line": {"color": ACCENT, "width": np.where(moves_a_split, 1.8, 0)},
    }
    texts = [
        f"{text}<br><b>{title}: {short_number_text(amount)}<br>Splits changed: {n_splits:,}</b>"
        for text, amount, n_splits in zip(
            hover_texts(plane, shown), change, effects["splits_changed"], strict=True
        )
    ]
    customdata = shown.rows[:, None].tolist()
    figure.add_scatter(
        x=shown.x,
        y=shown.y,
        mode="markers",
        marker=marker,
        customdata=customdata,
        hovertext=texts,
        hoverinfo="text",
    )
    top = list(range(len(shown.rows)))[::-1][:_MOST_NAMED]
    return figure.update_layout(showlegend=False, annotations=name_tags(plane, shown, top))
