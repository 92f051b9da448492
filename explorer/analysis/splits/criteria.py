"""The trees that Gini and entropy grow from the same rows and settings."""

from dataclasses import dataclass, replace
from functools import cached_property

from explorer.analysis.stability.compare import Difference, differences, differences_text, predictions_of
from explorer.model.numbers import count_text, percent_text
from explorer.model.study import Study
from explorer.model.tree import Tree


@dataclass(frozen=True)
class CriteriaTrees:
    gini: Tree
    entropy: Tree
    n_rows_changed: int  # training rows for which they predict different classes

    @classmethod
    def of(cls, study: Study) -> "CriteriaTrees":
        gini, entropy = (
            study.tree_with(replace(study.settings, criterion=name)) for name in ("gini", "entropy")
        )
        values = study.dataset.sample.values
        return cls(
            gini, entropy, int((predictions_of(gini, values) != predictions_of(entropy, values)).sum())
        )

    @cached_property
    def differences(self) -> list[Difference]:
        return differences(self.gini, self.entropy)

    @property
    def sentence(self) -> str:
        n_rows, changed = self.gini.root.rows, self.n_rows_changed
        if not self.differences and not changed:
            return "Gini and entropy grow the same tree from these rows and settings."
        outcome = (
            f"The trees disagree about {changed:,} of {count_text(n_rows, 'row')} ({percent_text(changed / n_rows)})."
            if changed
            else f"Yet the trees predict the same class for all {count_text(n_rows, 'row')}."
        )
        return f"From Gini to entropy: {differences_text(self.differences)} {outcome}"
