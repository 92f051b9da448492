"""The colours and shapes of every picture. A class has the same colour and shape everywhere."""

import colorsys
from functools import cache

import numpy as np

from explorer.model.tree import Tree

INK, PAPER, ACCENT = "#1c2430", "#ffffff", "#2563c9"
GREY = "#8590a0"  # readable on light and dark backgrounds
CHANGED, ADDED, LOST = "#c77700", "#00916b", "#d1452b"
FONT = "Arial, Helvetica, 'Liberation Sans', sans-serif"

# The first seven are Okabe and Ito's colours for colour-blind viewers, the rest Paul Tol's.
_CLASS_COLOURS = (
    *("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#f0e442"),
    *("#882255", "#999933", "#6f4c9b", "#bbbbbb", "#117733"),
)
# Plotly's names. Seven shapes, since neighbouring colours then never share one.
_CLASS_SHAPES = ("circle", "square", "triangle-up", "diamond", "triangle-down", "cross", "star")

# From low to high predictions. It grows steadily lighter, so it also reads without colour.
VALUE_COLOURS = ("#4c4a9e", "#2f7fb0", "#2aa596", "#7cc55b", "#f2c929")


@cache
def class_colour(code: int) -> str:
    if code < len(_CLASS_COLOURS):
        return _CLASS_COLOURS[code]
    # Steps of the golden ratio keep each new hue far from the last few.
    red, green, blue = colorsys.hls_to_rgb(code * 0.618 % 1, (0.72, 0.36, 0.54)[code % 3], 0.75)
    return _hex(255 * red, 255 * green, 255 * blue)


def class_shape(code: int) -> str:
    return _CLASS_SHAPES[code % len(_CLASS_SHAPES)]


def value_colour(share: float) -> str:
    """The colour `share` of the way from the lowest prediction to the highest."""
    stops = np.linspace(0, 1, len(VALUE_COLOURS))
    return _hex(
        *(np.interp(share, stops, channel) for channel in zip(*map(channels, VALUE_COLOURS), strict=True))
    )


def prediction_colour(tree: Tree, value: float) -> str:
    if tree.is_classifier:
        return class_colour(int(value))
    low, high = tree.prediction_range
    return value_colour((value - low) / (high - low) if high > low else 0.5)


def channels(colour: str) -> tuple[int, ...]:
    return tuple(bytes.fromhex(colour[1:]))


def translucent(colour: str, opacity: float) -> str:
    return "rgba({},{},{},{:.3f})".format(*channels(colour), opacity)


def on_paper(colour: str, opacity: float) -> str:
    """The solid colour of a translucent one over white."""
    return _hex(*(255 + (channel - 255) * opacity for channel in channels(colour)))


def _hex(*rgb: float) -> str:
    return "#" + bytes(round(channel) for channel in rgb).hex()
