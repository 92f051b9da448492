"""Importance as a list of bars, with permutation importance beside it. It is HTML, so a long list can scroll."""

from collections.abc import Callable
from functools import cache
from pathlib import Path

import numpy as np

from explorer.analysis.features.importance import Credits
from explorer.analysis.features.permutation import Permutation
from explorer.analysis.features.words import Ranking, loss_text, loss_title
from explorer.figures.svg import escape, shorten, text_width
from explorer.figures.theme import ACCENT, CHANGED, GREY, LOST
from explorer.figures.tree.diagram import Mark
from explorer.model.numbers import list_text
from explorer.model.tree import Tree

_NAME_SIZE, _WIDEST_NAME = 14, 140


def draw_ranking(
    ranking: Ranking,
    permutation: Permutation | None = None,
    selected: int | None = None,
    most_bars: int = 200,
    most_unused: int = 200,
) -> str:
    """A button for each feature that earned something, then the names of the rest."""
    places = ranking.used[:most_bars]
    names = [shorten(label, _WIDEST_NAME, _NAME_SIZE) for label in ranking.labels(places)]
    loss_cell = _loss_cells(permutation, places) if permutation else lambda _: ""
    lines = (
        f'<button class="line" data-feature="{place}" aria-pressed="{str(place == selected).lower()}" '
        f'title="{escape(_describe(ranking, permutation, place))}"><span class="name">{escape(name)}</span>'
        f'<span class="cell">{_credit_cell(ranking, place)}</span><span class="cell">{loss_cell(place)}</span></button>'
        for place, name in zip(places, names, strict=True)
    )
    widest = max((text_width(name, _NAME_SIZE) for name in names), default=0)
    style = (
        f"--own:{ACCENT};--surrogate:{CHANGED};--unseen:{GREY};--flag:{LOST};"
        f"--names:{max(widest, 56) / _NAME_SIZE + 0.2:.1f}em;--line:{np.clip(28 / max(len(places), 1), 1.7, 4.4):.2f}em"
    )
    return (
        f'<style>{_style_sheet()}</style><div class="ranking" style="{style}">'
        f"{_head(ranking, permutation)}{''.join(lines)}{_rest(ranking, most_bars, most_unused)}</div>"
    )


def credit_marks(ranking: Ranking, feature: int) -> dict[int, Mark]:
    """By node number, largest credit first: a ring in the colour of the part of the bar that was earned there."""
    credits = Credits.of(ranking.tree).earned_by(feature)
    numbers = ranking.tree.structure.numbers[credits.places].tolist()
    return {
        number: Mark(
            CHANGED if rank else ACCENT, f"{'surrogate' if rank else 'split'} {ranking.text(amount)}"
        )
        for number, rank, amount in zip(
            numbers, credits.ranks.tolist(), credits.amounts.tolist(), strict=True
        )
    }


def fading_the_rest(tree: Tree, marks: dict[int, Mark]) -> dict[int, Mark]:
    """A marked node's children stay clear too, since their labels say what its split asks."""
    faded, numbers = Mark(None, faded=True), tree.structure.numbers.tolist()
    return {number: faded for number in numbers if number // 2 not in marks} | marks


@cache
def _style_sheet() -> str:
    return Path(__file__).with_suffix(".css").read_text(encoding="utf-8")


def _head(ranking: Ranking, permutation: Permutation | None) -> str:
    def key(kind: str, words: str) -> str:
        return f'<span class="key"><i class="{kind}"></i>{words}</span> '

    shuffled = "<small>Shuffling…</small>"
    if permutation:
        keys = key("unseen", f"{permutation.rows_name.removesuffix(' rows')} ± SD") + key(
            "training", "training"
        )
        shuffled = f"<small>{loss_title(permutation)}</small><small>{keys}</small>"
    return (
        f'<div class="line head"><small class="name">{len(ranking.used):,} of {len(ranking.raw):,}<br>score</small>'
        "<span><b>Impurity removed</b>"
        f"<small>{key('own', 'by its own splits')}</small><small>{key('surrogate', 'as a surrogate')}</small></span>"
        f"<span><b>When it is shuffled</b>{shuffled}</span></div>"
    )


def _credit_cell(ranking: Ranking, place: int) -> str:
    primary, surrogate, total = ranking.raw.loc[place]
    longest = ranking.raw["total"].iloc[0]
    bars = (
        f'<i class="{kind}" style="width:calc({amount / longest:.4f} * (100% - 3.6em))"></i>'
        for kind, amount in (("own", primary), ("surrogate", surrogate))
    )
    return f'{"".join(bars)}<span class="figure">{escape(ranking.text(total))}</span>'


def _loss_cells(permutation: Permutation, places: list[int]) -> Callable[[int], str]:
    mean, spread, training = permutation.unseen.mean, permutation.unseen.spread, permutation.training.mean
    ends = np.concatenate([[0], *(each[places] for each in (mean - spread, mean + spread, training))])
    low, span = ends.min(), np.ptp(ends) or 1

    def mark(kind: str, *between: float) -> str:
        width = f";width:{np.ptp(between) / span:.2%}" if len(between) == 2 else ""
        return f'<i class="{kind}" style="left:{(min(between) - low) / span:.2%}{width}"></i>'

    def cell(place: int) -> str:
        marks = mark("zero", 0) + mark("unseen", 0, mean[place])
        marks += mark("spread", mean[place] - spread[place], mean[place] + spread[place]) * bool(
            spread[place]
        )
        marks += mark("training", training[place]) * bool(training[place])
        figure = loss_text(permutation, mean[place])
        if permutation.training_only[place]:
            figure = f'<span class="flag">▲ {figure}</span>'
        return f'<span class="track">{marks}</span><span class="figure">{figure}</span>'

    return cell


def _describe(ranking: Ranking, permutation: Permutation | None, place: int) -> str:
    primary, surrogate, _ = map(ranking.text, ranking.raw.loc[place])
    lines = [ranking.tree.features[place].label, f"{primary} by its own splits, {surrogate} as a surrogate"]
    if permutation:
        figures = (permutation.unseen.mean, permutation.unseen.spread, permutation.training.mean)
        mean, spread, training = (loss_text(permutation, each[place]) for each in figures)
        lines.append(f"Shuffled: {mean} ± {spread} on {permutation.rows_name}, {training} on training rows")
        lines += ["Important in training only"] * bool(permutation.training_only[place])
    return "\n".join(lines)


def _rest(ranking: Ranking, most_bars: int, most_unused: int) -> str:
    remarks = []
    if (n_more := len(ranking.used) - most_bars) > 0:
        remarks.append(f"<b>{n_more:,} more</b> earn less still.")
    if unused := ranking.unused:
        remarks.append(
            f"<b>Unused ({len(unused):,}):</b> {escape(list_text(ranking.labels(unused), most=most_unused))}."
        )
    return "".join(f'<p class="unused">{remark}</p>' for remark in remarks)
