"""Long work in short batches, so that visitors take turns on the threads and abandoned work stops."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from typing import TypeVar

from explorer.cart.threads import stream_on_threads

Job = TypeVar("Job")
Result = TypeVar("Result")
Progress = Callable[[float], object]  # is told the share that is done, and may raise to stop the work

# A thread's share holds about this many cells of data, which take some tens of milliseconds.
_CELLS_PER_SHARE, _MOST_JOBS_PER_SHARE = 1_000_000, 32
_FEWEST_SHARES = 8  # or one thread would be left to finish alone
# Smaller jobs are mostly Python, which only one thread can run at a time.
_CELLS_WORTH_A_THREAD = 4_000


def stage(progress: Progress | None, start: float, end: float) -> Progress:
    """For one part of some work, which fills the bar from `start` to `end`."""
    return lambda share: progress and progress(start + share * (end - start))


def in_batches(
    function: Callable[[Job], Result], jobs: Sequence[Job], cells: int, progress: Progress | None = None
) -> Iterator[Result]:
    """Like map, for jobs that each work through `cells` values. `progress` may raise between shares."""
    share = max(1, min(_CELLS_PER_SHARE // max(cells, 1), _MOST_JOBS_PER_SHARE, len(jobs) // _FEWEST_SHARES))
    shares = [jobs[start : start + share] for start in range(0, len(jobs), share)]
    results = stream_on_threads(
        lambda some: [function(job) for job in some], shares, cells >= _CELLS_WORTH_A_THREAD
    )
    with closing(results):
        for place in range(len(shares)):
            if progress:
                progress(place / len(shares))
            yield from next(results)
