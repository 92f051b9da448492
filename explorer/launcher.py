"""The `tree-explorer` command."""

import argparse
import ctypes
import os
import sys
import threading
from collections.abc import Sequence
from pathlib import Path

import pyarrow as pa

from explorer.data.source import example_source
from explorer.model.study import Choices, Study
from explorer.paths import APP_ROOT, OPENING_FILE

_LOOPBACK = ("127.0.0.1", "localhost", "::1")
_M_ARENA_MAX = -8  # from malloc.h


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="tree-explorer", description="See and understand decision trees.")
    parser.add_argument(
        "file",
        metavar="FILE",
        nargs="?",
        type=Path,
        help="a data file or saved project to open in place of iris",
    )
    parser.add_argument("--port", metavar="N", type=int, help="default: 8501, or the next free port")
    parser.add_argument(
        "--host",
        metavar="H",
        default=_LOOPBACK[0],
        help="the address to listen on (default: this computer only). Anyone who can reach it can use the app, "
        "and sees FILE",
    )
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    parser.add_argument(
        "--max-megabytes", metavar="MB", type=int, help="the largest file accepted (default: 200)"
    )
    options = parser.parse_args(arguments)
    if options.file and not (options.file.is_file() and os.access(options.file, os.R_OK)):
        parser.error(f"there is no readable file {options.file}. Check its name and folder")
    if options.port is not None and not 1 <= options.port <= 65535:
        parser.error(f"the port cannot be {options.port}. Use a number from 1 to 65535")
    if options.max_megabytes is not None and options.max_megabytes < 1:
        parser.error("--max-megabytes must be 1 or more")

    flags = [f"--server.address={options.host}", f"--server.headless={options.no_browser}"]
    if options.host not in _LOOPBACK:
        flags.append("--server.allowedHosts=*")
    if options.port:
        flags.append(f"--server.port={options.port}")
    if options.max_megabytes:
        flags.append(f"--server.maxUploadSize={options.max_megabytes}")
    os.environ[OPENING_FILE] = str(options.file.resolve()) if options.file else ""
    _use_one_heap()

    from streamlit.web import cli

    threading.Thread(target=_start_engine, daemon=True).start()
    cli.main(["run", str(APP_ROOT / "streamlit_app.py"), *flags], prog_name=parser.prog)


def _start_engine() -> None:
    """The first fit loads or compiles the kernels, which need not wait for the browser."""
    iris = example_source("iris")
    _ = Study(iris, Choices.default(iris)).tree


def _use_one_heap() -> None:
    """With a heap for each thread, the memory of visitors who have left is never given back."""
    pa.set_memory_pool(pa.system_memory_pool())
    if sys.platform == "linux":
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)
