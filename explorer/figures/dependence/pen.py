"""Curves as Plotly traces: steps for a number, and bars for levels."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from explorer.analysis.dependence.curve import Curve, ForestCurve, RowCurves
from explorer.analysis.dependence.grid import Grid
from explorer.analysis.dependence.steps import differs_from_previous
from explorer.analysis.dependence.words import output_name, output_text
from explorer.cart.records import Floats, Ints
from explorer.figures.charts import plain
from explorer.figures.maps.axes import short
from explorer.figures.theme import ACCENT, CHANGED, GREY, PAPER, class_colour, class_shape
from explorer.model.numbers import list_text
from explorer.model.tree import Tree

Trace = dict[str, Any]


@dataclass(frozen=True)
class Pen:
    """Draws some of a tree's outputs."""

    tree: Tree
    outputs: list[int]
    centred: bool = False  # every curve starts from 0

    def colour(self, output: int) -> str:
        return class_colour(output) if self.tree.is_classifier else ACCENT

    def name(self, output: int) -> str:
        return short(self.tree.target.level_labels[output]) if len(self.outputs) > 1 else "the tree"

    @property
    def y_title(self) -> str:
        name = output_name(self.tree, self.outputs[0]) if len(self.outputs) == 1 else "probability"
        return short(f"{'Change in' if self.centred else 'Mean'} {name}", 300)

    def heights(self, means: Floats) -> Floats:
        """For [..., step, output]."""
        return means - means[..., :1, :] if self.centred else means

    def base(self, curve: Curve) -> float:
        """Where bars start. A number's 0 may be far away, so they start from its mean prediction."""
        return 0 if self.tree.is_classifier or self.centred else float(curve.usual[0])

    def y_axis(self, drawn: list[Floats]) -> dict[str, Any]:
        """For all that is drawn, each [..., step, output]."""
        heights = np.concatenate([self.heights(means)[..., self.outputs].ravel() for means in drawn])
        is_whole_range = self.tree.is_classifier and not self.centred
        low, high = (0, 1) if is_whole_range else (heights.min(), heights.max())
        margin = 0.06 * (high - low) or (0.1 if self.tree.is_classifier else self.tree.root.spread)
        layout = {"range": [low - margin, high + margin], "fixedrange": True, "zeroline": False}
        return layout | (
            {"tickformat": ".1~%"}
            if self.tree.is_classifier
            else {"exponentformat": "none", "separatethousands": True}
        )

    def mean_traces(self, curve: Curve) -> list[Trace]:
        grid, heights, traces = curve.grid, self.heights(curve.means), []
        for output in self.outputs:
            trace = {"name": self.name(output), "legendgroup": str(output), "showlegend": False}
            if grid.column.has_levels:
                texts = [output_text(self.tree, mean) for mean in curve.means[:, output]]
                hovers = zip(grid.step_texts(self.tree, range(len(texts))), texts, strict=True)
                trace |= {
                    "type": "bar",
                    "x": self._slots(grid, output),
                    "y": heights[:, output] - self.base(curve),
                    "base": self.base(curve),
                    "width": self._bar_width,
                    "marker": {
                        "color": self.colour(output),
                        "line": {"width": 1, "color": self.colour(output)},
                    },
                    "hovertext": [
                        plain(f"{step}: mean {output_name(self.tree, output)} {text}")
                        for step, text in hovers
                    ],
                    "hoverinfo": "text",
                }
            else:
                # Curves that coincide stay visible, each narrower than the one beneath it.
                width = np.interp(self.outputs.index(output), [0, max(len(self.outputs) - 1, 1)], [4, 2.2])
                trace |= self._line(grid, heights[:, output], output, width=width)
            traces.append(trace)
        return traces

    def badge_traces(self, curve: Curve) -> list[Trace]:
        """Each class's shape where its line is high, so that colour is not all that tells them apart."""
        if len(self.outputs) == 1 or curve.grid.column.has_levels:
            return []
        spots = np.linspace(curve.grid.axis.low, curve.grid.axis.high, 500)[5:-5]
        heights = self.heights(curve.means)[curve.grid.values[1:].searchsorted(spots, "right")]
        x, y = [], []
        for turn, line in enumerate(heights.T[self.outputs], 1):
            highest = np.flatnonzero(line >= line.max() - 0.1 * np.ptp(line))
            spot = highest[len(highest) * turn // (len(self.outputs) + 1)]
            x.append(spots[spot])
            y.append(line[spot])
        marker: Trace = {
            "color": [*map(self.colour, self.outputs)],
            "symbol": [*map(class_shape, self.outputs)],
        }
        marker |= {"size": 11, "opacity": 1, "line": {"color": PAPER, "width": 1}}
        return [
            {"x": x, "y": y, "mode": "markers", "marker": marker, "hoverinfo": "skip", "showlegend": False}
        ]

    def forest_traces(self, curve: ForestCurve) -> list[Trace]:
        traces = []
        for output in self.outputs:
            heights = self.heights(curve.means)[:, output]
            trace = self._line(
                curve.grid, heights, output, width=2, dash="4px,2px", color=self._forest_colour(output)
            )
            if curve.grid.column.has_levels:
                marker = {
                    "symbol": "diamond",
                    "size": 10,
                    "color": self._forest_colour(output),
                    "line": {"color": PAPER, "width": 1.5},
                }
                trace |= {"mode": "markers", "marker": marker}
            traces.append(trace)
        return traces

    def row_traces(self, grid: Grid, curves: RowCurves, numbers: Ints) -> list[Trace]:
        """A tree gives many rows the very same curve. It is drawn once, and the more rows, the stronger."""
        traces = []
        for output in self.outputs:
            heights = self.heights(curves.values)[..., output]
            alike: dict[bytes, list[int]] = {}
            for row, line in enumerate(heights):
                alike.setdefault(line.tobytes(), []).append(row)
            for rows in alike.values():
                colour = self.colour(output) if len(self.outputs) > 1 else GREY
                hover = f"Row{'s' * (len(rows) > 1)} " + list_text([*map(str, numbers[rows])], most=4)
                trace = self._line(grid, heights[rows[0]], output, width=1.5, color=colour)
                opacity = (
                    np.interp(len(alike), [5, 100], [0.5, 0.15]) + 0.5 * (len(rows) / len(heights)) ** 0.5
                )
                traces.append(trace | {"opacity": opacity, "hovertext": hover, "hoverinfo": "text"})
        return traces

    def legend_traces(self, has_rows: bool, has_forest: bool, has_lines: bool, has_bars: bool) -> list[Trace]:
        def entry(name: str, mode: str, colour: str, shape: str = "circle", **line: Any) -> Trace:
            marker = {"color": colour, "symbol": shape, "size": 10}
            return {
                "x": [None],
                "y": [None],
                "name": name,
                "mode": mode,
                "marker": marker,
                "line": {"color": colour, **line},
            }

        mode = "lines" if has_lines and len(self.outputs) == 1 else "markers"
        entries = [
            entry(self.name(output), mode, self.colour(output), class_shape(output), width=4)
            | {"legendgroup": str(output)}
            for output in self.outputs
        ]
        if has_forest:
            name = "the forest's votes" if self.tree.is_classifier else "the forest"
            colour = GREY if len(self.outputs) > 1 else self._forest_colour(self.outputs[0])
            mode = "+".join(["lines"] * has_lines + ["markers"] * has_bars)
            entries.append(entry(name, mode, colour, "diamond", dash="4px,2px"))
        entries += [entry("single rows", "lines", GREY, width=1.2)] * has_rows
        return entries if len(entries) > 1 else []

    def _forest_colour(self, output: int) -> str:
        if len(self.outputs) > 1:
            return self.colour(output)
        return CHANGED if self.colour(output) in (ACCENT, class_colour(0)) else ACCENT

    @property
    def _bar_width(self) -> float:
        return 0.76 / len(self.outputs)

    def _slots(self, grid: Grid, output: int) -> Floats:
        return (
            np.arange(len(grid.values), dtype=np.float64)
            + (self.outputs.index(output) - (len(self.outputs) - 1) / 2) * self._bar_width
        )

    def _line(self, grid: Grid, heights: Floats, output: int, **style: Any) -> Trace:
        line = {"color": self.colour(output), "simplify": False, **style}
        trace = {"mode": "lines", "hoverinfo": "skip", "showlegend": False, "legendgroup": str(output)}
        if grid.column.has_levels:
            return trace | {"x": self._slots(grid, output), "y": heights, "line": line}
        changes = differs_from_previous(heights[:, None])
        x, y = np.append(grid.edges[:-1][changes], grid.edges[-1]), np.append(heights[changes], heights[-1])
        return trace | {"x": x, "y": y, "line": line | {"shape": "hv"}}
