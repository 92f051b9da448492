"""One pool of threads for the whole process, so that many visitors share the cores fairly."""

import os
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from typing import TypeVar

Job = TypeVar("Job")
Result = TypeVar("Result")

_NAME = "explorer-worker"
_N_THREADS = os.cpu_count() or 1
_POOL = ThreadPoolExecutor(_N_THREADS, thread_name_prefix=_NAME)


def can_share_work() -> bool:
    """A worker does its own jobs: waiting for the other workers could leave them all waiting."""
    return not threading.current_thread().name.startswith(_NAME)


def map_on_threads(
    function: Callable[[Job], Result], jobs: Iterable[Job], worthwhile: bool = True
) -> list[Result]:
    """Like map. Pass worthwhile=False for jobs so small that handing them over costs more than it saves."""
    return list((_POOL.map if worthwhile and can_share_work() else map)(function, jobs))


def stream_on_threads(
    function: Callable[[Job], Result], jobs: Iterable[Job], worthwhile: bool = True
) -> Generator[Result]:
    """Like map, and just far enough ahead of its reader to keep every core busy. So other work gets its turns."""
    if not (worthwhile and can_share_work()):
        yield from map(function, jobs)
        return
    ahead: deque[Future[Result]] = deque()
    try:
        for job in jobs:
            ahead.append(_POOL.submit(function, job))
            if len(ahead) > _N_THREADS:
                yield ahead.popleft().result()
        while ahead:
            yield ahead.popleft().result()
    finally:
        for future in ahead:
            future.cancel()


def run_until_done(
    function: Callable[[Job], tuple[Result, list[Job]]], job: Job, shared: bool
) -> list[Result]:
    """Run a job that returns a result and more jobs, and those too. Results come in no set order."""
    results = []
    if not shared:
        jobs = [job]
        while jobs:
            result, more = function(jobs.pop())
            results.append(result)
            jobs += more
        return results

    running = {_POOL.submit(function, job)}
    while running:
        finished, running = wait(running, return_when=FIRST_COMPLETED)
        for future in finished:
            result, more = future.result()
            results.append(result)
            running |= {_POOL.submit(function, job) for job in more}
    return results
