"""A Parquet file to cells. Its columns keep the types that it declares."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from explorer.data.reading.cells import Cells
from explorer.data.reading.limits import Limits
from explorer.data.reading.names import unique_names
from explorer.data.reading.options import ColumnType
from explorer.data.reading.report import Report, quote
from explorer.data.reading.result import Understood
from explorer.errors import InputError

BATCH_ROWS = 2**16


def read_parquet(data: memoryview, limits: Limits, report: Report) -> Cells:
    try:
        table = _unpack(data, limits, report)
    except InputError:
        raise
    except (pa.ArrowException, OSError, ValueError) as error:
        raise InputError("The Parquet file is damaged. Save or download it again.") from error
    given = ["" if name.startswith("__index_level_") else name for name in table.column_names]
    columns, declared = {}, {}
    for name, column in zip(unique_names(given, report), table.columns, strict=True):
        columns[name], declared[name] = _convert(name, column, report)
    return Cells(columns, np.arange(1, table.num_rows + 1), Understood("parquet"), declared)


def _unpack(data: memoryview, limits: Limits, report: Report) -> pa.Table:
    import pyarrow.parquet

    file = pyarrow.parquet.ParquetFile(pa.BufferReader(data))
    groups = [file.metadata.row_group(index) for index in range(file.num_row_groups)]
    limits.check_shape(sum(group.num_rows for group in groups), len(file.schema_arrow))
    limits.check_unpacked(sum(group.total_byte_size for group in groups))
    usable = []
    for field in file.schema_arrow:
        if pa.types.is_nested(field.type) or isinstance(field.type, pa.BaseExtensionType):
            report.note(
                f"{quote(field.name)} was left out: its cells are not single numbers, dates or texts."
            )
        else:
            usable.append(field.name)
    # Texts are read as a dictionary, so that a long one in every row is noticed before it fills the memory.
    loose = [field.name for field in file.schema_arrow if not pa.types.is_dictionary(field.type)]
    packed = pyarrow.parquet.ParquetFile(pa.BufferReader(data), read_dictionary=set(loose) & set(usable))
    batches, size = [], 0
    for batch in packed.iter_batches(BATCH_ROWS, columns=list(dict.fromkeys(usable))):
        size += sum(map(_unpacked_size, batch))
        limits.check_unpacked(size)
        batches.append(batch)
    table = pa.Table.from_batches(batches) if batches else pa.table({})
    table.validate(full=True)
    columns = [
        _without_dictionary(column) if name in loose else column
        for name, column in zip(table.column_names, table.columns, strict=True)
    ]
    return pa.table(columns, names=table.column_names)


def _unpacked_size(column: pa.Array) -> int:
    if not pa.types.is_dictionary(column.type):
        return column.nbytes
    return pc.sum(pc.binary_length(column.dictionary).take(column.indices), min_count=0).as_py()


def _without_dictionary(column: pa.ChunkedArray) -> pa.ChunkedArray:
    return column.cast(column.type.value_type) if pa.types.is_dictionary(column.type) else column


def _convert(name: str, column: pa.ChunkedArray, report: Report) -> tuple[pa.ChunkedArray, ColumnType]:
    kind, types = column.type, pa.types
    if types.is_integer(kind) or types.is_float64(kind):
        widened = types.is_integer(kind) and kind.bit_width < 64
        return column.cast(pa.int64()) if widened else column, ColumnType("number")
    if types.is_floating(kind) or types.is_decimal(kind):  # through text, so that a short 0.1 stays 0.1
        return column.cast(pa.string()).cast(pa.float64()), ColumnType("number")
    if types.is_timestamp(kind) or types.is_date(kind):
        if getattr(kind, "tz", None):
            report.note("times with a time zone were changed to UTC.", name)
        return column.cast(pa.timestamp("us"), safe=False), ColumnType("date")
    if types.is_duration(kind):
        report.note("lengths of time were read as seconds.", name)
        per_second = {"s": 1.0, "ms": 1e3, "us": 1e6, "ns": 1e9}[kind.unit]
        ticks = column.cast(pa.int64()).cast(pa.float64(), safe=False)
        return pc.divide(ticks, per_second), ColumnType("number")
    try:
        if types.is_dictionary(kind):
            column = column.unify_dictionaries()
            order = tuple(column.chunk(0).dictionary.cast(pa.string()).drop_null().to_pylist())
            return column, ColumnType("ordered" if kind.ordered else "category", order)
        text = column.cast(pa.string())
    except pa.ArrowException as error:
        raise InputError(f"{quote(name)} holds binary data. Save the file without that column.") from error
    return pc.utf8_capitalize(text) if types.is_boolean(kind) else text, ColumnType("category")
