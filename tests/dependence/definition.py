"""Partial dependence as it is defined: set the features on every row, predict, average."""

import warnings

import numpy as np
import pandas as pd


def row_predictions(tree, table, names, settings):
    """[setting, row, output], for a list of tuples of values."""
    rows = table.iloc[np.tile(np.arange(len(table)), len(settings))].copy()
    for name, cells in zip(names, zip(*settings, strict=True), strict=True):
        rows[name] = pd.Series(cells).repeat(len(table)).to_numpy()
    with warnings.catch_warnings(action="ignore"):
        predicted = tree.predict_proba(rows) if tree.is_classifier else tree.predict(rows)
    return predicted.to_numpy().reshape(len(settings), len(table), -1)


def by_definition(tree, table, index):
    settings = list(index) if index.nlevels > 1 else [(value,) for value in index]
    return row_predictions(tree, table, index.names, settings).mean(axis=1)
