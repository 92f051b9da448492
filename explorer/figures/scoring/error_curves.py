"""Training and cross-validated error: along the pruning sequence, and against one control."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go

from explorer.analysis.scoring.pruning import Curve
from explorer.analysis.scoring.scores import Measure
from explorer.analysis.scoring.stopping import Trial, best_trial, verdict
from explorer.cart.records import Floats, Ints
from explorer.figures.charts import new_figure
from explorer.figures.theme import ACCENT, ADDED, CHANGED, GREY, translucent
from explorer.model.numbers import leaves_text, number_text

_MOST_BARS, _MOST_TICKS, _MOST_ON_EVEN_AXIS = 40, 7, 20


def draw_cp_curve(
    curve: Curve, marked: int | None = None, height: int = 300, type_scale: float = 1
) -> go.Figure:
    """Relative error against leaves, with cp on top and the score at the right. A point's customdata is its leaves."""
    steps = curve.stops(marked or 0)
    table = curve.table.iloc[steps]
    leaves, training, errors, spreads = (
        table["splits"].to_numpy() + 1,
        *(table[name].to_numpy() for name in ("rel_error", "cv_error", "cv_std")),
    )
    hovers = [
        f"<b>{leaves_text(count)}</b>, from cp {number_text(cp, 3)}<br>"
        f"training: {fit:.3f} ({curve.measure.name} {curve.score_text(fit)})<br>"
        f"cross-validated: {error:.3f} ± {spread:.3f} ({curve.score_text(error)})"
        for count, cp, fit, error, spread in zip(
            leaves.tolist(), table["cp"], training, errors, spreads, strict=True
        )
    ]
    is_log, last = leaves[-1] > _MOST_ON_EVEN_AXIS, max(leaves[-1], 2)
    ends = (last**-0.04, last**1.04) if is_log else (0.7, last + 0.3)
    top = 1.04 * max(1, (errors + spreads).max())
    best, simplest = steps.searchsorted([curve.best, curve.simplest])

    figure = new_figure(height, "Leaves", "Relative error")
    if marked is not None:
        figure.add_trace(_upright(leaves[steps.searchsorted(marked)], top))
    figure.add_traces(_error_traces(leaves, training, errors, spreads, hovers, customdata=leaves.tolist()))
    figure.add_trace(_limit_line(ends, curve.limit))
    figure.add_trace(_flag(leaves[simplest], errors[simplest], "circle-open", ""))
    figure.add_trace(_flag(leaves[best], errors[best], "star", "best"))
    # Plotly draws a second pair of axes only if something is on them.
    figure.add_trace(go.Scatter(x=[None], y=[None], xaxis="x2", yaxis="y2", showlegend=False))

    ticks = _spread_ticks(np.log(leaves) if is_log else leaves, int(_MOST_TICKS / type_scale))
    bottom = np.floor(5 * min(training[-1], (errors - spreads).min().clip(0), 0.8)) / 5
    levels = np.arange(bottom, top, 0.2 * np.ceil((top - bottom) / 1.3)).round(1)
    across: dict[str, Any] = {
        "type": "log" if is_log else "linear",
        "range": np.log10(ends) if is_log else ends,
    }
    across |= {"tickvals": leaves[ticks], "showgrid": False, "fixedrange": True, "tickangle": 0}
    up = {"range": [bottom - 0.04 * top, top], "tickvals": levels, "fixedrange": True}
    second = {"automargin": True, "showgrid": False, "zeroline": False, "tickfont": {"size": 13}}
    cps = [_cp_text(cp) for cp in table["cp"].to_numpy()[ticks]]
    return figure.update_layout(
        xaxis=across | ({"tickformat": ",d"} if is_log else {"tickvals": leaves}),
        xaxis2=across | second | {"overlaying": "x", "side": "top", "ticktext": [f"cp {cps[0]}", *cps[1:]]},
        yaxis=up,
        yaxis2=up
        | second
        | {"overlaying": "y", "side": "right", "ticktext": [curve.score_text(level) for level in levels]}
        | {"title": {"text": curve.measure.title, "font": {"size": 15}, "standoff": 6}},
        legend={"yref": "container", "y": 1, "yanchor": "top", "font": {"size": 13}},
        hovermode="closest",
        margin={"l": 58, "r": 30 + 8 * max(len(curve.score_text(level)) for level in levels)},
    )


