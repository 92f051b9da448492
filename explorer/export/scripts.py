"""A short script that repeats a study's fit, and the training rows that it reads.

The rows are those that the app fitted: read, typed, edited and without any held out. So a script need
repeat none of that, and cannot get it wrong.
"""

import numpy as np
import pandas as pd

from explorer.export.questions import plain_value
from explorer.model.numbers import count_text, leaves_text
from explorer.model.study import Study

PARQUET_ROWS = "training_rows.parquet"


def training_rows(study: Study) -> pd.DataFrame:
    """The features, in the order that settles ties, and then the target."""
    dataset = study.dataset
    return dataset.table[[column.name for column in (*dataset.features, dataset.target)]]


def rows_as_parquet(study: Study) -> bytes:
    """Parquet keeps every digit, each column's type and the order of its levels."""
    return training_rows(study).to_parquet(index=False)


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
        opening(study),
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


def opening(study: Study) -> str:
    """A comment, in Python and in R."""
    rows, leaves = count_text(study.tree.root.rows, "row"), leaves_text(study.tree.n_leaves)
    return f"# Repeats a fit from Tree Explorer: {rows}, {leaves}."
