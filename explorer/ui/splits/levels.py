"""Choosing which levels of a categorical feature go to each side."""

from typing import Any

from streamlit.delta_generator import DeltaGenerator

from explorer.analysis.search import NodeSearch
from explorer.analysis.splits.division import divide
from explorer.analysis.splits.lineup import Lineup, line_up
from explorer.analysis.splits.words import order_sentence
from explorer.cart.records import LEFT, RIGHT
from explorer.figures.splits.lanes import lanes_of
from explorer.figures.splits.splitter import cards, level_blocks
from explorer.model.numbers import figure_text
from explorer.ui.component import mount
from explorer.ui.splits.trial import HEIGHT, back_to_best, set_trial, trial
from explorer.ui.text import note


def choose_levels(
    search: NodeSearch, feature: int, key: str, controls: DeltaGenerator, hints: bool
) -> tuple[int, ...] | None:
    """The codes of the levels chosen for the first side; None unless both sides have rows.

    They are kept in st.session_state[key]. A button goes in the container `controls`.
    Without `hints`, nothing points to the best division.
    """
    lineup = _lineup(search, feature)
    if not lineup:
        return None
    best, codes = lineup.cheapest, trial(key, search, feature, hints)
    if codes is None and not hints:
        codes = lineup.blocks[0].codes
    elif codes is None:
        is_own = feature in search.node.rules[:1]["feature"]
        own = [search.node.condition_for(side).codes for side in (LEFT, RIGHT) if is_own]
        codes = own[0] if own and best not in own else best
    chosen = set(codes)
    if any(0 < len(chosen.intersection(block.codes)) < len(block.codes) for block in lineup.blocks):
        lineup = line_up(search, feature, apart=chosen) or lineup
    division, lanes = divide(search, feature, chosen), lanes_of(lineup.whole)
    if hints:
        with controls:
            back_to_best(key, best, chosen == set(best) or lineup.best is None)

    tree = search.node.tree
    data = {
        "height": HEIGHT,
        "colours": [lane.colour for lane in lanes],
        "legend": [lane.label for lane in lanes] or [f"Mean {tree.target.label}"],
        "before": figure_text(lineup.whole.impurity),
        "blocks": level_blocks(lineup, search.dataset.features[feature], lanes, hints),
        "chosen": [place for place, block in enumerate(lineup.blocks) if block.codes[0] in chosen],
        "cards": cards(search, feature, division, lanes, hints),
    }

    def move(event: dict[str, Any]) -> None:
        blocks = (block for place, block in enumerate(lineup.blocks) if place in event["chosen"])
        set_trial(key, tuple(sorted(code for block in blocks for code in block.codes)))

    mount("splitter", f"{key}_mover", data, move)
    return division.conditions[0].codes if division.fewest_rows else None


def note_levels(search: NodeSearch, feature: int) -> None:
    """The order in which `choose_levels` lists the levels, and whether it groups them."""
    if lineup := _lineup(search, feature):
        remarks = ["Click a level to move it across, or a cost to cut there.", order_sentence(lineup)]
        if len(lineup.blocks) < lineup.n_levels:
            remarks.append(
                f"The {lineup.n_levels:,} levels are listed, and move, in {len(lineup.blocks)} groups."
            )
        note(*remarks)


def _lineup(search: NodeSearch, feature: int) -> Lineup | None:
    return search.memory.get(("lineup", feature), lambda: line_up(search, feature))
