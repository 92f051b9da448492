"""The map and the small tree beside it, each of which picks out a node in the other."""

import numpy as np
import plotly.graph_objects as go

from explorer.analysis.maps.plane import Plane, Points
from explorer.analysis.maps.regions import Regions, find_regions
from explorer.analysis.maps.words import region_cards
from explorer.figures.maps.flat import draw_map
from explorer.figures.maps.marks import MOST_NUMBERED, truth_trace
from explorer.figures.maps.steps_3d import draw_steps_3d
from explorer.figures.tree.diagram import Mark
from explorer.model.node import Node
from explorer.model.study import Study
from explorer.ui import state
from explorer.ui.boundaries.controls import View
from explorer.ui.charts import show_chart
from explorer.ui.component import mount
from explorer.ui.diagram import show_tree

_TREE_ROOM = (370.0, 400.0)


def regions_on(study: Study, plane: Plane) -> Regions:
    return study.memory.get(("regions", plane.axes, plane.row_name), lambda: find_regions(study.tree, plane))


def show_map(study: Study, regions: Regions, points: Points, view: View, node: Node | None) -> None:
    """A flat map is the same whatever is selected, so that it keeps its zoom. `link_map` lights the node."""
    shown = points if view.rows else None
    if view.in_3d:
        figure = draw_steps_3d(regions, shown, lit=node.number if node else None)
    else:
        figure = _flat_map(study, regions, shown, view)
    # The link shows a row's facts in the same tip as its region's rule.
    figure.update_traces(hoverinfo="none", selector={"hoverinfo": "text"})
    figure.update_layout(modebar_remove=["zoom", "autoscale", "resetcameralastsave", "orbitrotation"])
    alt = f"Map of what the tree predicts. {regions.n_leaves:,} regions, listed in the Regions tab."
    show_chart(figure, "boundaries_map", tools=True, stretch=True, alt=alt)


def _flat_map(study: Study, regions: Regions, points: Points | None, view: View) -> go.Figure:
    figure = draw_map(
        regions,
        points,
        probability_of=view.probability_of,
        lines=view.lines,
        numbered=view.lines,
        labelled=view.labels,
        faded=regions.misses(points) if points and regions.is_slice else None,
    )
    example, plane = study.source.example, regions.plane
    if example and example.truth and plane.y.place < 0 and regions.tree.target.name == example.target:
        figure.add_trace(truth_trace(plane.x, example.truth))
    return figure


def show_small_tree(regions: Regions, view: View, node: Node | None) -> None:
    """Splits carry the numbers of their lines. Nodes that the slice misses are faded."""
    tree = regions.tree
    numbers = tree.structure.numbers
    missed = np.delete(numbers, list(regions.boxes_of))
    marks = dict.fromkeys(missed.tolist(), Mark(None, faded=True))
    for above in node.path if node else ():
        marks.pop(above.number, None)
    if view.lines:
        marks |= {
            line.node.number: Mark(None, f"split {line.order}") for line in regions.lines[:MOST_NUMBERED]
        }
    selected = node.number if node else None
    show_tree(
        tree,
        "boundaries_tree",
        "var(--map-height)",
        selected,
        state.select,
        marks=marks,
        small=True,
        room=_TREE_ROOM,
    )


def link_map(study: Study, regions: Regions, node: Node | None) -> None:
    """Hovering over a region gives its rule, a click selects its leaf, and the selected node's region is lit."""
    plane = regions.plane
    lit = regions.boxes_of_node(node.number) if node else []
    data = {
        "boxes": regions.boxes.tolist(),
        "leaves": regions.tree.structure.numbers[regions.leaves].tolist(),
        "cards": study.memory.get(("cards", plane.features, plane.row_name), lambda: region_cards(regions)),
        "selected": node.number if node else None,
        "lit": lit,
        "shadow": regions.shadow_of(node.conditions) if node and not lit else [],
    }
    mount("map_link", "boundaries_link", data, lambda event: state.select(event["node"]))
