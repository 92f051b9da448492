"""Pictures of how predictions compare with the truth."""

from collections.abc import Mapping, Sequence

import numpy as np
import plotly.graph_objects as go

from explorer.analysis.scoring.metrics import Roc
from explorer.analysis.scoring.scores import Predictions
from explorer.cart.records import Floats, Ints
from explorer.figures.charts import new_figure, plain
from explorer.figures.maps.axes import short
from explorer.figures.theme import ACCENT, GREY, LOST, class_colour, class_shape, translucent
from explorer.model.numbers import count_text

MOST_DOTS, MOST_ROC_POINTS = 3_000, 400
_MOST_CLASSES_WITH_COUNTS = 30
_DASHED = {"color": GREY, "dash": "dash", "width": 1.5}


def draw_confusion(counts: Ints, classes: Sequence[str], height: int = 380) -> go.Figure:
    """Right answers lie on the diagonal. A cell's shade is its share of its actual class."""
    n = len(classes)
    shares = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
    names = [plain(name) for name in classes]
    hovers = [
        [
            f"{count_text(count, 'row')} of {actual}<br>predicted as {name}"
            for name, count in zip(names, row, strict=True)
        ]
        for actual, row in zip(names, counts.tolist(), strict=True)
    ]
    figure = new_figure(height, "Predicted", "Actual")
    figure.add_heatmap(
        z=np.where(np.eye(n, dtype=bool), 1, -1) * np.sqrt(shares),
        zmin=-1,
        zmax=1,
        colorscale=[translucent(LOST, 0.55), translucent(GREY, 0.07), translucent(ACCENT, 0.38)],
        showscale=False,
        xgap=2,
        ygap=2,
        hovertext=hovers,
        hoverinfo="text",
    )
    if n <= _MOST_CLASSES_WITH_COUNTS:
        rows, columns = np.nonzero(counts + (n <= 8))
        size = int(np.clip(height / n / 2, 10, 20))
        texts = [f"{count:,}" for count in counts[rows, columns]]
        figure.add_scatter(
            x=columns,
            y=rows,
            text=texts,
            mode="text",
            textfont={"size": size, "weight": 700},
            hoverinfo="skip",
        )
    axis = {"tickvals": np.arange(n), "ticktext": [short(name, 110) for name in classes]}
    axis |= {"showgrid": False, "fixedrange": True}
    return figure.update_layout(
        xaxis=axis | {"range": [-0.5, n - 0.5]}, yaxis=axis | {"range": [n - 0.5, -0.5]}
    )


def draw_roc(curves: Mapping[int, Roc], classes: Sequence[str], height: int = 380) -> go.Figure:
    figure = new_figure(height, "False positive rate", "True positive rate (recall)")
    figure.add_trace(_guide([0, 1], [0, 1]))
    for code, roc in curves.items():
        count = len(roc.thresholds)
        shown = np.linspace(0, count - 1, min(count, MOST_ROC_POINTS)).round().astype(int)
        figure.add_scatter(
            x=roc.false_rates[shown],
            y=roc.true_rates[shown],
            customdata=np.minimum(roc.thresholds[shown], 1),
            mode="lines+markers",
            line={"color": class_colour(code), "width": 2.5},
            marker={"symbol": class_shape(code), "size": 8, "maxdisplayed": 12},
            name=f"{short(classes[code], 110)}: area {roc.area:.3f}",
            hovertemplate=f"At probability %{{customdata:.2f}}, it finds %{{y:.0%}} of {short(classes[code])}"
            "<br>and takes in %{x:.0%} of the rest<extra></extra>",
        )
    axis = {"range": [-0.03, 1.03], "tickformat": ".0%", "fixedrange": True}
    legend = {"orientation": "v", "x": 0.98, "xanchor": "right", "y": 0.04, "bgcolor": "rgba(0,0,0,0)"}
    return figure.update_layout(xaxis=axis, yaxis=axis, legend=legend, showlegend=True)


def draw_predicted_against_actual(predictions: Predictions, target: str, height: int = 380) -> go.Figure:
    """Perfect predictions lie on the dashed line."""
    actual, predicted = _some_rows(predictions)
    figure = new_figure(height).update_layout(
        xaxis_title_text=f"Actual {short(target, 250)}", yaxis_title_text="Predicted"
    )
    ends = [min(actual.min(), predicted.min()), max(actual.max(), predicted.max())]
    return figure.add_traces([_dots(actual, predicted, "actual", "predicted"), _guide(ends, ends)])


def draw_residuals(predictions: Predictions, target: str, height: int = 380) -> go.Figure:
    actual, predicted = _some_rows(predictions)
    figure = new_figure(height, y_title="Residual: actual − predicted")
    figure.update_layout(xaxis_title_text=f"Predicted {short(target, 250)}")
    figure.add_trace(_dots(predicted, actual - predicted, "predicted", "residual"))
    return figure.add_shape(type="line", xref="paper", x0=0, x1=1, y0=0, y1=0, line=_DASHED)


def _some_rows(predictions: Predictions) -> tuple[Floats, Floats]:
    rows = np.random.default_rng(0).permutation(len(predictions.actual))[:MOST_DOTS]
    return predictions.actual[rows], predictions.predicted[rows]


def _dots(x: Floats, y: Floats, x_name: str, y_name: str) -> go.Scatter:
    few = len(x) < 300
    return go.Scatter(
        x=x,
        y=y,
        mode="markers",
        marker={"color": ACCENT, "size": 8 if few else 5, "opacity": 0.75 if few else 0.4},
        hovertemplate=f"{x_name} %{{x}}<br>{y_name} %{{y}}<extra></extra>",
        showlegend=False,
    )


def _guide(x: Sequence[float], y: Sequence[float]) -> go.Scatter:
    return go.Scatter(x=x, y=y, mode="lines", line=_DASHED, hoverinfo="skip", showlegend=False)
