"""Data that many tests share."""

import json
from pathlib import Path

import numpy as np
import pandas as pd

ROOT = Path(__file__).parent.parent
REFERENCE = ROOT / "tests" / "reference"
RPART_FITS = json.loads((REFERENCE / "rpart.json").read_text())


def read_plain(path):
    """Read with pandas alone, so that engine tests do not lean on our own reader."""
    return pd.read_csv(path, keep_default_na=False, na_values=[""])


def dataset(name):
    return read_plain(ROOT / "datasets" / f"{name}.csv")


def random_table(seed, n_rows=60, n_classes=2, missing=0.15):
    """Numbers with ties, categories and blanks, loosely related to a target "y". 0 classes is regression."""
    rng = np.random.default_rng(seed)
    signal = rng.normal(size=n_rows)

    def noisy():
        return signal + rng.normal(size=n_rows)

    table = pd.DataFrame(
        {
            "smooth": noisy().round(2),
            "colour": np.array(list("dbeac"))[np.digitize(noisy(), [-1.2, -0.4, 0.4, 1.2])],
            "steps": noisy().round(),
            "flag": np.where(noisy() > 0, "yes", "no"),
        }
    )
    table = table.mask(rng.random(table.shape) < missing)
    ranks = noisy().argsort().argsort()
    table["y"] = [f"c{rank * n_classes // n_rows}" for rank in ranks] if n_classes else (2 * noisy()).round()
    return table
