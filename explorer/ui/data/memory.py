"""The Data page's many small results share one place in the study's memory, so that they push out no costly one."""

from collections.abc import Callable, Hashable

from explorer.model.study import Memory, Result, Study


def remembered(study: Study, key: Hashable, compute: Callable[[], Result]) -> Result:
    return study.data_memory.get("data page", lambda: Memory(100)).get(key, compute)
