"""Row influence for a page, which cannot always wait for every row: the likeliest rows are examined first."""

from itertools import islice

import numpy as np

from explorer.analysis.batches import Progress
from explorer.analysis.stability.deletion import rows_text, sample_without
from explorer.analysis.stability.influence import Influence
from explorer.cart.prune import splits_by_gain
from explorer.cart.records import Floats, Ints
from explorer.data.dataset import Dataset
from explorer.model.node import Node
from explorer.model.numbers import count_text, number_text, percent_text
from explorer.model.tree import Tree

# Rough costs on one core. They decide only how many rows are examined, which is thus the same on any computer.
_SECONDS_PER_ROW, _SECONDS_PER_CELL = 8e-5, 5e-9
_GLANCE, _SAMPLE = 0.15, 5.0  # seconds
_FEWEST_ROWS, _MOST_SPLITS_WATCHED = 2, 16


class Survey(Influence):
    """How far each row's deletion, on top of those already `deleted`, takes the tree from `tree`."""

    def __init__(self, tree: Tree, dataset: Dataset, deleted: tuple[int, ...] = ()) -> None:
        super().__init__(tree, sample_without(dataset, deleted))
        self.dataset, self.queue = dataset, self._suspects_first()
        seconds_per_row = _SECONDS_PER_ROW + _SECONDS_PER_CELL * dataset.sample.values.size
        self.n_at_a_glance = max(_FEWEST_ROWS, int(_GLANCE / seconds_per_row))
        self.n_in_sample = max(_FEWEST_ROWS, int(_SAMPLE / seconds_per_row))

    @property
    def n_examined(self) -> int:
        return int(self.is_examined.sum())

    @property
    def n_waiting(self) -> int:
        return len(self.queue) - self.n_examined

    def top_row(self, among_first: int, progress: Progress | None = None) -> int:
        """The place of the row that matters most, after examining at least that many."""
        self.examine(self.queue[:among_first], progress)
        return int(self.ranking().index[0])

    @property
    def sentence(self) -> str:
        ranking, dataset = self.ranking(), self.dataset
        n_splitting, top = int((ranking["splits_changed"] > 0).sum()), ranking.iloc[0]
        rows = f"the {count_text(len(ranking), 'row')}{' examined' * bool(self.n_waiting)}"
        opening = (
            f"Of {rows}, {n_splitting:,} {'changes' if n_splitting == 1 else 'change'} a split when deleted alone."
            if n_splitting
            else f"None of {rows} changes a split when deleted alone."
        )
        if not (change := top["prediction_change"]):
            return f"{opening} None changes a prediction."
        if self.tree.is_classifier:
            n_changed = round(change * len(dataset.sample.y))
            effect = f"changes {count_text(n_changed, 'prediction')} ({percent_text(change)})"
        else:
            effect = f"moves the predictions by {number_text(change, 3)} on average"
        row = rows_text(dataset, ranking.index[:1])
        if n_tied := int(np.isclose(ranking["prediction_change"], change, rtol=1e-9, atol=0).sum()) - 1:
            return f"{opening} Deleting {row} {effect}, tied for the most with {count_text(n_tied, 'other row')}."
        return f"{opening} Deleting {row} matters most: it {effect}."

    @property
    def sample_text(self) -> str:
        if not self.n_waiting:
            return ""
        return (
            f"Examined so far: {self.n_examined:,} of {len(self.queue):,} rows. They are the rows beside a "
            "threshold, then by turns the worst predicted and a random one. Each one's effect is exact."
        )

    def _suspects_first(self) -> Ints:
        leaves = self.tree.structure.leaves_of(self.sample.values)
        shuffled = np.random.default_rng(0).permutation(len(leaves))
        worst = shuffled[np.argsort(-self._surprise(leaves)[shuffled], kind="stable")]
        beside = self._beside_thresholds(leaves)
        # The worst predicted row leads, so that even the briefest glance sees both kinds.
        queue = np.concatenate([worst[:1], beside, np.column_stack([worst, shuffled]).ravel()])
        queue = queue[np.sort(np.unique(queue, return_index=True)[1])]
        return queue[self.refits.is_used[queue]]

    def _surprise(self, leaves: Ints) -> Floats:
        y = self.sample.y
        if self.tree.is_classifier:
            return 1 - self.tree.probabilities[leaves, y.astype(np.int64)]
        return np.abs(y - self.refits.reference.predictions)

    def _beside_thresholds(self, leaves: Ints) -> Ints:
        """A threshold lies midway between two values, so it moves if the only row with one of them goes."""
        found: list[int] = []
        for place in islice(splits_by_gain(self.tree.structure), _MOST_SPLITS_WATCHED):
            node = Node(self.tree, place)
            split = node.rules[0]
            for value in () if split["n_levels"] else (split["below"], split["above"]):
                rows = np.flatnonzero(self.sample.values[split["feature"]] == value)
                own = rows[node.holds(leaves[rows])]
                found += own.tolist() if len(own) == 1 else []
        return np.array(found, np.int64)
