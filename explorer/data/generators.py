"""Made-up data with a known truth. The same arguments always give the same table."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
import pandas as pd

from explorer.cart.records import Flags, Floats
from explorer.errors import InputError

ROW_COUNTS = (20, 50, 100, 200, 300, 500, 1000, 2000, 5000, 10_000, 30_000, 100_000)
GREATEST = {"noise": 1.0, "angle": 180, "seed": 10**6}


def check_controls(controls: Mapping[str, Any]) -> None:
    """Refuse saved arguments that the app's controls could not have given."""
    for name, value in controls.items():
        greatest = GREATEST.get(name, -1)
        is_number = type(value) in (int, type(greatest))
        if not (is_number and (value in ROW_COUNTS if name == "rows" else 0 <= value <= greatest)):
            raise InputError(f"The control “{name:.60}” cannot be {value!r:.60}.")


def moons(rows: int, noise: float, seed: int) -> pd.DataFrame:
    rng = np.random.default_rng(seed)
    lower, angle = np.arange(rows) % 2 == 1, rng.uniform(0, np.pi, rows)
    x1 = np.where(lower, 1 - np.cos(angle), np.cos(angle))
    x2 = np.where(lower, 0.5 - np.sin(angle), np.sin(angle))
    return _blurred(x1, x2, lower, noise, rng)


def circles(rows: int, noise: float, seed: int) -> pd.DataFrame:
    rng = np.random.default_rng(seed)
    inner, angle = np.arange(rows) % 2 == 1, rng.uniform(0, 2 * np.pi, rows)
    radius = np.where(inner, 0.45, 1)
    return _blurred(radius * np.cos(angle), radius * np.sin(angle), inner, noise, rng)


def xor(rows: int, noise: float, seed: int) -> pd.DataFrame:
    return _square(lambda x1, x2: x1 * x2 < 0, rows, noise, seed)


def diagonal(rows: int, noise: float, seed: int, angle: float) -> pd.DataFrame:
    """The boundary is a line through the origin, `angle` degrees from the horizontal."""
    turn = np.radians(angle)
    return _square(lambda x1, x2: x2 * np.cos(turn) > x1 * np.sin(turn), rows, noise, seed)


def sine(rows: int, noise: float, seed: int) -> pd.DataFrame:
    rng = np.random.default_rng(seed)
    x = np.sort(rng.uniform(0, 10, rows)).round(4)
    return pd.DataFrame({"x": x, "y": (np.sin(x) + rng.normal(0, noise, rows)).round(4)})


def _square(is_b: Callable[[Floats, Floats], Flags], rows: int, noise: float, seed: int) -> pd.DataFrame:
    rng = np.random.default_rng(seed)
    x1, x2 = rng.uniform(-1, 1, (2, rows))
    return _blurred(x1, x2, is_b(x1, x2), noise, rng)


def _blurred(x1: Floats, x2: Floats, is_b: Flags, noise: float, rng: np.random.Generator) -> pd.DataFrame:
    points = (np.array([x1, x2]) + rng.normal(0, noise, (2, len(x1)))).round(4)
    return pd.DataFrame({"x1": points[0], "x2": points[1], "y": np.where(is_b, "B", "A")})
