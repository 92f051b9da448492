"""Scales and round-numbered ticks for pictures that are drawn as SVG."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from explorer.data.columns import Column
from explorer.model.numbers import DAY, number_text, short_number_text, value_text

Ticks = list[tuple[float, str]]

# The seconds between ticks, their frequency in pandas, and how each is written.
_DATE_STEPS = (
    *((365 * DAY * years, f"{years}YS", "%Y") for years in (100, 20, 5, 2, 1)),
    *((30 * DAY * months, f"{months}MS", "%b %Y") for months in (6, 3, 1)),
    *((DAY * days, f"{days}D", "%Y-%m-%d") for days in (14, 7, 2, 1)),
    *((60 * minutes, f"{minutes}min", "%d %b %H:%M") for minutes in (720, 360, 120, 60, 20, 5, 1)),
)


@dataclass(frozen=True)
class Scale:
    """From the values low and high to the pixels start and end. Values beyond them stop at the edge."""

    low: float
    high: float
    start: float
    end: float

    def __call__(self, value: Any) -> Any:
        if self.low == self.high:
            return self.start + 0 * value
        # Halving first keeps the difference of two huge values finite.
        share = (value / 2 - self.low / 2) / (self.high / 2 - self.low / 2 or math.ulp(0))
        return self.start + np.minimum(np.maximum(share, 0), 1) * (self.end - self.start)


def number_ticks(low: float, high: float, most: int) -> Ticks:
    rough, size = high / most - low / most, max(abs(low), abs(high))
    if rough <= max(1e-14 * size, 1e-300):
        return [(low, number_text(low, 15))]
    power = 10.0 ** math.floor(math.log10(rough))
    step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= rough * (1 - 1e-9))
    digits = max(1, math.floor(math.log10(size)) - math.floor(math.log10(step)) + 1)
    values = (count * step for count in range(math.ceil(low / step), math.floor(high / step) + 1))
    is_large = digits <= 3 and step >= 1e4
    return [(value, short_number_text(value) if is_large else number_text(value, digits)) for value in values]


def feature_ticks(feature: Column, low: float, high: float, most: int) -> Ticks:
    if feature.kind == "number":
        ticks = number_ticks(low, high, most)
        # Long numbers get fewer ticks, so that they do not run together.
        return ticks[:: math.ceil(sum(len(label) + 2 for _, label in ticks) / (9 * most))]
    if feature.kind == "ordered":
        codes = range(int(low), int(high) + 1, math.ceil((high - low + 1) / (most + 2)))
        return [(code, feature.level_labels[code]) for code in codes]
    for seconds, frequency, style in _DATE_STEPS:
        if high - low >= 3 * seconds:
            first, last = feature.decode(low), feature.decode(high)
            moments = pd.date_range(first.normalize(), last, freq=frequency).to_series()[first:]
            moments = moments.iloc[:: math.ceil(len(moments) / most)]
            return list(zip(feature.encode(moments).tolist(), moments.dt.strftime(style), strict=True))
    return [(end, value_text(feature, end)[11:] or "00:00:00") for end in (low, high)]
