"""A study's fully grown tree, and every subtree between it and the root, whatever cp the study has."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from explorer.analysis.batches import Progress
from explorer.analysis.scoring.scores import Measure, fold_labels, guess_error
from explorer.analysis.scoring.sequence import Subtrees
from explorer.analysis.scoring.validation import best_step, cross_validate, one_se_limit, one_se_step
from explorer.cart.prune import collapse_cps
from explorer.cart.records import TIE, Ints
from explorer.model.numbers import leaves_text
from explorer.model.study import Study
from explorer.model.tree import Tree

MOST_STOPS = 300


@dataclass(frozen=True, eq=False)
class Pruning:
    """A step is a subtree's place in the sequence: 0 is the root."""

    whole: Tree
    subtrees: Subtrees

    @classmethod
    def of(cls, study: Study) -> "Pruning":
        settings = replace(study.settings, cp=None, max_leaves=None)

        def compute() -> Pruning:
            whole = study.tree_with(settings)
            return cls(whole, Subtrees.of(whole.structure, None))

        return study.data_memory.get(("pruning", settings), compute)

    @property
    def leaves(self) -> Ints:
        """By step."""
        return self.subtrees.splits + 1

    @cached_property
    def ranked(self) -> Tree:
        """The whole tree for drawing, with each split's gain replaced by its worth in pruning.

        A diagram that has no room for all then opens the splits that are cut last, and so ghosts never
        crowd out the pruned tree.
        """
        nodes = self.whole.structure.nodes.copy()
        nodes["gain"] = collapse_cps(self.whole.structure) * nodes["total_impurity"][0]
        return replace(self.whole, structure=replace(self.whole.structure, nodes=nodes))

    def tree(self, step: int) -> Tree:
        return self.whole.prune(self.subtrees.short_cp(step))

    def step_in_use(self, study: Study) -> int | None:
        """None if the study's tree is not one of the sequence."""
        cp, is_pruned = study.choices.cp, study.choices.max_leaves is None and not study.tree.by_hand
        return self.subtrees.step_at(cp) if cp is not None and is_pruned else None

    def step_with(self, leaves: int) -> int:
        """The largest subtree with no more leaves than that."""
        return max(int(self.leaves.searchsorted(leaves, side="right")) - 1, 0)


@dataclass(frozen=True, eq=False)
class Curve:
    """The cp table of the whole sequence."""

    table: pd.DataFrame
    measure: Measure
    root_error: float  # the mean error that a relative error of 1 stands for

    @classmethod
    def of(cls, study: Study, progress: Progress | None = None) -> "Curve":
        pruning = Pruning.of(study)
        whole, sample = pruning.whole, study.dataset.sample
        table = study.data_memory.get(
            ("cp table", whole.settings),
            lambda: cross_validate(pruning.subtrees, whole, sample, fold_labels(study), progress),
        )
        return cls(table, Measure.of(study), guess_error(whole))

    @cached_property
    def best(self) -> int:
        return best_step(self.table)

    @cached_property
    def simplest(self) -> int:
        """The smallest tree within one standard error of the best."""
        return one_se_step(self.table)

    @property
    def limit(self) -> float:
        return one_se_limit(self.table)

    def score_text(self, relative_error: float) -> str:
        return self.measure.text(relative_error * self.root_error)

    def stops(self, *also: int) -> Ints:
        """The steps worth showing: all of them or, of very many, the first hundred and ever fewer after that."""
        count, first = len(self.table), MOST_STOPS // 3
        if count <= MOST_STOPS:
            return np.arange(count)
        later = np.geomspace(first, count - 1, MOST_STOPS - first).round().astype(np.int64)
        return np.unique([*range(first), *later, self.best, self.simplest, *also])

    def sentence(self, step: int) -> str:
        row, best = self.table.iloc[step], self.table.iloc[self.best]
        opening = (
            f"With {self._size(step)}, {self.measure.name} is {self.score_text(row['rel_error'])} on the "
            f"training rows and {self.score_text(row['cv_error'])} cross-validated."
        )
        rival = f"the best tree ({self._size(self.best)}, {self.score_text(best['cv_error'])})"
        if len(self.table) == 1:
            return (
                f"{opening} No split that is allowed lowers the training error, so there is nothing to prune."
            )
        if row["cv_error"] > self.limit + TIE:
            if step > self.best:
                return f"{opening} It overfits: {rival} fits less closely, yet predicts better."
            return f"{opening} It underfits: {rival} beats it on both."
        if step == self.simplest:
            same = (
                "the best tree, and the simplest within one standard error"
                if step
                else "the best: no split helps"
            )
            other = f"the simplest tree within one standard error of {rival}"
            return f"{opening} This is {same if step == self.best else other}."
        simpler = f"{self._size(self.simplest)} would do about as well"
        if step == self.best:
            return f"{opening} This is the best tree, though {simpler}."
        return f"{opening} That is within one standard error of {rival}; {simpler}."

    def _size(self, step: int) -> str:
        return leaves_text(int(self.table["splits"].iloc[step]) + 1)
