"""Short scripts that repeat a study's fit, and the training rows that they read.

The rows are those that the app fitted: read, typed, edited and without any held out. So the scripts need
repeat none of that, and cannot get it wrong.
"""

import re
from collections.abc import Iterable
from dataclasses import replace

import numpy as np
import pandas as pd
import pyarrow as pa

from explorer.data.columns import Column
from explorer.export.questions import plain_value
from explorer.export.spreadsheets import defused, to_csv
from explorer.model.numbers import count_text, list_text
from explorer.model.study import Study

PARQUET_ROWS, CSV_ROWS = "training_rows.parquet", "training_rows.csv"
_MOST_LEVELS_FOR_RPART = 25
_R_RESERVED = "if|else|repeat|while|function|for|in|next|break|TRUE|FALSE|NULL|Inf|NaN|NA|NA_[a-z]+_"
_R_UNICODE = 'if (!l10n_info()$`UTF-8`) invisible(Sys.setlocale("LC_CTYPE", "C.UTF-8"))'


def training_rows(study: Study) -> pd.DataFrame:
    """The features, in the order that settles ties, and then the target."""
    dataset = study.dataset
    return dataset.table[[column.name for column in (*dataset.features, dataset.target)]]


def rows_as_parquet(study: Study) -> bytes:
    """Parquet keeps every digit, each column's type and the order of its levels."""
    return training_rows(study).to_parquet(index=False)


def rows_as_csv(study: Study) -> bytes:
    """Levels as the app labels them, and dates in one format."""
    dataset = study.dataset
    columns = {}
    for column, (name, cells) in zip(
        (*dataset.features, dataset.target), training_rows(study).items(), strict=True
    ):
        values = column.encode(cells)
        if column.has_levels:
            codes = np.nan_to_num(values, nan=-1).astype(int)
            columns[name] = pd.Categorical.from_codes(codes, column.level_labels)
        elif column.kind == "date":
            columns[name] = cells.dt.strftime("%Y-%m-%d %H:%M:%S.%f").str.removesuffix(".000000").array
        else:
            columns[name] = values
    return to_csv(pd.DataFrame(columns))


def why_not_explorer(study: Study) -> str | None:
    if study.tree.by_hand:
        return (
            "You chose this tree's splits yourself, so no fit repeats it. The SQL and the Python function do."
        )
    return None


def explorer_script(study: Study) -> str:
    tree, settings = study.tree, study.settings
    arguments = {
        "target": tree.target.name,
        "task": study.choices.task,
        **({"criterion": settings.criterion} if tree.is_classifier else {}),
        "cp": None if settings.cp is None else float(settings.cp),
        "min_split": settings.min_split,
        "min_leaf": settings.leaf_rows,
        "max_depth": settings.max_depth,
        "max_leaves": settings.max_leaves,
        "max_surrogates": settings.max_surrogates,
    }
    if settings.class_weights:
        # A class may have no rows left once some are held out.
        present = np.flatnonzero(tree.root.class_counts)
        weights = {plain_value(tree.target.levels[code]): settings.class_weights[code] for code in present}
        arguments["class_weights"] = weights
    lines = [
        f"# Repeats a fit from Tree Explorer: {_size(study)}.",
        "import pandas as pd",
        "",
        "import explorer",
        "",
        f"rows = pd.read_parquet({PARQUET_ROWS!r})",
        "tree = explorer.fit(",
        "    rows,",
        "    features=list(rows.columns[:-1]),",
        *(f"    {name}={value!r}," for name, value in arguments.items()),
        ")",
        "print(tree)",
    ]
    return "\n".join(lines) + "\n"


def why_not_rpart(study: Study) -> str | None:
    if reason := why_not_explorer(study):
        return reason
    if (limit := study.settings.max_leaves) and study.tree_with(
        replace(study.settings, max_leaves=None)
    ).n_leaves > limit:
        return (
            f"rpart has no limit on leaves, and this tree was stopped at {limit:,}. "
            "Remove that limit, and raise cp to get a tree as small."
        )
    if names := _with_more_levels_than(_MOST_LEVELS_FOR_RPART, study):
        return (
            f"With three or more classes rpart tries every subset of a feature's levels, and for {names} "
            f"(over {_MOST_LEVELS_FOR_RPART} levels) it would not finish. Group the levels, or leave the feature out."
        )
    return None


def where_rpart_may_differ(study: Study) -> str:
    reasons = ["it settles exact ties by rounding noise"]
    if study.settings.cp is not None:
        reasons.append("its pruning is approximate")
    if study.dataset.sample.has_missing.any():
        reasons.append("it sends on a few rows with missing values differently")
    if names := _with_more_levels_than(12, study):
        reasons.append(f"it tries every subset of the levels of {names}")
    return f"rpart usually gives this very tree. It can differ in a few nodes, because {list_text(reasons)}."


