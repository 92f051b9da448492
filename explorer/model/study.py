"""A source of data, the choices made about it, and the tree that follows from them. Every page shows one Study."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, TypeVar

import pandas as pd

from explorer.cart.grow import grow
from explorer.cart.settings import DEEPEST, Settings
from explorer.cart.tree import Structure
from explorer.data.dataset import Dataset
from explorer.data.holdout import held_out_rows
from explorer.data.source import Source
from explorer.data.suggest import left_out_by_default, suggest_settings, suggest_target, suggest_task
from explorer.errors import InputError
from explorer.model.by_hand import HandSplit, build
from explorer.model.fit import fit_dataset
from explorer.model.tree import Tree

Result = TypeVar("Result")

# What the app's controls can show. The engine itself takes more.
GREATEST: dict[str, Any] = {
    "cp": 1,
    "min_split": 10**7,
    "min_leaf": 10**7,
    "max_leaves": 10**7,
    "max_surrogates": 100,
    "test_share": 0.9,
    "test_seed": 10**6,
}


@dataclass(frozen=True)
class Choices:
    target: str
    task: str
    features: tuple[str, ...]
    criterion: str = Settings.criterion
    cp: float | None = Settings.cp
    min_split: int = Settings.min_split
    min_leaf: int | None = Settings.min_leaf
    max_depth: int = Settings.max_depth
    max_leaves: int | None = Settings.max_leaves
    max_surrogates: int = Settings.max_surrogates
    class_weights: str | tuple[tuple[str, float], ...] | None = None  # "balanced", or (class, weight) pairs
    test_share: float = 0.0  # of the rows, to hold out
    test_seed: int = 1
    use_test_file: bool = False
    hand_splits: tuple[HandSplit, ...] | None = None  # a tree built by hand, to use in place of CART's

    @classmethod
    def default(cls, source: Source, target: str | None = None) -> "Choices":
        table, example, now = source.table, source.example, source.name_now
        if example and now(example.target) not in table:
            example = None
        target = target or (now(example.target) if example else suggest_target(table, source.title))
        left_out = left_out_by_default(table, target)
        features = tuple(name for name in table.columns if name != target and name not in left_out)
        suited = dict(example.choices) if example else suggest_settings(table[target])
        wanted = tuple(name for name in map(now, suited.pop("features", ())) if name in features)
        return cls(target, suggest_task(table[target]), wanted if len(wanted) > 1 else features, **suited)

    def check_ranges(self) -> None:
        """For choices from a file or a link, which the app's controls must be able to show."""
        for name, greatest in GREATEST.items():
            if not 0 <= (value := getattr(self, name) or 0) <= greatest:
                raise InputError(f"The entry “{name}” cannot be {value}.")
        if len(set(self.features)) < len(self.features):
            raise InputError("The entry “features” names a column twice.")
        for split in self.hand_splits or ():
            if set(split.path) - set("yn"):
                raise InputError(f"The entry “path” cannot be {split.path!r:.60}.")

    def changed(self, **choices: Any) -> "Choices":
        """With these fields set. Steering CART, or predicting something else, puts a hand-built tree aside."""
        if choices.keys() & {"target", "task", "cp", "min_split", "min_leaf", "max_depth", "max_leaves"}:
            choices.setdefault("hand_splits", None)
        return replace(self, **choices)

    @property
    def about_data(self) -> tuple[Hashable, ...]:
        """The choices that decide which rows and columns are encoded."""
        return self.target, self.task, self.features, self.test_share, self.test_seed, self.use_test_file


class Memory:
    """The results most recently asked for. It belongs to one visitor, and goes when they do."""

    def __init__(self, most: int) -> None:
        self.most, self.lock = most, threading.Lock()
        self.results: OrderedDict[Hashable, Any] = OrderedDict()

    def __contains__(self, key: Hashable) -> bool:
        return key in self.results

    def get(self, key: Hashable, compute: Callable[[], Result]) -> Result:
        with self.lock:
            if key in self.results:
                self.results.move_to_end(key)
                return self.results[key]
        result = compute()
        with self.lock:
            self.results[key] = result
            if len(self.results) > self.most:
                self.results.popitem(last=False)
        return result

    def part(self, name: Hashable, most: int) -> "Memory":
        """A memory of its own for one kind of result, so that large or many of them crowd out nothing else."""
        return self.get(name, lambda: Memory(most))


class Study:
    """Making one checks the choices, and raises InputError if they are impossible. The tree is fitted on first use."""

    dataset: Dataset  # the training rows
    held_out: pd.DataFrame | None  # rows that never touch the fit
    data_memory: Memory  # for results that outlive a change of settings; key them on those that matter
    _grown: Memory

    def __init__(self, source: Source, choices: Choices, previous: "Study | None" = None) -> None:
        self.source, self.choices = source, choices
        self.memory = Memory(32)  # for results about this very tree
        if previous and previous.source is source and previous.choices.about_data == choices.about_data:
            self.dataset, self.held_out = previous.dataset, previous.held_out
            self.data_memory, self._grown = previous.data_memory, previous._grown
        else:
            self.dataset, self.held_out = _prepare(source, choices)
            self.data_memory, self._grown = Memory(16), Memory(3)
        weights = choices.class_weights
        self.settings = Settings(
            choices.criterion,
            choices.cp,
            choices.min_split,
            choices.min_leaf,
            choices.max_depth,
            choices.max_leaves,
            choices.max_surrogates,
            self.dataset.resolve_weights(dict(weights) if isinstance(weights, tuple) else weights),
        )

    @cached_property
    def tree(self) -> Tree:
        if self.choices.hand_splits is not None:
            return build(self.dataset, self.settings, self.choices.hand_splits)[0]
        return self.cart_tree

    @cached_property
    def cart_tree(self) -> Tree:
        """The tree that the settings give, even while one built by hand is in use."""
        return self.tree_with(self.settings)

    def tree_with(self, settings: Settings) -> Tree:
        """The tree for other settings. Most changes only cut back a tree that is already grown."""
        # Growing to the last row is costly, and needed only for the smallest cps.
        floor = 0.001 if settings.cp is not None and settings.cp >= 0.001 else None
        loose = loosest(settings, floor)
        grown: Structure = self._grown.get(loose, lambda: grow(self.dataset.sample, loose))
        return fit_dataset(self.dataset, settings, grown)


def loosest(settings: Settings, cp: float | None = None) -> Settings:
    """With every limit lifted that can be put back by cutting the grown tree. Rows per leaf cannot."""
    return replace(
        settings, cp=cp, min_split=2, min_leaf=settings.leaf_rows, max_depth=DEEPEST, max_leaves=None
    )


def _prepare(source: Source, choices: Choices) -> tuple[Dataset, pd.DataFrame | None]:
    dataset = Dataset.prepare(source.table, choices.target, choices.features, choices.task)
    if choices.use_test_file and source.test_file:
        return dataset, source.test_file.reading.table
    if not choices.test_share:
        return dataset, None
    held = held_out_rows(dataset.sample.y, dataset.target.has_levels, choices.test_share, choices.test_seed)
    if held.all() or not held.any():
        raise InputError(
            f"{len(held)} rows are too few to hold out {choices.test_share:.0%}. Use cross-validation."
        )
    # The columns stay those of the whole table, so that every class keeps its colour.
    training = Dataset.encode(dataset.table[~held], dataset.features, dataset.target)
    return replace(training, n_without_target=dataset.n_without_target), dataset.table[held]
