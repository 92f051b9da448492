"""Files past a limit are refused by a process that is short of memory and time."""

import io
import json
import os
import subprocess
import sys
import zipfile

import numpy as np
import pyarrow as pa
import pyarrow.parquet
import pytest

from tests.helpers import ROOT
from tests.reading.files import read_text, workbook

SPARE_MEGABYTES = 1000
PROCESSOR_SECONDS = 20
CAPPED_READER = f"""
import json, re, resource, sys
from pathlib import Path
from explorer import InputError, read_table

used = int(re.search(r"VmData:\\s*(\\d+)", Path("/proc/self/status").read_text())[1]) * 1024
resource.setrlimit(resource.RLIMIT_DATA, (used + {SPARE_MEGABYTES} * 2**20,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, ({PROCESSOR_SECONDS},) * 2)
for path in sys.argv[1:]:
    try:
        outcome = str(read_table(path).shape)
    except InputError as error:
        outcome = str(error)
    print(json.dumps([Path(path).name, outcome]), flush=True)
"""


def with_parts(parts):
    """A small workbook with some of its parts replaced, each given in pieces."""
    small = zipfile.ZipFile(io.BytesIO(workbook([["a", "b"], [1, 2]])))
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, pieces in ({name: [small.read(name)] for name in small.namelist()} | parts).items():
            with archive.open(name, "w") as entry:
                entry.writelines(pieces)
    return file.getvalue()


def sheet(rows):
    return {"xl/worksheets/sheet1.xml": [b"<worksheet><sheetData>", *rows, b"</sheetData></worksheet>"]}


def far_cell(place):
    return workbook([["a", "b"], [1, 2]], edit=lambda book: book.active.__setitem__(place, 1))


def parquet(**columns):
    pyarrow.parquet.write_table(
        pa.table(columns), file := io.BytesIO(), store_schema=False, compression="zstd"
    )
    return file.getvalue()


def long_text_in_every_cell():
    texts = {"xl/sharedStrings.xml": [b"<sst><si><t>", b"x" * 30_000, b"</t></si></sst>"]}
    return with_parts(texts | sheet([b'<row><c t="s"><v>0</v></c></row>' * 100_000]))


TOO_MUCH = {
    "rows": (lambda: b"a,b\n" + b"1,2\n" * 5_100_000, "more than 5,000,000 rows"),
    "quoted rows": (lambda: b"a,b\n" + b'"x",2\n' * 5_100_000, "more than 5,000,000 rows"),
    "columns": (lambda: (b"1," * 2000 + b"1\n") * 3, "more than 2,000 columns"),
    "a million columns": (lambda: (b"1," * 10**6 + b"1\n") * 3, "more than 2,000 columns"),
    "one wide row": (lambda: b"a,b\n" + b"1,2\n" * 200_000 + b"1," * 1900 + b"\n", "100,000,000 cells"),
    "endless line": (lambda: b"x" * 6_000_000, "longer than 5 MB"),
    "ARFF columns": (lambda: b"@relation r\n" + b"@attribute a real\n" * 2001, "more than 2,000 columns"),
    "Parquet rows": (lambda: parquet(a=np.zeros(5_000_001, np.int8)), "more than 5,000,000 rows"),
    "Parquet text": (
        lambda: parquet(a=pa.DictionaryArray.from_arrays(np.zeros(9000, np.int32), ["x" * 900_000])),
        "unpacks to more than 1,000 MB",
    ),
    "padded workbook": (lambda: with_parts(sheet([b" " * 2**20] * 1001)), "unpacks to more than 1,000 MB"),
    "repeated text": (long_text_in_every_cell, "unpacks to more than 1,000 MB"),
    "last cell of a sheet": (lambda: far_cell("XFD1048576"), "too many cells"),
    "far right cell": (lambda: far_cell("XFD5000"), "too many cells"),
    "far low cell": (lambda: far_cell("CA1000000"), "too many cells"),
}


@pytest.mark.skipif(sys.platform != "linux", reason="the caps are Linux's")
def test_each_limit_is_refused_within_the_caps(tmp_path):
    for name, (make, _) in TOO_MUCH.items():
        (tmp_path / name).write_bytes(make())
    with (tmp_path / "huge").open("wb") as file:
        file.truncate(20 * 2**30)  # takes no room on disk
    causes = {"huge": "larger than 200 MB"} | {name: cause for name, (_, cause) in TOO_MUCH.items()}
    finished = subprocess.run(
        [sys.executable, "-c", CAPPED_READER, *(tmp_path / name for name in causes)],
        capture_output=True,
        text=True,
        cwd=ROOT,
        env=os.environ
        | {"ARROW_DEFAULT_MEMORY_POOL": "system"},  # the usual pool reserves a gigabyte up front
        timeout=180,
    )
    outcomes = dict(map(json.loads, finished.stdout.splitlines()))
    wrong = {
        name: outcomes.get(name) for name, cause in causes.items() if cause not in outcomes.get(name, "")
    }
    assert not wrong, finished.stderr[-500:]


def test_the_widest_table_allowed_is_read():
    header = ",".join(f"x{number}" for number in range(2000))
    assert read_text(header + "\n" + "1," * 1999 + "1\n").table.shape == (1, 2000)
