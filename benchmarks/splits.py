"""Ranking every feature at a node and preparing the drag, against a scikit-learn stump for each feature."""

from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from benchmarks.measure import make_table, median_seconds, report
from explorer.analysis.search import NodeSearch
from explorer.analysis.splits.thresholds import thresholds_of
from explorer.cart.settings import Settings
from explorer.data.dataset import Dataset
from explorer.figures.splits.threshold import ThresholdPicture
from explorer.model.fit import fit_dataset


def compare(n_rows: int, n_classes: int) -> None:
    dataset = Dataset.prepare(make_table(n_rows, n_classes), "y")
    root, sample = fit_dataset(dataset, Settings()).root, dataset.sample
    stump = (DecisionTreeClassifier if n_classes else DecisionTreeRegressor)(max_depth=1, min_samples_leaf=7)

    def ours() -> str:
        search = NodeSearch(dataset, root)
        thresholds = thresholds_of(search, search.candidates()[0].feature)
        assert thresholds
        return ThresholdPicture(thresholds).svg

    theirs = median_seconds(lambda: [stump.fit(x[:, None], sample.y) for x in sample.values])
    task = f"{n_classes} classes" if n_classes else "regression"
    report(f"search at the root, {n_rows:,} × 20, {task}", median_seconds(ours), {"scikit-learn": theirs})


if __name__ == "__main__":
    for rows in (2_000, 100_000):
        for classes in (0, 3):
            compare(rows, classes)
