"""See and understand decision trees."""

from explorer.analysis.dependence.table import partial_dependence
from explorer.analysis.features.importance import importance
from explorer.analysis.scoring.validation import cp_table
from explorer.analysis.stability.influence import row_influence
from explorer.data.reading import ReadWarning, read_table
from explorer.errors import InputError
from explorer.export.python import to_python
from explorer.export.sql import to_sql
from explorer.model.fit import fit
from explorer.model.tree import Tree

__all__ = [
    "InputError",
    "ReadWarning",
    "Tree",
    "cp_table",
    "fit",
    "importance",
    "partial_dependence",
    "read_table",
    "row_influence",
    "to_python",
    "to_sql",
]
