"""The tree as a Python function that needs nothing installed."""

from collections.abc import Iterable, Iterator

from explorer.data.columns import Column
from explorer.export.questions import (
    Layout,
    Question,
    Test,
    features_in_use,
    first_moment,
    leaf_value,
    moment_text,
    plain_value,
)
from explorer.model.node import Node
from explorer.model.tree import Tree

_OPENING = '''\
def predict(row):
    """A decision tree from Tree Explorer. `row` is a dict; None, NaN or an absent key is missing."""'''

# The output holds only those of these that it calls.
_HELPERS = {
    "first": '''
def first(*answers):
    """The first answer that is known: the split's, then its surrogates', then the majority's."""
    return next(answer for answer in answers if answer is not None)
''',
    "compare": """
def below(value, threshold):
    return None if value is None else value < threshold


def at_least(value, threshold):
    return None if value is None else value >= threshold
""",
    "level": '''
def among(value, yes, no):
    return True if value in yes else False if value in no else None


def level(value, levels):
    """The level that a value stands for, so that "3" finds 3. None if there is none."""

    def text(cell):
        ending = ".0" if isinstance(cell, float) else " 00:00:00"
        return cell if isinstance(cell, str) else str(cell).removesuffix(ending)

    if is_missing(value):
        return None
    return value if value in levels else next((known for known in levels if text(known) == text(value)), None)
''',
    "number": """
def number(value):
    return None if is_missing(value) or abs(float(value)) == float("inf") else float(value)
""",
    "date": '''
def date(value):
    """A date, a datetime or text such as "2025-04-30", as text that sorts by time."""
    from datetime import datetime, timezone

    if is_missing(value):
        return None
    moment = datetime.fromisoformat(str(value))
    if moment.tzinfo and isinstance(value, str):
        moment = moment.astimezone(timezone.utc)
    return moment.replace(tzinfo=None).isoformat(" ")
''',
    "is_missing": """
def is_missing(value):
    return value is None or (not isinstance(value, str) and str(value).lower() in ("nan", "nat", "<na>"))
""",
}


def to_python(tree: Tree) -> str:
    """Source that defines predict(row: dict), and imports nothing beyond the standard library."""
    return "\n".join(python_lines(tree)) + "\n"


def python_lines(tree: Tree) -> Iterator[str]:
    """Written only as they are read, so that the top of a huge tree shows at once."""
    features = features_in_use(tree)
    needed = {_reader(feature) for feature in features}
    yield from _OPENING.splitlines()
    if features:
        yield from ["    x = {", *(f"        {_reading(feature)}," for feature in features), "    }"]
        needed |= {"first", "is_missing", *(["compare"] if needed - {"level"} else [])}
    yield from _branch(tree.root, Layout(tree), "    ")
    for name, code in _HELPERS.items():
        if name in needed:
            yield from ["", *code.splitlines()]


def _reader(feature: Column) -> str:
    return "level" if feature.has_levels else feature.kind


def _reading(feature: Column) -> str:
    name = repr(plain_value(feature.name))
    levels = f", {_levels(feature, range(len(feature.levels)))}" if feature.has_levels else ""
    return f"{name}: {_reader(feature)}(row.get({name}){levels})"


def _levels(feature: Column, codes: Iterable[int]) -> str:
    return "{" + ", ".join(repr(plain_value(feature.levels[code])) for code in codes) + "}"


def _branch(node: Node, layout: Layout, indent: str) -> Iterator[str]:
    for step in layout.chain(node):
        if isinstance(step, Node):
            yield f"{indent}return {leaf_value(step)!r}  # leaf {step.number}"
        else:
            yield from _question(step, indent)
            yield from _branch(step.if_yes, layout, indent + "    ")


def _question(question: Question, indent: str) -> Iterator[str]:
    yield f"{indent}if first(  # node {question.node.number}"
    for rank, test in enumerate(question.tests):
        yield f"{indent}    {_test(test)},{'  # surrogate' if rank else ''}"
    yield f"{indent}    {question.majority},  # majority"
    yield f"{indent}):"


def _test(test: Test) -> str:
    value = f"x[{plain_value(test.feature.name)!r}]"
    if test.feature.has_levels:
        return f"among({value}, yes={_levels(test.feature, test.yes)}, no={_levels(test.feature, test.no)})"
    threshold = moment_text(first_moment(test.threshold)) if test.feature.kind == "date" else test.threshold
    return f"{'below' if test.yes_below else 'at_least'}({value}, {threshold!r})"
