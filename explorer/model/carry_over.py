"""Keeping the user's choices when their table changes under them."""

from dataclasses import replace

from explorer.data.columns import Column, kind_of
from explorer.data.source import Source
from explorer.model.study import Choices


def carry_over(choices: Choices, old: Source, new: Source) -> Choices:
    """The choices made for `old`, as far as they make sense for `new`. The rest are made afresh."""
    if choices.target not in new.table:
        fresh = Choices.default(new)
        return choices.changed(
            target=fresh.target, task=fresh.task, features=fresh.features, class_weights=None
        )

    target = new.table[choices.target]
    if list(new.table) != list(old.table):
        added = set(Choices.default(new, choices.target).features).difference(old.table)
        choices = replace(
            choices, features=tuple(filter(added.union(choices.features).__contains__, new.table))
        )
    if kind_of(target) != kind_of(old.table[choices.target]):
        task = Choices.default(new, choices.target).task
        if task != choices.task:
            choices = choices.changed(task=task, class_weights=None)
    if isinstance(choices.class_weights, tuple):
        classes = Column.of_levels(target).level_labels
        choices = replace(
            choices, class_weights=tuple(pair for pair in choices.class_weights if pair[0] in classes)
        )
    if choices.hand_splits:
        # A threshold means nothing to a category, nor a list of levels to a number.
        asked = {split.feature for split in choices.hand_splits}.intersection(old.table, new.table)
        alike = {name for name in asked if kind_of(old.table[name]) == kind_of(new.table[name])}
        choices = replace(
            choices, hand_splits=tuple(split for split in choices.hand_splits if split.feature in alike)
        )
    return choices
