"""The engine against rpart's own answers."""

import math

import pytest

import explorer
from tests.helpers import REFERENCE, RPART_FITS, read_plain


@pytest.fixture(params=RPART_FITS, ids=lambda fit: fit["name"])
def case(request):
    fit = request.param
    return fit, explorer.fit(
        read_plain(REFERENCE / fit["data"]), fit["target"], fit["features"], **fit["settings"]
    )


def test_nodes(case):
    fit, tree = case
    nodes = tree.nodes()
    assert list(nodes.index) == sorted(expected["node"] for expected in fit["nodes"])
    for expected in fit["nodes"]:
        node = nodes.loc[expected["node"]]
        assert (None if node.is_leaf else node.feature) == expected["feature"]
        threshold = math.nan if expected["threshold"] is None else expected["threshold"]
        assert node.threshold == pytest.approx(threshold, nan_ok=True)
        assert node.rows == expected["rows"]
        assert node.risk == pytest.approx(expected["risk"], abs=1e-9, rel=1e-9)
        assert node.prediction == pytest.approx(expected["prediction"])


def test_edges(case):
    fit, tree = case
    for expected in fit["nodes"][1:]:
        ours = tree.node(expected["node"]).condition
        if ours.feature.has_levels:
            assert ours.text("rpart").lower() == expected["condition"].lower()
        else:
            assert expected["condition"].startswith(ours.feature.name + ("< " if ours.high else ">="))


def test_importance(case):
    fit, tree = case
    if "importance" not in fit:
        # rpart drops near-perfect categorical surrogates, so only the splits' own gains can be checked.
        leaves = tree.nodes().query("is_leaf")
        removed = tree.root.rows * tree.root.impurity - (leaves.rows * leaves.impurity).sum()
        assert explorer.importance(tree).primary.sum() == pytest.approx(removed)
        return
    unit = math.log(2) if fit["settings"].get("criterion") == "entropy" else 1
    totals = explorer.importance(tree).total * unit
    assert totals[totals > 0].to_dict() == pytest.approx(fit["importance"])
