"""Timing R's rpart, which Debian packages as r-cran-rpart."""

import subprocess
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd

_SCRIPT = """
library(rpart)
rows <- as.data.frame(matrix(readBin("{path}", "double", {n_rows} * {n_columns}), {n_rows}))
names(rows)[{n_columns}] <- "y"
for (column in c({factors})) rows[[column]] <- factor(rows[[column]])
fit <- function() rpart(y ~ ., rows, method = "{method}", control = rpart.control({control}){parms})
cat(median(replicate({repeats}, system.time(fit())[["elapsed"]])))
"""


def rpart_seconds(
    table: pd.DataFrame, method: str, control: str, entropy: bool = False, repeats: int = 3
) -> float:
    """The time that R takes to fit the last column from a data frame that it has already loaded."""
    is_factor = [not pd.api.types.is_numeric_dtype(table[name]) for name in table]
    columns = [
        table[name].astype("category").cat.codes.replace(-1, np.nan) if factor else table[name]
        for name, factor in zip(table, is_factor, strict=True)
    ]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "rows"
        np.array(columns, np.float64).tofile(path)
        script = _SCRIPT.format(
            path=path.as_posix(),
            n_rows=len(table),
            n_columns=table.shape[1],
            factors=", ".join(map(str, np.flatnonzero(is_factor) + 1)),
            method=method,
            control=control,
            parms=', parms = list(split = "information")' * entropy,
            repeats=repeats,
        )
        return float(
            subprocess.run(
                ["Rscript", "-"], input=script, text=True, stdout=subprocess.PIPE, check=True
            ).stdout
        )
