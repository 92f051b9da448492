"""Between JSON and frozen values. A class's own annotations say what its JSON may hold."""

import math
from contextlib import suppress
from dataclasses import fields, is_dataclass
from types import UnionType
from typing import Any, get_args, get_origin, get_type_hints

from explorer.errors import InputError


def to_json(value: Any) -> Any:
    if is_dataclass(value):
        return {field.name: to_json(getattr(value, field.name)) for field in fields(value)}
    if isinstance(value, tuple):
        parts = list(map(to_json, value))
        return dict(zip(value._fields, parts, strict=True)) if hasattr(value, "_fields") else parts
    return value.item() if hasattr(value, "item") else value  # numpy's numbers


def from_json(content: Any, wanted: Any, name: str) -> Any:
    """`content` as a value of the type `wanted`, or an InputError that says which entry is wrong."""
    form, parts = get_origin(wanted), get_args(wanted)
    if form is UnionType:
        for part in parts[1:]:
            with suppress(InputError):
                return from_json(content, part, name)
        return from_json(content, parts[0], name)
    if form is tuple and isinstance(content, list):
        parts = parts[:1] * len(content) if parts[-1] is ... else parts
        if len(parts) == len(content):
            return tuple(from_json(item, part, name) for item, part in zip(content, parts, strict=True))
    elif wanted is float and type(content) in (int, float):
        with suppress(OverflowError):
            if math.isfinite(content):
                return float(content)
    elif type(content) is wanted:
        return content
    elif isinstance(content, dict) and (is_dataclass(wanted) or hasattr(wanted, "_fields")):
        return _record(content, wanted, name)
    raise InputError(f"The entry “{name}” cannot be {content!r:.60}.")


def _record(content: dict[str, Any], wanted: Any, name: str) -> Any:
    types = get_type_hints(wanted)
    if unknown := sorted(content.keys() - types.keys()):
        raise InputError(f"“{name}” has an unknown entry, “{unknown[0]:.60}”.")
    try:
        return wanted(**{key: from_json(item, types[key], key) for key, item in content.items()})
    except TypeError as error:
        absent = next(key for key in types if key not in content)
        raise InputError(f"“{name}” lacks the entry “{absent}”.") from error
