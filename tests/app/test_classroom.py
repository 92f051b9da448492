"""Several visitors on one real server."""

import asyncio
import sys
import time

import pytest

from benchmarks.classroom import megabytes
from benchmarks.measure import make_table
from tests.browser import server_process
from tests.visitor import Visitor, play


@pytest.mark.skipif(sys.platform != "linux", reason="reads the server's memory from /proc")
def test_a_visitor_is_forgotten_after_leaving_and_no_other_is_disturbed(monkeypatch):
    async def lesson(address, pid):
        stays, leaves = Visitor(address), Visitor(address)
        for visitor, n_rows, mark in ((stays, 300, "stays"), (leaves, 200_000, "leaves")):
            await visitor.arrive()
            table = make_table(n_rows, 2).rename(columns={"y": f"secret_{mark}"})
            await visitor.upload("mine.parquet", table.to_parquet())
        assert b"secret_leaves" in leaves.heard and b"secret_stays" not in leaves.heard
        await asyncio.sleep(2)  # a sweep gives back what was only borrowed for reading
        held = megabytes(pid)
        await leaves.socket.close()
        deadline = time.monotonic() + 60
        while held - megabytes(pid) < 64:  # the table and its encoded copy
            assert time.monotonic() < deadline
            await asyncio.sleep(0.2)
        await stays.slide("Greatest depth", 2)
        assert b"secret_stays" in stays.heard and b"secret_leaves" not in stays.heard
        assert not stays.crashes + leaves.crashes

    monkeypatch.setenv("STREAMLIT_SERVER_DISCONNECTED_SESSION_TTL", "8")
    with server_process() as (address, server):
        play(lesson(address, server.pid))
