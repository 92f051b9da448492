"""The report as a whole: its opening, its sections in order, and the page around them."""

import base64
import hashlib
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from functools import cache
from pathlib import Path

from plotly.offline import get_plotlyjs

from explorer.analysis.batches import Progress, stage
from explorer.analysis.features.words import Ranking, ranking_sentence
from explorer.analysis.table.giveaway import giveaway_sentence, giveaways_of
from explorer.export.report import basis, features, the_tree, trust
from explorer.export.report.disclosure import FEWEST_ROWS, RARE, Disclosure
from explorer.export.report.markup import Html, Section, tag
from explorer.figures.column_chart import COLUMN_STYLE
from explorer.model.numbers import count_text, leaves_text
from explorer.model.study import Study

_HERE = Path(__file__).parent
_WITHOUT_ROWS = (
    "This report holds no individual rows. The ends of scales are rounded, and a value that fewer than "
    f"{FEWEST_ROWS} rows have is called “{RARE}”."
)


@dataclass(frozen=True)
class Report:
    title: str
    body: Html
    cut_note: str  # says so if part of the tree is withheld

    @classmethod
    def of(cls, study: Study, with_rows: bool = False, progress: Progress | None = None) -> "Report":

        shown = Disclosure(study, with_rows)
        title = f"Predicting {study.tree.target.label}"
        cards = trust.score_cards(study, stage(progress, 0, 0.2))
        opening = _opening(shown, title, cards, trust.size_sentence(study, stage(progress, 0.2, 0.6)))
        importance = features.importance(study, stage(progress, 0.6, 0.8))
        tell = stage(progress, 0.8, 1)
        makers: list[Callable[[], Section]] = [
            lambda: the_tree.diagram(shown),
            lambda: the_tree.rules(shown),
            lambda: trust.scores(shown),
            lambda: trust.pruning(study),
            lambda: importance,
            lambda: features.dependence(shown),
            lambda: features.prediction_map(shown),
            lambda: basis.data(shown),
            lambda: basis.settings(study),
            *[lambda: basis.rows(study)] * with_rows,
        ]
        sections = []
        for done, make in enumerate(makers):
            tell(done / len(makers))
            sections.append(_section(make()))
        privacy = "This report holds individual rows of the data." if with_rows else _WITHOUT_ROWS
        footer = tag("footer", f"Made with Tree Explorer. {privacy}")
        return cls(
            f"{title}: {study.source.title}",
            tag("main", opening, *sections, footer),
            shown.cut_note,
        )

    def html(self) -> str:
        """The whole file. Its policy lets it run its own two scripts, and fetch nothing."""
        style, scripts, policy = _fixed_parts()
        return (
            '<!DOCTYPE html>\n<html lang="en"><head><meta charset="utf-8">'
            f'<meta http-equiv="Content-Security-Policy" content="{policy}">'
            '<meta name="viewport" content="width=device-width, initial-scale=1">'
            f"{tag('title', self.title)}<style>{style}</style></head>\n<body>{self.body}\n{scripts}</body></html>\n"
        )


def _opening(shown: Disclosure, title: str, cards: Html, size: str) -> Html:
    study, today = shown.study, date.today()
    tree, ranking = study.tree, Ranking(study.tree)
    facts = [
        study.source.title,
        count_text(tree.root.rows, "training row"),
        leaves_text(tree.n_leaves) + ", built by hand" * tree.by_hand,
        f"{today.day} {today:%B %Y}",
    ]
    findings = {
        "What it does": the_tree.what_it_does(shown),
        "What matters": ranking_sentence(ranking) if ranking.used else "",
        "Its size": size,
        "Take care": " ".join(giveaway_sentence(name, tree.target.label) for name in giveaways_of(study)[:2]),
    }
    return tag(
        "header",
        tag("p.topic", "Decision tree report" + " · holds individual rows" * shown.with_rows),
        tag("h1", title),
        tag("p.facts", " · ".join(facts)),
        cards,
        tag(
            "dl",
            *(
                tag(name, text)
                for pair in findings.items()
                if pair[1]
                for name, text in zip(("dt", "dd"), pair, strict=True)
            ),
        ),
    )


def _section(section: Section) -> Html:
    heading = tag("h2", section.title, " ", tag("span.topic", section.topic))
    lead = tag("div.lead.continued" if section.rest else "div.lead", heading, *section.lead)
    return tag("section", lead, *section.rest)


@cache
def _fixed_parts() -> tuple[str, str, str]:
    """The style sheet, the scripts and the Content-Security-Policy."""
    style, drawing = ((_HERE / name).read_text(encoding="utf-8") for name in ("report.css", "charts.js"))
    scripts = get_plotlyjs(), drawing
    hashes = (base64.b64encode(hashlib.sha256(script.encode()).digest()).decode() for script in scripts)
    allowed = " ".join(f"'sha256-{each}'" for each in hashes)
    return (
        COLUMN_STYLE + style,
        "".join(f"<script>{script}</script>" for script in scripts),
        f"default-src 'none'; script-src {allowed}; style-src 'unsafe-inline'; img-src data:; "
        "base-uri 'none'; form-action 'none'",
    )
