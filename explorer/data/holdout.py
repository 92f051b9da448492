"""Seeded ways to set rows aside."""

import numpy as np

from explorer.cart.records import Flags, Floats, Ints


def deal_order(y: Floats, by_class: bool, seed: int) -> Ints:
    """The rows shuffled, and then grouped by class if asked. Dealing them out in turn gives stratified shares."""
    shuffled = np.random.default_rng(seed).permutation(len(y))
    return shuffled[np.argsort(y[shuffled], kind="stable")] if by_class else shuffled


def held_out_rows(y: Floats, by_class: bool, share: float, seed: int) -> Flags:
    """About `share` of the rows, and of each class."""
    held = np.zeros(len(y), np.bool_)
    held[deal_order(y, by_class, seed)] = np.diff(np.floor(np.arange(len(y) + 1) * share + 0.5)) > 0
    return held


def deal_folds(y: Floats, by_class: bool, n_folds: int, seed: int) -> Ints:
    """Each row's fold, from 0. With fewer rows than folds, every row is a fold of its own."""
    folds = np.empty(len(y), np.int64)
    folds[deal_order(y, by_class, seed)] = np.arange(len(y)) % n_folds
    return folds
