"""A column as its different texts, and each row's place among them."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from explorer.data.reading.edges import bounds, pieces

MOST_LABELS = 5_000  # beyond this it is names or free text
_RUN = 4  # cells that are looked up as one text
_MOST_LABELS_IN_RUNS = 6
_NEW = -1


def look_up(column: pa.ChunkedArray) -> tuple[pa.StringArray, np.ndarray | None]:
    """Names repeat too seldom to be worth it: then each row keeps its own text, and there are no places."""
    # The first rows nearly always hold every text, and looking those up is quicker than collecting them.
    texts = column[: MOST_LABELS + 1].unique()
    if len(texts) > MOST_LABELS:
        return column.combine_chunks(), None
    if len(texts) <= _MOST_LABELS_IN_RUNS and len(column) > MOST_LABELS:
        places = np.concatenate([_by_runs(cells, texts) for cells in pieces(column)])
    else:
        places = _one_by_one(column, texts)
    if places.min() == _NEW:
        is_new = places == _NEW
        new = column.filter(is_new).combine_chunks().dictionary_encode()
        places = places.astype(np.int32)
        places[is_new] = new.indices.to_numpy() + len(texts)
        texts = pa.concat_arrays([texts, new.dictionary])
    return texts, places


def _one_by_one(cells: pa.StringArray | pa.ChunkedArray, texts: pa.StringArray) -> np.ndarray:
    places = pc.index_in(cells, texts)
    return (places.fill_null(_NEW) if places.null_count else places).cast(pa.int16(), safe=False).to_numpy()


def _by_runs(cells: pa.StringArray, texts: pa.StringArray) -> np.ndarray:
    """Among few labels, whole runs of cells repeat, and one run of each kind stands for all the others."""
    n_runs = len(cells) // _RUN
    cuts = bounds(cells)[: n_runs * _RUN + 1]
    lengths = np.diff(cuts)
    if not 0 < lengths.max(initial=0) < 256:
        return _one_by_one(cells, texts)
    runs = pa.StringArray.from_buffers(n_runs, pa.py_buffer(cuts[::_RUN].copy()), cells.buffers()[2])
    kinds = runs.dictionary_encode().indices.to_numpy().astype(np.intp)
    models = np.empty(kinds.max() + 1, np.intp)
    models[kinds] = np.arange(n_runs)

    # "a", "bc" and "ab", "c" are one text, so a run that is cut unlike its model stands for itself.
    shapes = lengths.astype(np.uint8).view(f"u{_RUN}")
    unlike = np.flatnonzero(shapes[models].take(kinds) != shapes)
    kinds[unlike] = len(models) + np.arange(len(unlike))
    rows = np.append(models, unlike)[:, None] * _RUN + np.arange(_RUN)
    places = _one_by_one(cells.take(rows.ravel()), texts).reshape(rows.shape)
    return np.append(places.take(kinds, axis=0), _one_by_one(cells[n_runs * _RUN :], texts))