def _with_more_levels_than(most: int, study: Study) -> str:
    """The features whose subsets rpart would search one by one."""
    tree = study.tree
    many = [
        column.label for column in tree.features if column.kind == "category" and len(column.levels) > most
    ]
    return list_text(many, most=3) if len(tree.target.levels) > 2 else ""


def r_script(study: Study) -> str:
    tree, settings = study.tree, study.settings
    columns = (*tree.features, tree.target)
    names = _r_names(columns)
    lines = [
        f"# Repeats a fit from Tree Explorer: {_size(study)}.",
        "library(rpart)",
        "",
        f'rows <- read.csv("{CSV_ROWS}", header = FALSE, skip = {_header_lines(columns)}, na.strings = "",',
        '                 colClasses = "character", encoding = "UTF-8", blank.lines.skip = FALSE)',
        f"names(rows) <- {_r_vector(names)}",
    ]
    for column, name in zip(columns, names, strict=True):
        cells = f"rows${_r_symbol(name)}"
        if column.has_levels:
            lines.append(f"{cells} <- {_r_factor(column, cells)}")
        elif column.kind == "date":
            lines.append(f'{cells} <- as.numeric(as.POSIXct({cells}, tz = "UTC"))  # seconds since 1970')
    lines += ["rows[] <- lapply(rows, function(x) if (is.character(x)) as.numeric(x) else x)", ""]

    target = _r_symbol(names[-1])
    arguments = [f'{target} ~ ., data = rows, method = "{"class" if tree.is_classifier else "anova"}"']
    if tree.is_classifier and settings.criterion == "entropy":
        arguments.append('parms = list(split = "information")')
    if settings.class_weights:
        arguments.append(f"weights = c({', '.join(map(repr, settings.class_weights))})[{target}]")
    # rpart has no depth 0, and is told not to prune by a cp below 0.
    min_split = settings.min_split if settings.max_depth else tree.root.rows + 1
    arguments += [
        "na.action = na.pass",
        f"control = rpart.control(cp = {-1 if settings.cp is None else float(settings.cp)}, "
        f"minsplit = {min_split}, minbucket = {settings.leaf_rows},\n"
        f"{' ' * 26}maxdepth = {settings.max_depth or 1}, maxsurrogate = {settings.max_surrogates})",
    ]
    lines += ["tree <- rpart(\n  " + ",\n  ".join(arguments) + "\n)", "print(tree)"]
    if not all(map(str.isascii, lines)):
        lines.insert(2, _R_UNICODE)
    return "\n".join(lines) + "\n"


def _size(study: Study) -> str:
    tree = study.tree
    return f"{count_text(tree.root.rows, 'row')}, {count_text(tree.n_leaves, 'leaf', 'leaves')}"


def _header_lines(columns: Iterable[Column]) -> int:
    return len(",".join(column.label for column in columns).encode().splitlines()) or 1


def _r_names(columns: Iterable[Column]) -> list[str]:
    """As typed, except for the characters and names that an R formula cannot hold."""
    names: list[str] = []
    for column in columns:
        name = "".join(c if c.isprintable() and c not in "`\\" else "_" for c in column.label)[:200]
        name = name if name.strip(".0123456789") and not name.startswith("(") else f"x{name}"
        while name in names:
            name += "_"
        names.append(name)
    return names


def _r_symbol(name: str) -> str:
    is_plain = re.fullmatch(r"[A-Za-z][A-Za-z0-9_.]*", name) and not re.fullmatch(_R_RESERVED, name)
    return name if is_plain else f"`{name}`"


def _r_factor(column: Column, cells: str) -> str:
    labels = list(column.level_labels)
    # R reads any line break inside a cell as \n.
    stored = [
        text.replace("\r\n", "\n").replace("\r", "\n") for text in defused(pa.array(labels)).to_pylist()
    ]
    relabel = f", labels = {_r_vector(labels)}" if stored != labels else ""
    return f"{'ordered' if column.kind == 'ordered' else 'factor'}({cells}, {_r_vector(stored)}{relabel})"


def _r_vector(texts: Iterable[str]) -> str:
    """Over several lines if it is long, since R's console cuts a line at 4,096 bytes."""
    lines = [""]
    for text in map(_r_text, texts):
        if lines[-1] and len(lines[-1] + text) > 85:
            lines.append("")
        lines[-1] += f"{text}, "
    return "c(" + "\n  ".join(line.rstrip() for line in lines).removesuffix(",") + ")"


def _r_text(text: str) -> str:
    escaped = (f"\\{c}" if c in '"\\' else c if c.isprintable() else f"\\U{ord(c):08x}" for c in text)
    return f'"{"".join(escaped)}"'
