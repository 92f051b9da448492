"""Small pieces of SVG. All text goes through `escape`, so users' text stays text."""

import html
import math
import re
import unicodedata
from functools import lru_cache

from explorer.figures.theme import INK, PAPER, class_colour, class_shape

# Arial's letter widths, in hundredths of the font size.
_WIDTH_OF = {
    letter: width
    for width, letters in {
        23: "ijl'|",
        28: " !,./:;I[]\\ft·",
        34: '()-r`{}"*',
        50: "Jcksvxyz",
        56: "0123456789#$?_Labdeghnopqu±≥≤",
        61: "FTZ+<=>~",
        67: "&ABEKPSVXY",
        73: "CDHNRUw",
        78: "GOQ",
        84: "Mm",
        89: "%",
        100: "W@…",
    }.items()
    for letter in letters
}
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def escape(content: str) -> str:
    return html.escape(_NOT_IN_XML.sub("\ufffd", content))


@lru_cache(4096)
def text_width(content: str, size: float, bold: bool = False) -> float:
    hundredths = sum(
        _WIDTH_OF.get(letter) or (105 if unicodedata.east_asian_width(letter) in "WF" else 66)
        for letter in content
    )
    return hundredths / 100 * size * (1.08 if bold else 1)


def shorten(content: str, width: float, size: float, bold: bool = False) -> str:
    """The text, with its middle left out if it is too wide. Long names often differ only at the end."""
    kept = min(len(content), 80)
    while kept > 2 and text_width(content, size, bold) > width:
        kept -= 1
        content = content[: kept - kept // 3] + "…" + content[len(content) - kept // 3 :]
    return content


def text(
    x: float,
    y: float,
    content: str,
    size: float,
    anchor: str = "start",
    bold: bool = False,
    faint: bool = False,
) -> str:
    """The classes "ink" and "paper" let a page restyle a picture for its dark theme."""
    style = ' font-weight="bold"' * bold + ' fill-opacity=".72"' * faint
    return (
        f'<text class="ink" x="{x:.1f}" y="{y:.1f}" font-size="{size}" text-anchor="{anchor}" fill="{INK}"{style}>'
        f"{escape(content)}</text>"
    )


def rect(x: float, y: float, width: float, height: float, fill: str, more: str = "") -> str:
    return f'<rect x="{x:.1f}" y="{y:.1f}" width="{width:.1f}" height="{height:.1f}" fill="{fill}" {more}/>'


def paper(x: float, y: float, width: float, height: float, more: str = "") -> str:
    return rect(x, y, width, height, PAPER, f'class="paper" {more}')


def line(x1: float, y1: float, x2: float, y2: float, more: str = "") -> str:
    return f'<path class="pen" d="M{x1:.1f} {y1:.1f}L{x2:.1f} {y2:.1f}" stroke="{INK}" {more}/>'


def class_marker(code: int, x: float, y: float, radius: float = 5.5) -> str:
    """The class's shape, as the maps draw it."""
    radii, first_angle = {
        "circle": ([0.9] * 16, 0),
        "square": ([1.15] * 4, 45),
        "triangle-up": ([1.15] * 3, -90),
        "diamond": ([1.1] * 4, 0),
        "triangle-down": ([1.15] * 3, 90),
        "cross": ([1.1, 1.1, 0.5] * 4, -15),
        "star": ([1.2, 0.5] * 5, -90),
    }[class_shape(code)]
    angles = (math.radians(first_angle + 360 * corner / len(radii)) for corner in range(len(radii)))
    corners = " ".join(
        f"{x + radius * r * math.cos(angle):.1f},{y + radius * r * math.sin(angle):.1f}"
        for r, angle in zip(radii, angles, strict=True)
    )
    return f'<polygon points="{corners}" fill="{class_colour(code)}"/>'
