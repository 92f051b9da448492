"""Rows that never touched the fit: a seeded share of the table, or a test file."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from explorer.analysis.batches import Progress
from explorer.analysis.scoring.scores import Predictions, on_training_rows, out_of_fold
from explorer.cart.records import Floats, Ints
from explorer.data.dataset import Dataset, encode_features
from explorer.data.similar import read_similar
from explorer.data.source import File, Source
from explorer.errors import InputError
from explorer.model.numbers import count_text, list_text
from explorer.model.study import Study
from explorer.model.tree import Tree


@dataclass(frozen=True, eq=False)
class HeldOut:
    """The rows that have a target, encoded by the training rows' columns."""

    values: Floats  # [feature, row]
    y: Floats
    classes: tuple[str, ...]  # the tree's, and then one for all that only a test file has
    remarks: tuple[str, ...]  # what was left out, or is new to the tree

    @classmethod
    def encode(cls, rows: pd.DataFrame, training: Dataset) -> "HeldOut":
        target, remarks = training.target, []
        if missing := [f"“{c.label}”" for c in (target, *training.features) if c.name not in rows.columns]:
            raise InputError(
                f"The test file has no column {list_text(missing, 'or', most=8)}. "
                "It needs the target and every feature in use, named as in the training data."
            )
        cells, classes = rows[target.name], target.level_labels
        y = target.encode(cells)
        if np.isnan(y).all():
            wanted = f", such as {classes[0]}" if classes else ""
            raise InputError(
                f"No row of the test file has a usable “{target.label}”{wanted}. Scores need the true values; "
                "to predict rows without them, use the Predict page."
            )
        # A class that the tree never saw is a mistake that counts, not a row to drop.
        if new := target.unknown_levels(cells):
            y[np.isnan(y) & cells.notna().to_numpy()] = len(classes)
            classes += (list_text(new, "or", most=2),)
            remarks.append(f"Always wrong, as no training row has that class: {list_text(new, most=3)}.")
        if n_blank := int(np.isnan(y).sum()):
            remarks.append(f"Left out for having no {target.label}: {count_text(n_blank, 'test row')}.")
            rows, y = rows[~np.isnan(y)], y[~np.isnan(y)]
        if strange := [c.label for c in training.features if c.unknown_levels(rows[c.name])]:
            remarks.append(f"New levels of {list_text(strange, most=3)} in the test file count as missing.")
        return cls(encode_features(rows, training.features), y, classes, tuple(remarks))

    def leaves(self, tree: Tree) -> Ints:
        return tree.structure.leaves_of(self.values)

    def predictions(self, tree: Tree) -> Predictions:
        return Predictions.of(tree, self.leaves(tree), self.y)


def held_out(study: Study) -> HeldOut | None:
    """None if the tree uses every row. Raises InputError if the test file does not suit the chosen columns."""
    if (rows := study.held_out) is None:
        return None
    return study.data_memory.get("held out", lambda: HeldOut.encode(rows, study.dataset))


def file_in_use(study: Study) -> File | None:
    return study.source.test_file if study.choices.use_test_file else None


def with_test_file(study: Study, name: str, data: bytes, max_megabytes: int) -> Source:
    """The study's source with this test file, whose columns are read as those of the training file were."""
    training = study.source.file
    if training and training.data == data:
        raise InputError("This is the training file itself. A test file needs rows that the tree never saw.")
    file = read_similar(study.source, name, data, max_megabytes, study.choices.target)
    HeldOut.encode(file.reading.table, study.dataset)
    return replace(study.source, test_file=file)


def scored_predictions(
    study: Study, rows: str, progress: Progress | None = None
) -> tuple[Predictions, tuple[str, ...]]:
    """The predictions for the "held-out", "out-of-fold" or "training" rows, and the names of their classes."""
    if rows == "held-out" and (held := held_out(study)):
        return held.predictions(study.tree), held.classes
    predictions = on_training_rows(study) if rows == "training" else out_of_fold(study, progress)
    return predictions, study.tree.target.level_labels
