"""A column of text to categories."""

import unicodedata
from collections import defaultdict
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from explorer.data.reading.cells import ALWAYS_MISSING, MAYBE_MISSING, among, matches, text_array
from explorer.data.reading.distinct import Distinct
from explorer.data.reading.lookup import MOST_LABELS
from explorer.data.reading.options import ColumnType
from explorer.data.reading.report import Report, examples, quote


@dataclass(frozen=True)
class Labels:
    """What each of a column's texts stands for. Without `categories`, there are too many for those to pay."""

    column: Distinct
    texts: pa.Array  # null where missing
    categories: pa.Array | None = None
    is_ordered: bool = False

    def by_row(self, as_text: bool) -> Any:
        """Even `as_text`, categories are kept where their order says something."""
        names = self.categories
        if names is None or (as_text and not self.is_ordered and names.equals(names.sort())):
            return self.column.text_by_row(self.texts)
        positions = pc.index_in(self.texts, names).fill_null(-1).to_numpy()
        codes = self.column.by_row(pa.array(positions.astype(np.min_scalar_type(-len(names) - 1))))
        kind = pd.CategoricalDtype(pd.Index(pd.array(names, dtype="str")), ordered=self.is_ordered)
        return pd.Categorical.from_codes(np.array(codes), dtype=kind, validate=False)


def note_missing(markers: list[str], name: str, report: Report) -> None:
    for marker in filter(None, markers):
        report.note(f"{quote(marker)} was read as missing.", name)


def to_labels(column: Distinct, given: ColumnType, declared: bool, report: Report) -> Labels:
    """Where the format `declared` the type, it also has its own way to say that a value is missing."""
    missing = column.missing([] if declared else ALWAYS_MISSING)
    note_missing(column.listed(missing), column.name, report)
    if not declared:
        missing |= _doubtful_markers(column, missing, given, report)
    texts = pc.if_else(pa.array(missing), None, column.texts) if missing.any() else column.texts
    if (~missing).sum() > MOST_LABELS and given.kind != "ordered":
        return Labels(column, texts)
    if not declared and (merged := _spellings(column, missing, given, report)):
        texts = text_array(merged.get(text, text) for text in texts.to_pylist())

    labels = texts.filter(~missing).unique().sort()
    if given.order:
        order = [label.strip() for label in given.order]
        found, known = labels.to_pylist(), set(order)
        others = [label for label in found if label not in known]
        if given.kind != "ordered":
            order = list(filter(set(found).__contains__, order))
        elif others:
            report.note(f"the order lacks {examples(others)}, which went last.", column.name)
        labels = text_array(dict.fromkeys(order + others))
    return Labels(column, texts, labels, is_ordered=given.kind == "ordered")


def _doubtful_markers(column: Distinct, missing: np.ndarray, given: ColumnType, report: Report) -> np.ndarray:
    """NA is missing among "male" and "female", but North America among EU and APAC."""
    doubtful = column.spelled(MAYBE_MISSING) & ~missing
    if doubtful.any():
        doubtful &= ~among(column.texts, given.order)
    if not doubtful.any():
        return doubtful
    others = column.texts.filter(~missing & ~doubtful)
    like_the_others = {"NA": "[A-Z]{2,5}", "Na": "[A-Z][a-z]?", "Nan": ".*", "Null": ".*"}
    patterns = [like_the_others.get(marker) for marker in column.listed(doubtful)]
    is_label = len(others) > 0 and all(
        pattern and matches(others, pattern).mean() > 0.6 for pattern in patterns
    )
    is_label &= not matches(others, "TRUE|FALSE|YES|NO").all()
    text = f"In {quote(column.name)}, {column.describe(doubtful)} could be a label or mean missing."
    choices = {"missing": "It means missing", "label": "It is a label"}
    answer = report.ask("marker", text, choices, "label" if is_label else "missing", column.name)
    return doubtful & (answer == "missing")


def _spellings(column: Distinct, missing: np.ndarray, given: ColumnType, report: Report) -> dict[str, str]:
    """If labels that differ only in case or spacing are to be one, the spelling that each takes."""
    labels = column.texts.filter(~missing).to_pylist()
    spellings = {*labels, *given.order}
    if len(set(map(_folded, spellings))) == len(spellings):
        return {}
    groups: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
    counted = zip(labels, column.counts[~missing], strict=True)
    for label, count in [*((label, np.inf) for label in given.order), *counted]:
        groups[_folded(label)][label] += count
    known = set(given.order)
    clashes = [group for group in groups.values() if len(group) > 1 and not known.issuperset(group)]
    if not clashes:
        return {}
    usual = {label: max(group, key=group.__getitem__) for group in clashes for label in group}
    rarer = among(column.texts, [label for label in usual if usual[label] != label])
    text = (
        f"In {quote(column.name)}, {column.describe(rarer)} and {quote(usual[column.listed(rarer)[0]])} "
        "differ only in case, spacing or a full stop."
    )
    choices = {"apart": "Keep them apart", "merge": "Treat them as the same"}
    # A file that spells TRUE as True throughout means the labels of the first file.
    respelled = all(len(group) == 2 and max(group.values()) == np.inf for group in clashes)
    respelled &= not among(column.texts, usual.values()).any()
    answer = report.ask("case", text, choices, "merge" if respelled else "apart", column.name)
    return usual if answer == "merge" else {}


def _folded(label: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", label).casefold().split()).removesuffix(".")
