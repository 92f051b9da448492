"""A script that repeats a study's fit with R's rpart, or the reason why there is none."""

import re
from collections.abc import Iterable
from dataclasses import replace

import numpy as np
import pandas as pd
import pyarrow as pa

from explorer.cart.levels import MOST_LEVELS_TRIED_IN_FULL
from explorer.data.columns import Column
from explorer.export.scripts import opening, training_rows, why_not_explorer
from explorer.export.spreadsheets import defused, to_csv
from explorer.model.numbers import list_text
from explorer.model.study import Study

CSV_ROWS = "training_rows.csv"
_MOST_LEVELS_FOR_RPART = 25
_R_RESERVED = "if|else|repeat|while|function|for|in|next|break|TRUE|FALSE|NULL|Inf|NaN|NA|NA_[a-z]+_"
_R_UNICODE = 'if (!l10n_info()$`UTF-8`) invisible(Sys.setlocale("LC_CTYPE", "C.UTF-8"))'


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
    if names := _with_more_levels_than(MOST_LEVELS_TRIED_IN_FULL, study):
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
        opening(study),
        "library(rpart)",
        "",
        f'rows <- read.csv("{CSV_ROWS}", header = FALSE, skip = {_header_lines(columns)}, na.strings = "",',
        '                 colClasses = "character", encoding = "UTF-8", blank.lines.skip = FALSE)',
        f"names(rows) <- {_r_vector(names)}",
    ]
    # Levels in plain sorted order need not be listed. The target's are, since the weights follow them.
    plain = [place for place, column in enumerate(tree.features, 1) if _sorts_plainly(column)]
    if plain:
        lines.append(f"for (k in c({', '.join(map(str, plain))}))")
        lines.append('  rows[[k]] <- factor(rows[[k]], sort(unique(rows[[k]]), method = "radix"))')
    for place, (column, name) in enumerate(zip(columns, names, strict=True), 1):
        cells = f"rows${_r_symbol(name)}"
        if column.has_levels and place not in plain:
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


def _stored(column: Column) -> list[str]:
    """The levels as R finds them in the CSV file. It reads any line break inside a cell as \\n."""
    texts = defused(pa.array(column.level_labels, pa.string())).to_pylist()
    return [re.sub(r"\r\n?", "\n", text) for text in texts]


def _sorts_plainly(column: Column) -> bool:
    return column.kind == "category" and list(column.level_labels) == sorted(_stored(column))


def _r_factor(column: Column, cells: str) -> str:
    labels, stored = list(column.level_labels), _stored(column)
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
