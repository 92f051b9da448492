"""The steps of building a tree by hand. Each gives a new set of splits, and changes nothing."""

import math
from dataclasses import replace

from explorer.analysis.scoring.held_out import held_out
from explorer.analysis.scoring.scores import Measure, training_error
from explorer.analysis.search import NodeSearch
from explorer.cart.given import NO, YES
from explorer.cart.grow import grow
from explorer.cart.prune import cut_back
from explorer.cart.records import LEFT
from explorer.cart.settings import DEEPEST, Settings
from explorer.errors import InputError
from explorer.model.by_hand import HandSplit, build
from explorer.model.node import Node
from explorer.model.numbers import count_text
from explorer.model.study import Study
from explorer.model.tree import Tree

Splits = tuple[HandSplit, ...]

MOST_LEAVES = 200


class Draft:
    def __init__(self, study: Study, splits: Splits) -> None:
        self.study = study
        self.tree, self.paths = build(study.dataset, study.settings, splits)
        asked = {path for number, path in self.paths.items() if not self.tree[number].is_leaf}
        self.splits = tuple(split for split in splits if split.path in asked)

    def number_at(self, path: str) -> int | None:
        return next((number for number, own in self.paths.items() if own == path), None)

    def search(self, leaf: Node) -> NodeSearch:
        """CART's search there. In a node too small for the limit on rows per leaf, that limit is lifted."""
        search = NodeSearch(self.study.dataset, leaf)
        if search.candidates():
            return search
        loose = replace(self.tree, settings=replace(self.tree.settings, min_leaf=1))
        return NodeSearch(self.study.dataset, loose[leaf.number])

    def split(self, leaf: Node, feature: int, chosen: float | tuple[int, ...]) -> Splits:
        """`chosen` is a threshold, or the codes of one side's levels."""
        self._check_room(leaf)
        path, column = self.paths[leaf.number], self.tree.features[feature]
        if isinstance(chosen, tuple):
            split = HandSplit(path, column.label, None, tuple(column.level_labels[code] for code in chosen))
        else:
            split = HandSplit(path, column.label, float(chosen))
        if Draft(self.study, (*self.splits, split)).tree.n_leaves == self.tree.n_leaves:
            raise InputError(
                f"That split leaves one side empty. Choose one that parts the rows by {column.label}."
            )
        return (*self.splits, split)

    def prune(self, node: Node) -> Splits:
        return tuple(split for split in self.splits if not split.path.startswith(self.paths[node.number]))

    def cart_step(self, leaf: Node) -> Splits:
        """With the best split of the leaf."""
        search = self.search(leaf)
        settings = replace(search.node.tree.settings, min_split=2, min_leaf=search.problem.min_leaf)
        return self._grown(search, replace(settings, max_depth=min(leaf.depth + 1, DEEPEST)))

    def cart_finish(self, leaf: Node) -> Splits:
        """With the branch that CART would grow and prune there, under the study's settings."""
        settings, root = self.study.settings, self.tree.root
        cp = settings.cp * root.risk / leaf.risk if settings.cp and leaf.risk else settings.cp
        most = min(settings.max_leaves or MOST_LEAVES, MOST_LEAVES) - self.tree.n_leaves + 1
        return self._grown(
            NodeSearch(self.study.dataset, leaf), replace(settings, cp=cp, max_leaves=max(most, 1))
        )

    def _grown(self, search: NodeSearch, settings: Settings) -> Splits:
        self._check_room(search.node)
        number = search.node.number
        branch = cut_back(grow(search.sample, settings, root_number=number), settings)
        return (*self.splits, *_splits_under(replace(self.tree, structure=branch).root, self.paths[number]))

    def _check_room(self, leaf: Node) -> None:
        if self.tree.n_leaves >= MOST_LEAVES or leaf.depth >= DEEPEST:
            raise InputError(
                f"A tree built by hand has at most {MOST_LEAVES} leaves and depth {DEEPEST}. Prune a node first."
            )

    def rival(self) -> Tree:
        """CART's tree of as many leaves. The limits on rows are lifted if it cannot otherwise grow so large."""
        # Stopping at a size can give another tree than pruning to it, and CART must not lose to itself.
        if (pruned := self.study.tree_with(self.study.settings)).n_leaves == self.tree.n_leaves:
            return pruned
        settings = replace(self.study.settings, cp=None, max_depth=DEEPEST, max_leaves=self.tree.n_leaves)
        tree = self.study.tree_with(settings)
        if tree.n_leaves == self.tree.n_leaves:
            return tree
        return self.study.tree_with(replace(settings, min_split=2, min_leaf=1))


def _splits_under(node: Node, path: str) -> list[HandSplit]:
    if node.is_leaf:
        return []
    rule, (left, right) = node.rules[0], node.children
    if rule["n_levels"]:
        split = HandSplit(path, node.feature.label, None, tuple(node.condition_for(LEFT).level_labels))
    else:
        split = HandSplit(path, node.feature.label, float(rule["threshold"]))
    yes, no = (left, right) if rule["n_levels"] or rule["less_side"] == LEFT else (right, left)
    return [split, *_splits_under(yes, path + YES), *_splits_under(no, path + NO)]


def contest_sentence(study: Study, mine: Tree, rival: Tree) -> str:
    """Which tree does better: on held-out rows if there are any."""
    measure, held = Measure.of(study), held_out(study)
    errors = [held.predictions(tree).error if held else training_error(tree) for tree in (mine, rival)]
    yours, carts = map(measure.text, errors)
    rows = f"the {count_text(len(held.y), 'row')} that neither tree saw" if held else "the training rows"
    if yours == carts:
        return f"On {rows}, it is a draw: each has {measure.name} {yours}."
    winner = "yours" if errors[0] < errors[1] else "CART's"
    text = f"On {rows}, {winner} does better: {measure.name} {yours} for yours, and {carts} for CART's."
    if held:
        differences = held.predictions(mine).errors - held.predictions(rival).errors
        if abs(differences.mean()) <= 2 * differences.std() / math.sqrt(len(differences)):
            text += " A gap of that size could be luck."
    return text
