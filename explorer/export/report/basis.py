"""The report's sections on what the tree was made from: the data, the settings, and if asked for, the rows."""

import pandas as pd

from explorer.analysis.maps.plane import ranked_features
from explorer.analysis.table.profile import size_text, use_sentence
from explorer.data.columns import Column, cell_text
from explorer.data.suggest import left_out_by_default
from explorer.export.report.disclosure import FEWEST_ROWS, Disclosure
from explorer.export.report.markup import Html, Section, class_key, note, say, table, tag
from explorer.figures.column_chart import draw_column
from explorer.model.numbers import count_text, list_text, number_text, percent_text
from explorer.model.study import Study

_MOST_COLUMNS, _MOST_NAMES, _MOST_ROWS, _MOST_FEATURES_IN_ROWS = 15, 12, 100, 5


def data(shown: Disclosure) -> Section:
    study = shown.study
    tree, source = study.tree, study.source
    columns = [tree.target, *(tree.features[place] for place in ranked_features(tree)[:_MOST_COLUMNS])]
    lead = [say(f"{source.title} has {size_text(source.table).replace(', ', ' and ')}.", use_sentence(study))]
    if example := source.example:
        lead.append(note(example.description, f"Source: {example.credit}."))
    if tree.is_classifier and len(tree.target.levels) <= _MOST_NAMES:
        lead.append(class_key(tree, range(len(tree.target.levels))))
    header = ["Column", "Missing", "Values", "Training rows"]
    most_used = f"Listed: the {_MOST_COLUMNS} most used of {len(tree.features):,} features."
    grey = f"A bar of fewer than {FEWEST_ROWS} rows is grey, whatever their class."
    rest = [
        table(header, (_column(shown, column) for column in columns), "columns"),
        note(
            most_used * (len(tree.features) > _MOST_COLUMNS),
            grey * (tree.is_classifier and not shown.with_rows),
            *_unused(study),
            *_handling(shown),
        ),
    ]
    return Section("What data is it based on?", "Data", lead, rest)


def _column(shown: Disclosure, column: Column) -> list[str]:
    tree, facts = shown.study.tree, shown.profile(column)
    kind = f"target, {facts.kind}" if column is tree.target else facts.kind
    share = percent_text(facts.n_missing / tree.root.rows)
    return [
        tag("span", tag("b", column.label), tag("small", kind)),
        tag("span", f"{facts.n_missing:,}", tag("small", share)) if facts.n_missing else "–",
        tag("span", facts.summary[0], tag("small", facts.summary[1])),
        Html(draw_column(facts, tree.target.level_labels)),
    ]


def _unused(study: Study) -> list[str]:
    whole, target = study.source.table, study.choices.target
    unused = [name for name in whole.columns if name != target and name not in study.choices.features]
    reasons = study.data_memory.get("left out", lambda: left_out_by_default(whole, target))
    explained = [name for name in unused if name in reasons][:_MOST_NAMES]
    others = [name for name in unused if name not in explained]
    return [
        *(f"“{name}” is left out because {reasons[name]}." for name in explained),
        f"Not offered to the tree: {list_text(others, most=_MOST_NAMES)}." * bool(others),
    ]


def _handling(shown: Disclosure) -> list[str]:
    """What was done to the file on its way to the tree."""
    source = shown.study.source
    remarks = [f"The table was changed by hand, in {count_text(len(source.edits), 'edit')}."] * bool(
        source.edits
    )
    if not source.file:
        return remarks
    reading = source.file.reading
    said = [*reading.notes, *(f"{each.text} Assumed: {each.assumed_label}." for each in reading.questions)]
    if shown.with_rows or not said:
        return [*remarks, *said]
    n_open = len(reading.questions)
    return [
        *remarks,
        f"Reading the file took {count_text(n_open, 'guess', 'guesses')} that no one has confirmed."
        * bool(n_open),
        "The notes on how it was read may quote its cells, so they are only on the app's Data page.",
    ]


def settings(study: Study) -> Section:
    tree, chosen, choices = study.tree, study.settings, study.choices
    held_out = f"{choices.test_share:.0%}, seed {choices.test_seed}" if choices.test_share else "none"
    if choices.use_test_file and study.source.test_file:
        held_out = study.source.test_file.name
    lines = [
        (
            "Pruning: cp",
            "off" if chosen.cp is None else number_text(chosen.cp, 10),
            "The least share of the error that a split must remove.",
        ),
        (
            "Greatest depth",
            f"{chosen.max_depth}",
            f"The most questions asked about a row. This tree's depth is {tree.depth}.",
        ),
        ("Rows to split", f"{chosen.min_split:,}", "A node with fewer rows stays a leaf."),
        ("Rows per leaf", f"{chosen.leaf_rows:,}", "The fewest rows on either side of a split."),
        (
            "Most leaves",
            f"{chosen.max_leaves:,}" if chosen.max_leaves else "no limit",
            f"This tree has {tree.n_leaves:,}.",
        ),
        ("Criterion", tree.impurity_name, "How a split is judged."),
        (
            "Surrogates per split",
            f"{chosen.max_surrogates}",
            "Stand-in splits, for rows with a missing value.",
        ),
        ("Held-out rows", held_out, "Kept from the tree, to test it."),
    ]
    if tree.is_classifier:
        pairs = zip(tree.target.level_labels, chosen.class_weights or (), strict=False)
        weights = list_text([f"{label}: {number_text(weight)}" for label, weight in pairs], most=_MOST_NAMES)
        lines.append(("Class weights", weights or "equal", "How much a row of each class counts."))
    method = f"The tree is a {choices.task} tree, grown by the CART method with these settings."
    if tree.by_hand:
        method = (
            "The splits were chosen by hand. The limits below apply only to the trees of the pruning curve."
        )
    return Section(
        "How was it made?",
        "Settings",
        [say(method), table(["Setting", "Value", "Meaning"], lines, "settings")],
    )


def rows(study: Study) -> Section:
    tree, first = study.tree, study.dataset.table.head(_MOST_ROWS)
    columns = [
        *(tree.features[place] for place in ranked_features(tree)[:_MOST_FEATURES_IN_ROWS]),
        tree.target,
    ]
    leaves = (tree[number] for number in tree.apply(first).tolist())
    lines = (
        [
            f"{row + 1:,}",
            *("" if pd.isna(cell) else cell_text(cell) for cell in cells),
            leaf.prediction_text,
            f"#{leaf.number}",
        ]
        for (row, *cells), leaf in zip(
            first[[column.name for column in columns]].itertuples(), leaves, strict=True
        )
    )
    which = f"The first {len(first)} of the" if len(first) < tree.root.rows else "All"
    most_used = f", with the {_MOST_FEATURES_IN_ROWS} most used features" * (
        len(tree.features) >= len(columns)
    )
    return Section(
        "What does it say about each row?",
        "Rows",
        [say(f"{which} {count_text(tree.root.rows, 'training row')}{most_used}.")],
        [table(["Row", *(column.label for column in columns), "Predicted", "Leaf"], lines, "rows")],
    )
