"""A study of built-in data as the query of a link, and back. Only what differs from the defaults is written."""

import json
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

from explorer.data.generators import check_controls
from explorer.data.source import Source, example_source
from explorer.export.typed_json import from_json, to_json
from explorer.model.by_hand import HandSplit
from explorer.model.study import Choices, Study

State = TypeVar("State")

_MOST_SPLITS = 25  # a longer link would be cut short by mail programs and proxies


def _or_none(read: Callable[[str], Any]) -> Callable[[str], Any]:
    return lambda text: None if text == "none" else read(text)


def _weights(text: str) -> Any:
    pairs = (pair.rpartition(":") for pair in text.split(","))
    return text if text == "balanced" else tuple((label, float(weight)) for label, _, weight in pairs)


# In the order in which they apply: a choice may be possible only after an earlier one.
_READERS: dict[str, Callable[[str], Any]] = {
    "task": str,
    "features": lambda text: tuple(text.split(",")),
    "test_seed": int,
    "test_share": float,
    "use_test_file": {"true": True, "false": False}.__getitem__,
    "criterion": str,
    "cp": _or_none(float),
    "min_split": int,
    "min_leaf": _or_none(int),
    "max_depth": int,
    "max_leaves": _or_none(int),
    "max_surrogates": int,
    "class_weights": _or_none(_weights),
    "hand_splits": lambda text: from_json(json.loads(text), tuple[HandSplit, ...], "hand_splits"),
}


def query_of(study: Study) -> dict[str, str]:
    """Empty for the user's own data, and for built-in data that they have changed."""
    source, choices, example = study.source, study.choices, study.source.example
    if not example or not source.is_as_shipped or len(choices.hand_splits or ()) > _MOST_SPLITS:
        return {}
    query = {"data": source.key}
    query |= {name: str(value) for name, value in source.controls.items() if value != example.controls[name]}
    if choices.target != example.target:
        query["target"] = choices.target
    default = study.data_memory.get("default choices", lambda: Choices.default(source, choices.target))
    changed = (name for name in _READERS if getattr(choices, name) != getattr(default, name))
    return query | {name: _text(name, getattr(choices, name)) for name in changed}


def _text(name: str, value: Any) -> str:
    if name == "hand_splits":
        return json.dumps(to_json(value), separators=(",", ":"))
    if isinstance(value, tuple):
        return ",".join(part if isinstance(part, str) else f"{part[0]}:{part[1]}" for part in value)
    return str(value).lower()


def study_of(query: Mapping[str, str]) -> tuple[Study, list[str]]:
    """The study that a link describes, and the keys whose values were impossible and gave way to defaults."""
    refused = []

    def tried(key: str, before: State, change: Callable[[str], State]) -> State:
        try:
            return change(query[key]) if key in query else before
        except (ValueError, KeyError, RecursionError):  # an InputError is a ValueError
            refused.append(key)
            return before

    source = tried("data", example_source("iris"), example_source)
    for name in source.controls:
        source = tried(name, source, partial(_with_control, source, name))
    study = Study(source, Choices.default(source))
    study = tried("target", study, lambda target: Study(source, Choices.default(source, target)))
    for name in _READERS:
        study = tried(name, study, partial(_with_choice, study, name))
    return study, refused


def _with_control(source: Source, name: str, text: str) -> Source:
    controls = {**source.controls, name: type(source.controls[name])(text)}
    check_controls(controls)
    return example_source(source.key, **controls)


def _with_choice(study: Study, name: str, text: str) -> Study:
    choices = replace(study.choices, **{name: _READERS[name](text)})
    choices.check_ranges()
    return Study(study.source, choices, study)
