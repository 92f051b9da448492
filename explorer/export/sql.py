"""The tree as one SQL query."""

from collections.abc import Iterator, Sequence

from explorer.data.columns import Column
from explorer.errors import InputError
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

_OPENING = """\
-- A decision tree from Tree Explorer, for SQLite and DuckDB.
-- At each node the first test whose value is known decides: the split, then its surrogates, then the majority.
-- NULL, infinity and levels that the node never saw are not known. Dates are in ISO order, as in 2025-04-30.
"""
_TRUTHS = {"true": "'true', '1', '1.0'", "false": "'false', '0', '0.0'"}


def to_sql(tree: Tree, table_name: str | Sequence[str] = "data") -> str:
    """One SELECT that gives every row of the table with a column "prediction" added.

    table_name: taken as typed, dots and all. For a table in a schema, give ("schema", "table").
    """
    return "\n".join(sql_lines(tree, [table_name] if isinstance(table_name, str) else table_name)) + "\n"


def sql_lines(tree: Tree, table: Sequence[str]) -> Iterator[str]:
    """Written only as they are read, so that the top of a huge tree shows at once."""
    yield from _OPENING.splitlines()
    yield f"SELECT {_kept_columns(tree)},"
    yield from _branch(tree.root, Layout(tree), "  ")
    yield "  AS prediction"
    yield f"FROM {'.'.join(map(_name, table))} AS t;"


def _kept_columns(tree: Tree) -> str:
    used = [feature.label for feature in features_in_use(tree)]
    seen: dict[bytes, str] = {}
    for name in used:
        if (twin := seen.setdefault(name.encode().lower(), name)) != name:
            raise InputError(f"SQL cannot tell the columns “{twin}” and “{name}” apart. Rename one of them.")
    if all(column.label.lower() != "prediction" for column in (*tree.features, tree.target)):
        return "t.*"
    # The table has a "prediction" of its own, and SQL has no common way to say "all columns but one".
    kept = (_cell(name) + ' AS "prediction (given)"' * (name.lower() == "prediction") for name in used)
    return ", ".join(kept) or "ROW_NUMBER() OVER () AS row_number"


def _branch(node: Node, layout: Layout, indent: str) -> Iterator[str]:
    if node.is_leaf:
        yield indent + _literal(leaf_value(node))
        return
    yield indent + "CASE"
    for step in layout.chain(node):
        if isinstance(step, Node):
            yield f"{indent}  ELSE {_leaf(step)}"
            continue
        yield from _question(step, indent + "  ")
        if step.if_yes.is_leaf:
            yield f"{indent}  END THEN {_leaf(step.if_yes)}"
        else:
            yield f"{indent}  END THEN"
            yield from _branch(step.if_yes, layout, indent + "    ")
    yield indent + "END"


def _leaf(leaf: Node) -> str:
    return f"{_literal(leaf_value(leaf))}  -- leaf {leaf.number}"


def _question(question: Question, indent: str) -> Iterator[str]:
    yield f"{indent}WHEN CASE  -- node {question.node.number}"
    for test in question.tests:
        known, answer = _test(test)
        yield f"{indent}  WHEN {known}"
        yield f"{indent}    THEN {answer}"
    # In SQLite, TRUE would mean the column "true" if the table had one.
    yield f"{indent}  ELSE {'1 = 1' if question.majority else '1 = 0'}"


def _test(test: Test) -> tuple[str, str]:
    """Whether the test can answer, and its answer."""
    cell, sign = _cell(test.feature.label), "<" if test.yes_below else ">="
    if test.feature.has_levels:
        return _among(test.feature, sorted(test.yes + test.no)), _among(test.feature, test.yes)
    if test.feature.kind == "date":
        # As text, which is how SQLite keeps dates.
        text = f"REPLACE(CAST({cell} AS VARCHAR), 'T', ' ')"
        return f"{text} LIKE '____-__-__%'", f"{text} {sign} '{moment_text(first_moment(test.threshold))}'"
    # The casts make SQLite compare numbers even in a table imported from CSV, where every column is text.
    known = f"{cell} BETWEEN CAST(-1e308 AS DOUBLE) AND CAST(1e308 AS DOUBLE)"
    return known, f"CAST({cell} AS DOUBLE) {sign} {_threshold(test.threshold)}"


def _among(feature: Column, codes: Sequence[int]) -> str:
    cell, labels = _cell(feature.label), [label.lower() for label in feature.level_labels]
    if sorted(labels) == ["false", "true"]:
        # A database may hold these as booleans, as 1 and 0, or as words.
        return f"LOWER(CAST({cell} AS VARCHAR)) IN ({', '.join(_TRUTHS[labels[code]] for code in codes)})"
    if all(type(plain_value(level)) in (int, float) for level in feature.levels):
        return f"{cell} IN ({', '.join(_literal(plain_value(feature.levels[code])) for code in codes)})"
    return f"{cell} IN ({', '.join(_literal(feature.level_labels[code]) for code in codes)})"


def _threshold(value: float) -> str:
    return repr(value) if _is_short(value) else f"{value:.16e}"


def _is_short(value: float) -> bool:
    """Both databases can misread a longer number by its last bit, unless it has 17 digits and an exponent."""
    return abs(value) < 1e10 and round(value, 4) == value


def _literal(value: str | int | float | bool) -> str:
    if isinstance(value, str):
        return _quoted(value, "'")
    if isinstance(value, bool):
        return "(1 = 1)" if value else "(1 = 0)"
    if isinstance(value, float) and _is_short(value):
        return f"{value!r}e0"  # without an exponent, DuckDB would return a DECIMAL
    return _threshold(value) if isinstance(value, float) else str(value)


def _cell(name: str) -> str:
    # Without "t.", SQLite would take the name of a column that is not there for a piece of text.
    return f"t.{_name(name)}"


def _name(name: str) -> str:
    if not name:
        raise InputError("SQL needs a name for the table and for each column, and one is empty. Name it.")
    return _quoted(name, '"')


def _quoted(text: str, mark: str) -> str:
    if "\0" in text:
        raise InputError(f"SQL cannot hold the zero byte in {text!r}. Remove it from the data.")
    return mark + text.replace(mark, mark * 2) + mark
