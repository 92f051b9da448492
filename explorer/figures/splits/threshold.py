"""A node's rows along one feature and, below on the same axis, the cost of every threshold."""

from functools import cached_property

from explorer.analysis.splits.thresholds import Thresholds
from explorer.figures import svg
from explorer.figures.axis import Scale, Ticks, feature_ticks, number_ticks
from explorer.figures.splits.lanes import MOST_MARKERS, draw_dots, draw_histograms, draw_markers, lanes_of
from explorer.figures.theme import ACCENT, ADDED, FONT, GREY
from explorer.model.numbers import figure_text

WIDTH, HEIGHT = 700, 385
_LEFT, _ROWS_TOP = 96, 4
_TEXT = 13.5
_LABEL_BAND = 18  # at the foot of the cost panel, where neither the curve nor the cursor goes


class ThresholdPicture:
    """`across`, `target_height` and `cost_height` turn values into its pixels."""

    def __init__(self, thresholds: Thresholds, hints: bool = True, type_scale: float = 1) -> None:
        """Without `hints` the curve and its lowest point are left for the viewer to find."""
        # The picture is stretched to fit its place, so a smaller one has larger type.
        self.width, self.height = round(WIDTH / type_scale), round(HEIGHT / type_scale)
        self.right, self.cost_bottom = self.width - 4, self.height - 39
        self.rows_bottom = round(0.52 * self.cost_bottom)
        self.cost_top, self.n_ticks = self.rows_bottom + 24, int(6 / type_scale)
        self.hints = hints
        self.thresholds, self.whole = thresholds, thresholds.whole
        self.feature = thresholds.stops[0].division.conditions[0].feature
        self.lanes = lanes_of(self.whole)
        # Lanes have their counts at both ends.
        inset = 24 + svg.text_width(f"{self.whole.counts.max():,.0f}", 15) if self.lanes else 24
        self.across = Scale(thresholds.x[0], thresholds.x[-1], _LEFT + inset, self.right - inset)
        self.target_height = Scale(
            thresholds.y.min(), thresholds.y.max(), self.rows_bottom - 6, _ROWS_TOP + 6
        )
        before = self.whole.impurity
        drop = before - min(stop.cost for stop in thresholds.stops)
        # The curve fills the panel, with room for a label under its lowest point.
        panel = self.cost_bottom - self.cost_top - 4
        lowest = before - drop * panel / (panel - 28) if drop > 1e-9 * before else 0
        self.cost_height = Scale(lowest, before, self.cost_bottom, self.cost_top + 4)

    @cached_property
    def svg(self) -> str:
        """The parts "cursor", "shade", "count" and "mean" are for a page to place and fill in."""
        rows = self._lanes() if self.lanes else self._scatter()
        curve = self._curve() if self.hints else ""
        best = self._best()
        shade = svg.rect(
            _LEFT, _ROWS_TOP, 0, self.rows_bottom - _ROWS_TOP, GREY, 'class="shade" opacity=".13"'
        )
        box = f"0 0 {self.width} {self.height}"
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{box}" font-family="{FONT}">'
            f"{shade}{self._feature_axis()}{rows}{self._cost_axis()}{curve}{best}{self._cursor()}</svg>"
        )

    def _feature_axis(self) -> str:
        ticks = feature_ticks(
            self.feature, self.across.low, self.across.high, 8 if self.feature.kind != "date" else 6
        )
        room = (self.across.end - self.across.start) / max(len(ticks) - 1, 1) - 6
        parts = [self._rule(self.cost_bottom, 0.6)]
        for value, label in ticks:
            x = self.across(value)
            label = svg.shorten(label, min(room, 160), _TEXT) if self.feature.has_levels else label
            parts.append(svg.line(x, _ROWS_TOP, x, self.cost_bottom + 4, 'stroke-opacity=".08"'))
            x = min(x, self.width - svg.text_width(label, _TEXT) / 2)
            parts.append(svg.text(x, self.cost_bottom + 17, label, _TEXT, "middle"))
        name = svg.shorten(self.feature.label, 500, 14.5, bold=True)
        return "".join(parts) + svg.text(
            (_LEFT + self.right) / 2, self.height - 4, name, 14.5, "middle", bold=True
        )

    def _lanes(self) -> str:
        height = (self.rows_bottom - _ROWS_TOP) / len(self.lanes)
        draw = draw_markers if self.whole.rows <= MOST_MARKERS else draw_histograms
        parts = [draw(self.thresholds, self.lanes, self.across, _ROWS_TOP, height)]
        for place, lane in enumerate(self.lanes):
            middle = _ROWS_TOP + height * (place + 0.5)
            parts.append(self._rule(middle + height / 2, 0.25))
            if len(lane.codes) == 1:
                parts.append(svg.class_marker(lane.codes[0], 7, middle))
            parts.append(svg.text(17, middle + 5, svg.shorten(lane.label, _LEFT - 19, _TEXT), _TEXT))
            for x, anchor in ((_LEFT + 5, "start"), (self.right - 5, "end")):
                parts.append(f'<g class="count">{svg.text(x, middle + 5, "", 15, anchor, bold=True)}</g>')
        return "".join(parts)

    def _scatter(self) -> str:
        up = self.target_height
        axis = self._upright_axis(
            self.whole.tree.target.label, up, number_ticks(up.low, up.high, self.n_ticks)
        )
        mean = f'<line class="mean" stroke="{ACCENT}" stroke-width="4" data-edge="{{}}"/>'
        dots = draw_dots(self.thresholds, self.across, up)
        return axis + self._rule(self.rows_bottom, 0.25) + dots + mean.format(_LEFT) + mean.format(self.right)

    def _cost_axis(self) -> str:
        up, name = self.cost_height, self.whole.tree.impurity_name
        before = up(self.whole.impurity)
        # The label keeps clear of the grip, which starts on the best threshold.
        is_best_right = self.across(self.thresholds.cheapest.threshold) > (_LEFT + self.right) / 2
        x, anchor = (_LEFT + 5, "start") if is_best_right and self.hints else (self.right, "end")
        return (
            self._upright_axis(f"Weighted {name}", up, number_ticks(max(up.low, 0), up.high, self.n_ticks))
            + svg.line(_LEFT, before, self.right, before, 'stroke-opacity=".6" stroke-dasharray="6 4"')
            + svg.text(x, before - 6, f"before the split: {figure_text(up.high)}", _TEXT, anchor, faint=True)
        )

    def _curve(self) -> str:
        """Steps, since the cost changes only when the threshold passes a row."""
        up, stops = self.cost_height, self.thresholds.stops
        steps = [
            f"{self.across(stop.below):.1f} {up(stop.cost):.1f}H{self.across(stop.above):.1f}"
            for stop in stops
        ]
        allowed = [step for step, stop in zip(steps, stops, strict=True) if stop.division.is_allowed]
        dotted = f'<path d="M{"L".join(steps)}" fill="none" stroke="{GREY}" stroke-width="2" stroke-dasharray="2 3"/>'
        solid = (
            f'<path class="curve" d="M{"L".join(allowed)}" fill="none" stroke="{ACCENT}" stroke-width="2.5"/>'
        )
        return dotted + solid * bool(allowed)

    def _best(self) -> str:
        """Its mark, and a label at the foot of the panel."""
        if not (self.hints and (best := self.thresholds.best)):
            return ""
        x, y = self.across(best.threshold), self.cost_height(best.cost)
        test = svg.shorten(best.division.conditions[0].test_text(most_levels=2), 190, _TEXT, bold=True)
        label = f"best: {test.removeprefix('= ')}, cost {figure_text(best.division.cost)}"
        width = svg.text_width(label, _TEXT, bold=True)
        start = x + 10 if x < (_LEFT + self.right) / 2 else x - 10 - width
        diamond = f'<path d="M{x:.1f} {y - 11:.1f}l11 11l-11 11l-11 -11z" fill="{ADDED}"/>'
        return diamond + svg.text(start, self.cost_bottom - 5, label, _TEXT, bold=True)

    def _rule(self, y: float, opacity: float) -> str:
        return svg.line(_LEFT, y, self.right, y, f'stroke-opacity="{opacity}"')

    def _upright_axis(self, title: str, up: Scale, ticks: Ticks) -> str:
        labels = (
            svg.text(_LEFT - 6, up(value) + 4.5, svg.shorten(label, _LEFT - 26, _TEXT), _TEXT, "end")
            + self._rule(up(value), 0.08)
            for value, label in ticks
        )
        name = svg.text(
            0, 0, svg.shorten(title, up.start - up.end + 24, 14, bold=True), 14, "middle", bold=True
        )
        middle = (up.start + up.end) / 2
        return f'{"".join(labels)}<g transform="translate(14 {middle}) rotate(-90)">{name}</g>'

    def _cursor(self) -> str:
        grip = (self.rows_bottom + self.cost_top) / 2
        return (
            '<g class="cursor">'
            + svg.line(0, 0, 0, self.cost_bottom - _LABEL_BAND * self.hints, 'stroke-width="2"')
            + svg.line(0, self.cost_bottom, 0, self.cost_bottom + 5, 'stroke-width="2"')
            + f'<rect class="grip" x="-19" y="{grip - 10}" width="38" height="20" rx="10" fill="{ACCENT}"/>'
            f'<path d="M-4 {grip - 5}v10l-8 -5zM4 {grip - 5}v10l8 -5z" fill="#fff"/>'
            '<circle class="ink" r="5.5"/></g>'
        )
