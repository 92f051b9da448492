"""A tree diagram on a page, with pan, zoom, folding and selection."""

from collections.abc import Callable, Collection
from typing import Any

from explorer.figures.tree.diagram import ROOM, Drawing, draw_tree
from explorer.model.tree import Tree
from explorer.ui import presenting, state
from explorer.ui.component import mount

FRAME_HEIGHT = 48  # one line of legend, and the margins


def drawing_for(tree: Tree, key: str, reveal: Collection[int] = (), **options: Any) -> Drawing:
    """The tree as this visitor has folded the diagram `key`. `options` are those of `draw_tree`."""
    # Larger type leaves room for fewer boxes.
    options["room"] = tuple(length / presenting.type_scale() for length in options.get("room", ROOM))
    return draw_tree(tree, folds=state.visit().folds.get(key), reveal=reveal, **options)


def show_tree(
    tree: Tree,
    key: str,
    height: int | str,
    selected: int | None = None,
    on_select: Callable[[int | None], object] | None = None,
    **options: Any,
) -> Drawing:
    """Draw a tree, with the path to the node numbered `selected` lit. `height` is in pixels, or is CSS.

    `options` are those of `draw_tree`; give it the `room` that the tree has on a 1366 × 768 screen, which is
    the diagram's size less FRAME_HEIGHT.
    """
    reveal = [*options.pop("reveal", ()), *([selected] if selected else [])]
    drawing = drawing_for(tree, key, reveal, **options)

    def respond(event: dict[str, Any]) -> None:
        folds = state.visit().folds.setdefault(key, {})
        action, number = event["action"], event.get("node")
        if action == "select" and on_select:
            on_select(number)
        elif action == "toggle" and number:
            folds[number] = number not in drawing.open_nodes
        elif action == "unfold":
            folds |= dict.fromkeys(drawing.open_nodes | drawing.folded, True)
        elif action == "fold":
            deepest = max(drawing.open_nodes, default=1).bit_length()
            folds |= {number: number.bit_length() < deepest for number in drawing.open_nodes}

    study = state.study()
    data = {
        "svg": drawing.svg,
        "selected": selected,
        "selectable": on_select is not None,
        "height": f"{height}px" if isinstance(height, int) else height,
        "typeScale": presenting.type_scale(),
        "small": options.get("small", False),
        # The view is kept through changes of settings, and starts afresh for other data.
        "name": key,
        "subject": f"{study.source.key} {study.choices.target}",
    }
    mount("diagram", key, data, respond)
    return drawing