def draw_control_curve(
    trials: Sequence[Trial],
    names: Sequence[str],
    control: str,
    measure: Measure,
    marked: int | None,
) -> go.Figure:
    """The error for each value of a control, in `names`. `marked` is the place of the one in use.

    With fewer trials than names, the first are still to come.
    """
    best, places, is_whole = best_trial(trials), np.arange(len(names)), len(trials) == len(names)
    training, errors, spreads = np.array(
        [(t.training, t.cross_validated, t.standard_error) for t in trials]
    ).T
    if not measure.is_accuracy:
        training, errors, spreads = (
            np.sqrt(training),
            np.sqrt(errors),
            np.sqrt(errors + spreads) - np.sqrt(errors),
        )
    hovers = [
        f"<b>{control}: {name}</b>{f' ({verdict(trial, best)})' * is_whole}<br>{leaves_text(trial.leaves)}<br>"
        f"{measure.name}: {measure.text(trial.training)} in training, "
        f"{measure.text(trial.cross_validated)} cross-validated"
        for trial, name in zip(trials, names[-len(trials) :], strict=True)
    ]
    at, top = trials.index(best), 1.06 * max((errors + spreads).max(), training.max()) or 1
    figure = new_figure(
        470, control, f"Error: 100% − {measure.name}" if measure.is_accuracy else "Error: RMSE"
    )
    if marked is not None:
        figure.add_trace(_upright(marked, top).update(name="in use", showlegend=True, legendrank=2000))
    figure.add_traces(_error_traces(places[-len(trials) :], training, errors, spreads, hovers))
    ends = -0.5, len(names) - 0.5
    if is_whole:
        figure.add_trace(_limit_line(ends, errors[at] + spreads[at]))
        figure.add_trace(_flag(at, errors[at], "star", "best"))
    return figure.update_layout(
        xaxis={"tickvals": places, "ticktext": names, "range": ends, "showgrid": False, "fixedrange": True},
        yaxis={
            "range": [-0.03 * top, top],
            "tickformat": "~%" if measure.is_accuracy else None,
            "fixedrange": True,
        },
        hovermode="closest",
    )


def _error_traces(
    x: Ints, training: Floats, errors: Floats, spreads: Floats, hovers: list[str], **more: Any
) -> list[go.Scatter]:
    """The two curves, with one standard error as bars or, where they would crowd, as a band."""
    has_bars = len(x) <= _MOST_BARS
    more |= {"x": x, "mode": "lines+markers", "hovertext": hovers, "hoverinfo": "text"}
    size = 7 if has_bars else 2
    curves = [
        go.Scatter(
            y=training,
            name="training",
            line={"color": CHANGED, "width": 2, "dash": "dot"},
            marker={"symbol": "square", "size": size},
            **more,
        ),
        go.Scatter(
            y=errors,
            name="cross-validated",
            line={"color": ACCENT, "width": 2.5},
            marker={"size": size},
            error_y={"array": spreads, "thickness": 1.2, "width": 3} if has_bars else None,
            **more,
        ),
    ]
    outline = np.concatenate([x, x[::-1]]), np.concatenate([errors + spreads, (errors - spreads)[::-1]])
    band = _line(
        *outline, ACCENT, "solid", 0, fill="toself", fillcolor=translucent(ACCENT, 0.2), showlegend=False
    )
    return curves if has_bars else [band, *curves]


def _line(x: Any, y: Any, colour: str, dash: str, width: float, **more: Any) -> go.Scatter:
    line = {"color": colour, "dash": dash, "width": width}
    return go.Scatter(x=x, y=y, mode="lines", line=line, hoverinfo="skip", **more)


def _upright(x: float, top: float) -> go.Scatter:
    return _line([x, x], [-top, top], translucent(GREY, 0.4), "solid", 9, name="shown", showlegend=False)


def _limit_line(ends: tuple[float, float], limit: float) -> go.Scatter:
    line = _line(ends, [limit, limit], ADDED, "dash", 1.5, showlegend=False, cliponaxis=False)
    return line.update(
        mode="lines+markers+text",
        marker={"opacity": 0, "size": 9},
        text=[" 1 SE", ""],
        textposition="bottom right",
        textfont_color=ADDED,
    )


def _flag(x: float, y: float, symbol: str, text: str) -> go.Scatter:
    is_ring = symbol.endswith("open")
    return go.Scatter(
        x=[x],
        y=[y],
        text=[text],
        mode="markers+text",
        textposition="top center",
        textfont={"color": ADDED},
        marker={
            "symbol": symbol,
            "size": 19 if is_ring else 15,
            "color": ADDED,
            "line": {"width": 2 * is_ring},
        },
        hoverinfo="skip",
        showlegend=False,
        cliponaxis=False,
    )


def _spread_ticks(positions: Floats | Ints, most: int) -> list[int]:
    """The places of some of these rising positions, far enough apart for their labels."""
    chosen, gap = [0], (positions[-1] - positions[0]) / most
    for place, position in enumerate(positions):
        if position - positions[chosen[-1]] > gap * (1.2 if len(chosen) == 1 else 1):
            chosen.append(place)
    return chosen


def _cp_text(cp: float) -> str:
    return f"{cp:.2g}" if cp >= 0.001 or not cp else f"{cp:.0e}".replace("e-0", "e-")
