"""What a map does not show, in words."""

from explorer.analysis.maps.plane import Points
from explorer.analysis.maps.regions import Regions
from explorer.model.numbers import count_text, list_text, value_text


def slice_note(*maps: Regions) -> str:
    """Says that these maps of one plane are slices, and through what. Empty if they are the whole truth."""
    held = list(dict.fromkeys(place for regions in maps for place in regions.held))
    if not held:
        return ""
    plane, features = maps[0].plane, maps[0].tree.features
    values = [f"{features[place].label} = {value_text(features[place], plane.row[place])}" for place in held]
    subject = "The tree also uses" if len(maps) == 1 else "The trees also use"
    return (
        f"{subject} other features, so this is a slice through {plane.row_name}: {list_text(values, most=4)}."
    )


def points_note(regions: Regions, points: Points) -> str:
    """Says which rows are not drawn, or not exactly where they lie."""
    parts = []
    if points.n_missing:
        lacking = [
            axis.column.label for axis in regions.plane.axes if points.dataset.sample.has_missing[axis.place]
        ]
        verb = "is" if points.n_missing == 1 else "are"
        parts.append(
            f"{count_text(points.n_missing, 'row')} with no {list_text(lacking, 'or')} {verb} not drawn."
        )
    if len(points.rows) < points.n_placed:
        parts.append(
            f"The points are a random {len(points.rows):,} of {points.n_placed:,} rows; the regions are exact."
        )
    if spread := [axis.column.label for axis in regions.plane.axes if axis.is_spread]:
        parts.append(f"Rows with the same {list_text(spread, 'or')} are spread a little.")
    return " ".join(parts)
