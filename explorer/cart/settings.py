"""The controls of a fit, and what makes them possible."""

import math
from dataclasses import dataclass
from numbers import Integral, Real

from explorer.errors import InputError

DEEPEST = 30
CRITERIA = ("gini", "entropy")


@dataclass(frozen=True)
class Settings:
    criterion: str = "gini"  # regression always uses squared error
    cp: float | None = 0.01  # None turns pruning off
    min_split: int = 20
    min_leaf: int | None = None  # None follows min_split
    max_depth: int = DEEPEST
    max_leaves: int | None = None
    max_surrogates: int = 5
    class_weights: tuple[float, ...] | None = None  # by class index

    def __post_init__(self) -> None:
        if self.criterion not in CRITERIA:
            raise InputError(f"The criterion cannot be {self.criterion!r}. Use 'gini' or 'entropy'.")
        if self.cp is not None and not (_is_number(self.cp) and self.cp >= 0):
            raise InputError(
                f"cp cannot be {self.cp!r}. Use a number from 0 up, such as 0.01, or turn pruning off."
            )
        self._check_whole("min_split", "The fewest rows to split", 1)
        self._check_whole("max_depth", "The depth", 0, DEEPEST)
        self._check_whole("max_surrogates", "The number of surrogates", 0)
        if self.min_leaf is not None:
            self._check_whole("min_leaf", "The fewest rows per leaf", 1)
        if self.max_leaves is not None:
            self._check_whole("max_leaves", "The number of leaves", 1)
        for weight in self.class_weights or ():
            if not (_is_number(weight) and 1e-9 <= weight <= 1e9):
                raise InputError(
                    f"A class weight cannot be {weight!r}. Use a number above 0, from 1e-9 to 1e9."
                )

    @property
    def leaf_rows(self) -> int:
        """The fewest rows on either side of a split."""
        return self.min_leaf or max(1, round(self.min_split / 3))

    def _check_whole(self, name: str, meaning: str, least: int, most: int = 10**9) -> None:
        value = getattr(self, name)
        if not (_is_number(value) and value == int(value) and least <= value <= most):
            raise InputError(
                f"{meaning} ({name}) cannot be {value!r}. Use a whole number from {least} to {most:,}."
            )
        object.__setattr__(self, name, int(value))


def _is_number(value: object) -> bool:
    return not isinstance(value, bool) and (
        isinstance(value, Integral) or (isinstance(value, Real) and math.isfinite(value))
    )
