"""A trial split as ui/web/splitter.js shows it: its cards, its levels, and the parts that follow a drag."""

from typing import Any

from explorer.analysis.search import NodeSearch
from explorer.analysis.splits.arithmetic import cost_working
from explorer.analysis.splits.division import Division, Side
from explorer.analysis.splits.lineup import Block, Lineup
from explorer.analysis.splits.words import verdict
from explorer.data.columns import Column
from explorer.figures.axis import Scale
from explorer.figures.splits.lanes import Lane, by_lane
from explorer.figures.splits.threshold import ThresholdPicture
from explorer.figures.theme import prediction_colour
from explorer.model.conditions import Condition
from explorer.model.numbers import count_text, figure_text, percent_text

_LONGEST_TITLE = 36


def cards(
    search: NodeSearch, feature: int, division: Division, lanes: list[Lane], hints: bool
) -> dict[str, Any]:
    return {
        "titles": [
            _title(condition) if side.rows else "Nothing on this side"
            for condition, side in zip(division.conditions, division.sides, strict=True)
        ],
        "facts": [_facts(side) for side in division.sides],
        "shares": [_lane_shares(lanes, side) for side in division.sides],
        "working": cost_working(division, brief=True),
        "cost": figure_text(division.cost),
        "gain": figure_text(division.gain),
        "verdict": verdict(search, feature, division) if hints else "the higher the better",
    }


def _title(condition: Condition) -> str:
    """The fullest wording that fits a card."""
    title = condition.text(most_levels=3)
    if len(title) <= _LONGEST_TITLE:
        return title
    shorter = (condition.test_text(most_levels=most).removeprefix("= ") for most in (3, 2, 1))
    return next((text for text in shorter if len(text) <= _LONGEST_TITLE), title)


def _facts(side: Side) -> str:
    tree, facts = side.tree, [count_text(side.rows, "row")]
    if side.rows:
        if not tree.is_classifier:
            facts.append(f"mean {tree.prediction_text(side.mean)}")
        elif tree.settings.class_weights:
            facts.append(f"weight {figure_text(side.weight)}")
        facts.append(f"{tree.impurity_name} {figure_text(side.impurity)}")
    return " · ".join(facts)


def _lane_shares(lanes: list[Lane], side: Side) -> list[float]:
    return [round(share, 3) for share in by_lane(lanes, side.shares)]


def level_blocks(lineup: Lineup, feature: Column, lanes: list[Lane], hints: bool) -> list[dict[str, Any]]:
    tree, means = lineup.whole.tree, [block.side.mean for block in lineup.blocks]
    mean_length = Scale(min(0, *means), max(means), 0.02, 1)
    cost_place = Scale(min(lineup.costs), max(lineup.whole.impurity, *lineup.costs), 0, 1)

    def describe(place: int, block: Block) -> dict[str, Any]:
        side, more = block.side, len(block.codes) - 1
        row: dict[str, Any] = {
            "label": feature.level_labels[block.codes[0]] + f" +{more:,} more" * bool(more),
            "rows": f"{side.rows:,}",
        }
        if lanes:
            row["shares"] = _lane_shares(lanes, side)
            row["mix"] = ", ".join(
                f"{lane.label} {percent_text(share)}"
                for lane, share in zip(lanes, row["shares"], strict=True)
                if share
            )
        else:
            row["mean"] = tree.prediction_text(side.mean)
            row["length"], row["colour"] = float(mean_length(side.mean)), prediction_colour(tree, side.mean)
        if hints and place < len(lineup.costs):
            cost = lineup.costs[place]
            row["cut"] = {
                "cost": figure_text(cost),
                "place": float(cost_place(cost)),
                "allowed": lineup.allowed[place],
                "best": place == lineup.best,
            }
        return row

    return [describe(place, block) for place, block in enumerate(lineup.blocks)]


def moving_parts(picture: ThresholdPicture, threshold: float, division: Division) -> dict[str, Any]:
    """Where they go in the picture, for this threshold."""
    places: dict[str, Any] = {
        "value": threshold,
        "x": round(float(picture.across(threshold)), 2),
        "y": round(float(picture.cost_height(division.cost)), 1),
    }
    if picture.lanes:
        pairs = zip(*(by_lane(picture.lanes, side.counts) for side in division.sides), strict=True)
        return places | {"counts": [f"{count:,.0f}" for pair in pairs for count in pair]}
    means = [
        round(float(picture.target_height(side.mean)), 1) if side.rows else None for side in division.sides
    ]
    return places | {"means": means}
