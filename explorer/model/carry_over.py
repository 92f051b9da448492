"""Keeping the user's choices when their table changes under them."""

from dataclasses import replace

from explorer.data.columns import Column, kind_of
from explorer.data.source import Source
from explorer.model.study import Choices


def carry_over(choices: Choices, old: Source, new: Source) -> Choices:
    """The choices made for `old`, as far as they make sense for `new`. The rest are made afresh."""
    if (old.options.names or new.options.names) and (
        names := new.original.reading.renamed_since(old.original.reading)
    ):
        choices, old = _renamed(choices, names), replace(old, table=old.table.rename(columns=names))
    if choices.target not in new.table:
        fresh = Choices.default(new)
        return choices.changed(
            target=fresh.target, task=fresh.task, features=fresh.features, class_weights=None
        )

    # A column that was left out as a code gets a fresh start once it is read as numbers.
    newcomers = {name for name in new.table if name not in choices.features and _is_new(name, old, new)}
    if newcomers:
        newcomers.intersection_update(Choices.default(new, choices.target).features)
    choices = replace(
        choices, features=tuple(filter(newcomers.union(choices.features).__contains__, new.table))
    )
    if _is_new(choices.target, old, new):
        task = Choices.default(new, choices.target).task
        if task != choices.task:
            choices = choices.changed(task=task, class_weights=None)
    if isinstance(choices.class_weights, tuple):
        classes = Column.of_levels(new.table[choices.target]).level_labels
        choices = replace(
            choices, class_weights=tuple(pair for pair in choices.class_weights if pair[0] in classes)
        )
    if choices.hand_splits:
        # A threshold means nothing to a category, nor a list of levels to a number.
        kept = (split for split in choices.hand_splits if split.feature in new.table)
        choices = replace(
            choices, hand_splits=tuple(split for split in kept if not _is_new(split.feature, old, new))
        )
    return choices


def _renamed(choices: Choices, names: dict[str, str]) -> Choices:
    def now(name: str) -> str:
        return names.get(name, name)

    splits = choices.hand_splits and tuple(s._replace(feature=now(s.feature)) for s in choices.hand_splits)
    return replace(
        choices, target=now(choices.target), features=tuple(map(now, choices.features)), hand_splits=splits
    )


def _is_new(name: str, old: Source, new: Source) -> bool:
    return name not in old.table or kind_of(old.table[name]) != kind_of(new.table[name])
