"""A file of new rows: read as the training file was, and given back with the tree's answers added."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from explorer.analysis.predicting.case import Extent
from explorer.analysis.rules import conditions_of, rule_text
from explorer.cart.records import Flags, Floats, Ints
from explorer.data.reading import read_cells
from explorer.data.similar import read_similar
from explorer.data.source import File, Source
from explorer.model.conditions import Condition
from explorer.model.numbers import count_text, list_text, number_text, percent_text
from explorer.model.tree import Tree

# Every row is to come back, so rows that might not be data are kept unless the user says otherwise.
KEEP_EVERY_ROW = dict.fromkeys(("empty rows", "long rows", "totals", "notes", "repeated header"), "keep")


def read_new_rows(
    source: Source,
    name: str,
    data: bytes,
    max_megabytes: int,
    sheet: str | None = None,
    answers: Mapping[str, str] = KEEP_EVERY_ROW,
    target: str | None = None,
) -> File:
    return read_similar(source, name, data, max_megabytes, target, sheet, answers)


def missing_columns(tree: Tree, table: pd.DataFrame) -> tuple[list[Any], list[Any]]:
    """The names that the table lacks: of features that the tree splits on, and of mere surrogates."""
    asked = set(tree.structure.splits["feature"].tolist())
    absent = [
        place for place in tree.structure.used_features().tolist() if tree.features[place].name not in table
    ]
    return (
        [tree.features[place].name for place in absent if place in asked],
        [tree.features[place].name for place in absent if place not in asked],
    )


def missing_sentence(names: list[Any], table: pd.DataFrame) -> str:
    def bare(name: Any) -> str:
        return "".join(filter(str.isalnum, str(name).casefold()))

    alike = {bare(name): name for name in table.columns}
    named = [
        f"“{name}”" + (f" (it has “{alike[bare(name)]}”)" if bare(name) in alike else "") for name in names
    ]
    return f"The file has no column {list_text(named, 'or', most=20)}, which the tree asks about."


@dataclass(frozen=True, eq=False)
class Predictions:
    """A column that the file lacks counts as blank."""

    tree: Tree
    file: File
    extent: Extent

    @property
    def table(self) -> pd.DataFrame:
        return self.file.reading.table

    @cached_property
    def _values(self) -> dict[int, Floats]:
        used = {place: self.tree.features[place] for place in self.tree.structure.used_features().tolist()}
        blank = np.full(len(self.table), np.nan)
        return {
            place: column.encode(self.table[column.name]) if column.name in self.table else blank
            for place, column in used.items()
        }

    @cached_property
    def leaves(self) -> Ints:
        return self.tree.structure.leaves_of_columns(self._values, len(self.table))

    @cached_property
    def _reached(self) -> tuple[Ints, Ints, list[list[Condition]]]:
        """The leaves that some row reaches: which of them each row does, their places, and their conditions."""
        which, places = pd.factorize(self.leaves)
        return which, places, conditions_of(self.tree, places.tolist())

    @cached_property
    def doubts(self) -> dict[str, Flags]:
        """The rows whose way down met a blank, an unknown level or a value out of range, by what they met."""
        which, _, conditions = self._reached
        by_name = [{condition.feature.name: condition for condition in each} for each in conditions]
        doubts: dict[str, Flags] = {}
        for place in np.unique(self.tree.structure.splits["feature"]).tolist():
            column, values = self.tree.features[place], self._values[place]
            asked = [each.get(column.name) for each in by_name]
            given = self.table[column.name].notna().to_numpy() if column.name in self.table else np.False_
            found = {"is blank": ~given, "is outside the training range": self.extent.outside(place, values)}
            if column.has_levels:
                # A pair of a leaf and a level, as one number.
                n = len(column.levels)
                fitting = [n * k + code for k, met in enumerate(asked) if met for code in met.codes]
                found["has a level that its split never saw"] = given & ~np.isin(n * which + values, fitting)
            was_asked = np.array([met is not None for met in asked])[which]
            doubts |= {
                f"{column.label} {text}": rows & was_asked
                for text, rows in found.items()
                if (rows & was_asked).any()
            }
        return doubts

    def added(self, most: int | None = None) -> pd.DataFrame:
        """The new columns for the first `most` rows, under names that the file does not use."""
        tree, (which, reached, conditions) = self.tree, self._reached
        codes = which[:most]

        def by_leaf(cells: Any) -> pd.Categorical:
            # A value is stored, and later written, once for all the rows that share it.
            return pd.Categorical(cells).take(codes)

        values = tree.structure.nodes["prediction"][reached]
        columns = {
            "prediction": by_leaf(
                np.take(tree.target.level_labels, values.astype(int)) if tree.is_classifier else values
            )
        }
        for code, label in enumerate(tree.target.level_labels):
            columns[f"P({label})"] = by_leaf(tree.probabilities[reached, code])
        columns["leaf"] = by_leaf(tree.structure.numbers[reached])
        columns["rule"] = by_leaf([rule_text(each) for each in conditions])
        if self.doubts:
            columns["remark"] = self._remarks(len(codes))
        return pd.DataFrame({self.name_for(name): cells for name, cells in columns.items()})

    def name_for(self, name: str) -> str:
        """Case is ignored, as it is by spreadsheets and databases."""
        taken, free, number = {column.casefold() for column in self.table.columns}, name, 1
        while free.casefold() in taken:
            free = f"{name} ({(number := number + 1)})"
        return free

    def _remarks(self, n_rows: int) -> pd.Categorical:
        codes, texts = np.zeros(n_rows, np.int64), [""]
        for doubt, rows in self.doubts.items():
            codes, pairs = pd.factorize(2 * codes + rows[:n_rows])
            texts = [texts[pair // 2] + f"; {doubt}" * (pair % 2) for pair in pairs.tolist()]
        return pd.Categorical([text.removeprefix("; ") for text in texts]).take(codes)

    def whole(self, max_megabytes: int) -> pd.DataFrame:
        """The file's own cells as they were typed, and then the new columns."""
        typed = read_cells(self.file.data, self.file.name, self.file.reading.options, max_megabytes)
        return pd.concat([typed, self.added()], axis=1)

    def sentence(self) -> str:
        tree, values = self.tree, self.tree.structure.nodes["prediction"][self.leaves]
        if tree.is_classifier:
            counts = np.bincount(values.astype(int))
            order = np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)]
            parts = [f"{tree.target.level_labels[code]} for {counts[code]:,}" for code in order]
            if len(parts) > 4:
                parts[3:] = [f"other classes for {counts[order[3:]].sum():,}"]
            text = list_text(parts)
        else:
            low, mean, high = (
                tree.prediction_text(value) for value in (values.min(), values.mean(), values.max())
            )
            text = f"{low} for all" if low == high else f"{low} to {high}, with a mean of {mean}"
        return f"Of {count_text(len(values), 'row')}, the tree predicts {text}.{self._agreement(values)}"

    def _agreement(self, predicted: Floats) -> str:
        target = self.tree.target
        if target.name not in self.table or not (known := self.table[target.name].notna().to_numpy()).any():
            return ""
        errors = (target.encode(self.table[target.name]) - predicted)[known]
        rows = f"the {count_text(int(known.sum()), 'row')} whose {target.label} is in the file"
        if self.tree.is_classifier:
            return f" It is right for {percent_text(float(np.mean(errors == 0)))} of {rows}."
        return f" It is off by {number_text(float(np.abs(errors).mean()), 3)} on average for {rows}."
