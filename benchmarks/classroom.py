"""Thirty visitors on one server, each moving a control every few seconds. Memory is read from Linux's /proc."""

import asyncio
import random
import re
import sys
import time
from pathlib import Path

import numpy as np

from benchmarks.measure import make_table
from tests.browser import server_process
from tests.visitor import Visitor

N_VISITORS, PAUSE = 30, (2, 6)
_PAGES = ("tree", "tree", "splits", "boundaries", "pruning", "importance", "dependence", "predict")
_EXAMPLES = ("iris", "titanic", "penguins", "two_clouds", "noisy_sine", "ames")


async def student(address: str, number: int, seconds: float, waits: list[float]) -> Visitor:
    """Every third has a file of their own. Each has a mark, in its target's name or in a setting."""
    rng, visitor = random.Random(number), Visitor(address)
    await asyncio.sleep(rng.uniform(0, 10))
    if number % 3:
        await visitor.arrive(f"data={rng.choice(_EXAMPLES)}&max_leaves={1000 + number}")
    else:
        await visitor.arrive()
        table = make_table(3000, 2, 10, seed=number).round(3).rename(columns={"y": f"secret{1000 + number}"})
        await visitor.upload("mine.csv", table.to_csv(index=False).encode())
    end, depth = time.monotonic() + seconds, 30
    while time.monotonic() < end:
        await asyncio.sleep(rng.uniform(*PAUSE))
        if rng.random() < 0.2:
            visitor.page = rng.choice(_PAGES)
            waits.append(await visitor.run())
        else:
            depth = rng.choice([other for other in range(1, 7) if other != depth])
            waits.append(await visitor.slide("Greatest depth", depth))
        marks = set(re.findall(rb"(?:secret|max_leaves=)(\d{4})", visitor.heard))
        if marks != {b"%d" % (1000 + number)}:
            visitor.crashes.append(f"visitor {number} saw the marks {marks}")
    await visitor.socket.close()
    return visitor


async def forester(visitor: Visitor, seconds: float) -> None:
    """Asks for 500 trees on a large file, and leaves before they are grown."""
    try:
        await asyncio.wait_for(visitor.slide("Trees", "500"), seconds)
    except TimeoutError:
        await visitor.socket.close()


def megabytes(pid: int) -> int:
    return int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * 4096 // 2**20


def cpu_seconds(pid: int) -> float:
    return sum(map(int, Path(f"/proc/{pid}/stat").read_text().split()[13:15])) / 100


async def hold_class(address: str, pid: int, seconds: float, with_forest: bool) -> None:
    others = []
    if with_forest:
        large = Visitor(address)
        await large.arrive()
        await large.upload("large.parquet", make_table(100_000, 2).to_parquet())
        large.page = "forest"
        await large.run()
        others.append(asyncio.create_task(forester(large, seconds)))
    waits: list[float] = []
    lesson = asyncio.gather(*(student(address, number, seconds, waits) for number in range(N_VISITORS)))
    memory = []
    while not lesson.done():
        memory.append(megabytes(pid))
        await asyncio.wait([lesson], timeout=seconds / 4)
    await asyncio.gather(*others)
    errors = [error for visitor in await lesson for error in visitor.crashes + visitor.refusals]
    beside = " beside a forest of 500 on 100,000 × 20" * with_forest
    middle, high, worst = np.percentile(waits, [50, 95, 100])
    print(f"{N_VISITORS} visitors{beside}: {len(waits)} updates, {len(errors)} errors")
    print(
        f"  median {middle:.2f} s, 95% within {high:.2f} s, worst {worst:.2f} s; memory {memory} MB",
        *errors[:3],
        flush=True,
    )
    await asyncio.sleep(2)
    before = cpu_seconds(pid)
    await asyncio.sleep(2)
    print(
        f"  2 s after they left, the server used {(cpu_seconds(pid) - before) / 2:.0%} of a core", flush=True
    )


async def warm_up(address: str) -> None:
    teacher = Visitor(address)
    await teacher.arrive()
    for teacher.page in (*_PAGES, "forest"):
        await teacher.run()
    await teacher.socket.close()


def main(seconds: float = 60) -> None:
    with server_process(quiet=True) as (address, server):
        asyncio.run(warm_up(address))
        for with_forest in (False, True):
            asyncio.run(hold_class(address, server.pid, seconds, with_forest))
        # A session is kept for two minutes, in case its visitor comes back.
        time.sleep(150)
        print(f"  150 s later the server holds {megabytes(server.pid)} MB")


if __name__ == "__main__":
    main(*map(float, sys.argv[1:]))
