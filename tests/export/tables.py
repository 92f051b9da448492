"""Tables with every kind of column, and new rows that try a tree's corners."""

import numpy as np
import pandas as pd

import explorer

NAMES = [
    *("R&D", 'size 6"', "a_b*c", "$5 to $9", "温度", "![x](y)", "it's", "two\nlines", "-- no", "/* or */"),
    *(
        "back\\slash\\",
        "`tick`",
        '"""',
        "=1+1",
        "true",
        "t",
        "x",
        "{0} %s",
        "# hash",
        "select",
        "if",
        "a;b,c",
    ),
]
LEVELS = [
    "<5",
    ">=5",
    "O'Neil",
    'say "hi"',
    "a\nb",
    "--",
    "\\",
    "=A1",
    "NA",
    "None",
    "温",
    "'); DROP TABLE data;",
]


def mixed_table(seed, n_rows=150, n_classes=3, missing=0.15):
    """Awkwardly named features of every kind, and last the target. 0 classes is regression."""
    rng = np.random.default_rng(seed)
    signal = rng.normal(size=n_rows)

    def noisy():
        return signal + rng.normal(size=n_rows)

    def among(levels):
        return np.array(levels, object)[noisy().argsort().argsort() * len(levels) // n_rows]

    grades = ["low", "mid", "high", "top"]
    start = pd.Timestamp("2024-01-01")
    table = pd.DataFrame(
        {
            0: noisy() * 10.0 ** rng.integers(-9, 9),
            1: noisy().round(1),
            2: pd.array(noisy().round(), "Int64"),
            3: pd.array(among(rng.permutation(LEVELS)[:7].tolist()), "str"),
            4: pd.Categorical(among(grades), grades, ordered=True),
            5: pd.array(noisy() > 0, "boolean"),
            6: start + pd.to_timedelta((noisy() * 20).round(), "D"),
            7: start + pd.to_timedelta((noisy() * 1e5).round(), "ms"),
            8: pd.Categorical(among([30, 10, 20])),
        }
    )
    table = table.mask(rng.random(table.shape) < missing)
    table[9] = pd.array(among(rng.permutation(LEVELS)[:n_classes].tolist()), "str") if n_classes else noisy()
    return table.set_axis(rng.permutation(NAMES)[:10].tolist(), axis=1)


def fit_all(table, **settings):
    *features, target = table.columns
    return explorer.fit(table, target, features, **{"cp": None, "min_split": 4, **settings})


def hard_rows(tree, table, seed, n_rows=400):
    """Rows with blanks, infinities, unknown levels, and values on and beside the tree's thresholds."""
    rng = np.random.default_rng(seed)
    rules = tree.structure.rules_in_use()[2]
    columns = {}
    for place, feature in enumerate(tree.features):
        cells = table[feature.name].sample(n_rows, replace=True, random_state=rng).reset_index(drop=True)
        thresholds = rules["threshold"][rules["feature"] == place]
        odd = rng.random(n_rows) < 0.4
        if feature.kind == "number" and len(thresholds):
            near = [
                thresholds,
                *(np.nextafter(thresholds, end) for end in (-np.inf, np.inf)),
                [np.inf, -np.inf],
            ]
            cells = cells.astype(float).mask(odd, rng.choice(np.concatenate(near), n_rows))
        elif feature.kind == "date" and len(thresholds):
            near = (rng.choice(thresholds, n_rows) * 1e6).round().astype(int) + rng.integers(-1, 2, n_rows)
            cells = cells.dt.as_unit("us").mask(odd, pd.to_datetime(near, unit="us"))
        elif feature.has_levels and isinstance(feature.levels[0], str):
            cells = cells.astype("str").mask(rng.random(n_rows) < 0.15, "never seen")
        columns[feature.name] = cells.mask(rng.random(n_rows) < rng.choice([0.1, 0.6]))
    return pd.DataFrame(columns)


def deep_table(seed=0):
    """Each split peels off the largest rows, now to the left and now to the right, down to depth 30."""
    rng = np.random.default_rng(seed)
    steps = np.arange(40).repeat(6)
    table = pd.DataFrame({f"x{k}": steps + rng.normal(size=len(steps)) * k / 20 for k in range(6)})
    return table.assign(y=(-1.9) ** steps * (1 + rng.random(len(steps)) / 100))
