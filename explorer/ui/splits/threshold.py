"""Choosing a threshold by dragging it, stepping it with the keys, or typing it."""

import math
from bisect import bisect_left
from typing import Any

import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from explorer.analysis.search import NodeSearch
from explorer.analysis.splits.division import Division, divide
from explorer.analysis.splits.thresholds import Thresholds, thresholds_of
from explorer.errors import InputError
from explorer.figures.splits.lanes import MOST_DOTS
from explorer.figures.splits.splitter import cards, moving_parts
from explorer.figures.splits.threshold import ThresholdPicture
from explorer.model.numbers import count_text
from explorer.ui import presenting, state
from explorer.ui.component import mount
from explorer.ui.splits.trial import HEIGHT, back_to_best, set_trial, trial
from explorer.ui.text import note


def choose_threshold(
    search: NodeSearch, feature: int, key: str, controls: DeltaGenerator, hints: bool
) -> float | None:
    """The threshold chosen for a number, date or ordered feature; None unless it has rows on both sides.

    It is kept in st.session_state[key]. The box for typing it goes in the container `controls`.
    Without `hints`, nothing points to the best threshold.
    """
    thresholds = thresholds_of(search, feature)
    if not thresholds:
        return None
    best, own = thresholds.cheapest.threshold, search.node.rules[:1]
    threshold = trial(key, search, feature, hints)
    if threshold is None:
        start = best if hints else thresholds.stops[len(thresholds.stops) // 2].threshold
        threshold = float(own[0]["threshold"]) if feature in own["feature"] else start
    division = divide(search, feature, threshold)
    with controls:
        _type_threshold(key, threshold, division)
        if hints:
            back_to_best(key, best, threshold == best or not thresholds.best)

    def describe(at: float, division: Division) -> dict[str, Any]:
        return cards(search, feature, division, picture.lanes, hints) | moving_parts(picture, at, division)

    look = hints, presenting.type_scale()
    picture = search.memory.get(("picture", feature, look), lambda: ThresholdPicture(thresholds, *look))
    stops = search.memory.get(
        ("stops", feature, look),
        lambda: [describe(stop.threshold, stop.division) for stop in thresholds.stops],
    )
    place = bisect_left(stops, threshold, key=lambda stop: stop["value"])
    if place == len(stops) or stops[place]["value"] != threshold:
        stops = [*stops[:place], describe(threshold, division), *stops[place:]]
    data = {
        "height": HEIGHT,
        "colours": [lane.colour for lane in picture.lanes],
        "svg": picture.svg,
        "stops": stops,
        "place": place,
        "chosen": threshold,
        "best": best if hints else None,
    }
    mount("splitter", f"{key}_drag", data, lambda event: set_trial(key, float(event["chosen"])))
    return threshold if division.fewest_rows else None


def note_thresholds(search: NodeSearch, feature: int) -> None:
    """What the picture of `choose_threshold` samples, thins or greys out."""
    if thresholds := thresholds_of(search, feature):
        note(*_remarks(thresholds))


def _remarks(thresholds: Thresholds) -> list[str]:
    whole, n_stops = thresholds.whole, len(thresholds.stops)
    remarks = ["Drag the line, or click it and use the arrow keys."]
    if n_stops < thresholds.n_cuts:
        remarks.append(
            f"The search tries all {thresholds.n_cuts:,} thresholds; the curve and the drag use {n_stops} of them. "
            "The best one, and any that you type, are exact."
        )
    if not whole.tree.is_classifier and whole.rows > MOST_DOTS:
        remarks.append(f"The dots are a sample of {MOST_DOTS:,} rows; the figures use all {whole.rows:,}.")
    if not all(stop.division.is_allowed for stop in thresholds.stops):
        least = count_text(whole.tree.settings.leaf_rows, "row")
        remarks.append(f"Where the curve is dotted, a side would have under {least}, the fewest per leaf.")
    return remarks


def _type_threshold(key: str, threshold: float, division: Division) -> None:
    upper = division.conditions[1]
    feature = upper.feature

    def bound(value: Any, to_threshold: Any) -> dict[str, Any]:
        def enter(typed: Any) -> None:
            with state.refusing_bad_input():
                set_trial(key, to_threshold(typed))

        return state.bound(f"{key}_{feature.kind}", value, enter) | {"label_visibility": "collapsed"}

    def read_date(typed: str) -> float:
        try:
            seconds = float(feature.encode(pd.Series([typed.strip()]))[0])
        except InputError:
            seconds = math.nan
        if math.isnan(seconds):
            raise InputError(
                f"“{typed}” cannot be read as a date. Type it like 2025-04-30 or 2025-04-30 14:30."
            )
        return seconds

    if feature.kind == "ordered":
        st.selectbox(
            "Threshold",
            range(1, len(feature.levels)),
            format_func=lambda code: f"below {feature.level_labels[code]}",
            width=170,
            **bound(min(max(math.ceil(threshold), 1), len(feature.levels) - 1), lambda code: code - 0.5),
        )
        return
    # The shortest text that divides the rows as the threshold does.
    assert upper.low
    text, icon = upper.low.text, ":material/chevron_left:"
    if feature.kind == "date":
        st.text_input("Threshold", icon=icon, width=170, **bound(text, read_date))
    else:
        st.number_input(
            "Threshold", format="%.15g", icon=icon, width=150, **bound(float(text.replace(",", "")), float)
        )
