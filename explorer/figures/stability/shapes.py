"""A tree's shape as a small sketch, whose colours suit light and dark pages alike."""

from explorer.analysis.stability.shapes import Shape
from explorer.figures import svg
from explorer.figures.theme import CHANGED, FONT, GREY, on_paper
from explorer.figures.tree.layout import Size, lay_out
from explorer.model.tree import Tree

_WIDTH, _HEIGHT, _TEXT, _PILL = 300, 180, 14, 24


def draw_shape(shape: Shape, tree: Tree, own: Shape) -> str:
    """Where it differs from the tree's `own` shape, a split is filled and ringed, and a lost one is a ringed stub."""
    features, own_features = _features_by_number(shape), _features_by_number(own)
    labels = {
        number: svg.shorten(tree.features[place].label, 120, _TEXT) for number, place in features.items()
    }
    widths = {number: svg.text_width(label, _TEXT) + 16 for number, label in labels.items()}
    layout = lay_out(features, lambda number: Size(widths.get(number, 14), _PILL, 0), edge_room=12)
    spots = {
        number: (x, layout.tops[number.bit_length() - 1] + _PILL / 2) for number, x in layout.centres.items()
    }

    edges, nodes = [], []
    for number, (x, y) in spots.items():
        is_odd = features.get(number) != own_features.get(number)
        ring = f'stroke="{CHANGED}" stroke-width="3"' if is_odd else f'stroke="{GREY}"'
        edges.append("M{:.1f} {:.1f}L{:.1f} {:.1f}".format(*spots.get(number // 2, (x, y)), x, y))
        if number in features:
            fill = on_paper(CHANGED if is_odd else GREY, 0.2)
            nodes.append(
                svg.rect(
                    x - widths[number] / 2, y - _PILL / 2, widths[number], _PILL, fill, f'rx="12" {ring}'
                )
            )
            nodes.append(svg.text(x, y + 5, labels[number], _TEXT, "middle"))
        else:
            nodes.append(f'<circle cx="{x:.1f}" cy="{y:.1f}" r="5" fill="{GREY}" {ring}/>')

    if not features:
        nodes.append(
            f'<text y="{_PILL + 16}" font-size="{_TEXT}" text-anchor="middle" fill="{GREY}">no split</text>'
        )

    # Every sketch has the same frame, and a small one is not blown up to fill it.
    zoom = max(0.8, (layout.width + 8) / _WIDTH, (layout.height + 4) / _HEIGHT)
    left, top = layout.left + (layout.width - _WIDTH * zoom) / 2, (layout.height - _HEIGHT * zoom) / 2
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{_WIDTH}" height="{_HEIGHT}" font-family="{FONT}" '
        f'viewBox="{left:.1f} {top:.1f} {_WIDTH * zoom:.1f} {_HEIGHT * zoom:.1f}">'
        f'<path d="{"".join(edges)}" stroke="{GREY}" stroke-width="2"/>{"".join(nodes)}</svg>'
    )


def _features_by_number(shape: Shape, number: int = 1) -> dict[int, int]:
    if not shape:
        return {}
    feature, left, right = shape
    return (
        {number: feature} | _features_by_number(left, 2 * number) | _features_by_number(right, 2 * number + 1)
    )
