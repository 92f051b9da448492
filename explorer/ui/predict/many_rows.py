"""Predictions for a file of new rows."""

from dataclasses import dataclass, field
from functools import partial
from pathlib import PurePath

import pandas as pd
import streamlit as st

from explorer.analysis.predicting.new_rows import (
    KEEP_EVERY_ROW,
    Predictions,
    missing_columns,
    missing_sentence,
    read_new_rows,
)
from explorer.data.reading import Reading
from explorer.data.source import File
from explorer.export.spreadsheets import CSV, EXCEL, to_csv, to_excel, why_not_excel, why_too_large_for_excel
from explorer.model.numbers import count_text, list_text
from explorer.model.study import Study
from explorer.ui import state
from explorer.ui.downloads import offer
from explorer.ui.predict.one_case import extent_of
from explorer.ui.text import literal, note, say
from explorer.ui.uploads import uploader

_SHOWN_ROWS, _SHOWN_CELLS, _MOST_DOUBTS = 500, 50_000, 5


@dataclass(eq=False)
class Upload:
    """Kept apart from its widget, which forgets the file when the visitor leaves the page."""

    name: str
    data: bytes
    sheet: str | None = None
    answers: dict[str, str] = field(default_factory=lambda: dict(KEEP_EVERY_ROW))
    file: File | None = None
    read_as: object = None  # what `file` was read with
    predictions: Predictions | None = None


def show_file(study: Study) -> None:
    upload: Upload | None = st.session_state.get("predict_upload")
    if not upload:
        _invite(study)
        return
    top = st.container(horizontal=True, vertical_alignment="center")
    with top:
        say(upload.name)
        st.button("Choose another file", on_click=lambda: st.session_state.pop("predict_upload"))
    file = _read(study, upload)
    _ask(upload, file.reading)
    needed, surrogates = missing_columns(study.tree, file.reading.table)
    if needed:
        st.warning(literal(f"{missing_sentence(needed, file.reading.table)} Add or rename it in the file."))
        if not st.checkbox(
            "Predict anyway, taking it as blank", key=f"predict_anyway_{hash((upload, *needed))}"
        ):
            return
    if not upload.predictions or (upload.predictions.tree, upload.predictions.file) != (study.tree, file):
        upload.predictions = Predictions(study.tree, file, extent_of(study))
    with top:
        _offer_downloads(upload.predictions)
    _show(upload.predictions, surrogates)


def _invite(study: Study) -> None:
    def keep(name: str, data: bytes) -> None:
        st.session_state["predict_upload"] = Upload(name, data)

    tree = study.tree
    say("Upload new rows, and get them back with the prediction, the leaf and its rule beside each.")
    uploader("A file of new rows", "predict_file", keep, label_visibility="collapsed")
    needed, _ = missing_columns(tree, pd.DataFrame())
    wants = (
        f"It needs the {'column' if len(needed) == 1 else 'columns'} {list_text(needed, most=12)}, in any order. "
        * bool(needed)
    )
    note(
        f"{wants}Cells may be empty, and other columns are kept. CSV, Excel, Parquet and ARFF files all work."
    )
    template = study.source.table[[column.name for column in tree.features]].head(5)
    offer("Five rows as a template", "new_rows.csv", lambda: to_csv(template), CSV)


def _read(study: Study, upload: Upload) -> File:
    source, target = study.source, study.choices.target
    read_as = (source.original, target, upload.sheet, dict(upload.answers))
    if not upload.file or upload.read_as != read_as:
        with st.spinner("Reading the file…"):
            upload.file = read_new_rows(
                source, upload.name, upload.data, state.max_megabytes(), upload.sheet, upload.answers, target
            )
        upload.read_as = read_as
    return upload.file


def _ask(upload: Upload, reading: Reading) -> None:
    """Whatever the training file did not settle about this one."""
    if len(sheets := reading.understood.sheets) > 1:
        binding = state.bound("predict_sheet", reading.understood.sheet, partial(setattr, upload, "sheet"))
        st.selectbox("Sheet", sheets, width=300, **binding)
    for question in (*reading.questions, *(each for each in reading.answered if each.key in upload.answers)):
        labels = {choice.value: choice.label for choice in question.choices}
        binding = state.bound(
            f"predict_ask_{question.key}", question.assumed, partial(upload.answers.__setitem__, question.key)
        )
        st.selectbox(literal(question.text), list(labels), format_func=labels.__getitem__, **binding)


def _offer_downloads(predictions: Predictions) -> None:
    table, understood = predictions.table, predictions.file.reading.understood
    whole = partial(predictions.whole, state.max_megabytes())
    stem = f"{PurePath(predictions.file.name).stem}_predicted"
    # The download follows the file's own conventions, so that it opens wherever the file did.
    separator = understood.separator if understood.separator in (";", "\t", "|") else ","
    decimal = understood.decimal if separator != "," and understood.decimal else "."
    numbers = table.select_dtypes("number")
    too_large = why_too_large_for_excel(
        len(table), table.shape[1] + predictions.added(1).shape[1]
    ) or why_not_excel(table)
    offer("CSV", f"{stem}.csv", lambda: to_csv(whole(), separator, decimal), CSV, "primary")
    offer(
        "Excel",
        f"{stem}.xlsx",
        lambda: to_excel(whole(), "Predictions", numbers=numbers),
        EXCEL,
        why_not=too_large,
    )


def _show(predictions: Predictions, absent_surrogates: list[str]) -> None:
    table = predictions.table
    added = predictions.added(min(_SHOWN_ROWS, _SHOWN_CELLS // table.shape[1] + 1))
    added = added.apply(lambda cells: cells.astype(cells.cat.categories.dtype))
    shown = pd.concat([added, table.head(len(added))], axis=1)
    formats = {name: st.column_config.NumberColumn(format="%.3f") for name in added if name.startswith("P(")}
    formats[predictions.name_for("rule")] = st.column_config.TextColumn(width=260)
    height = min(430, 28 * len(shown) + 38)
    st.dataframe(
        shown.set_axis(shown.index + 1), height=height, row_height=28, placeholder="", column_config=formats
    )
    say(predictions.sentence())

    remarks = [f"The first {len(shown):,} rows are shown; the download has them all."] * (
        len(shown) < len(table)
    )
    doubts = sorted(((int(rows.sum()), text) for text, rows in predictions.doubts.items()), reverse=True)
    if doubts:
        listed = list_text(
            [f"{text} in {count_text(count, 'row')}" for count, text in doubts], most=_MOST_DOUBTS
        )
        remarks.append(
            f"Where the tree asked, {listed}. “{predictions.name_for('remark')}” marks those rows; "
            "a blank or an unknown level follows a surrogate, or else the majority."
        )
    if absent_surrogates:
        remarks.append(
            f"The file lacks {list_text(absent_surrogates, most=8)}, which would stand in for blank values."
        )
    if (name := predictions.name_for("prediction")) != "prediction":
        remarks.append(f"The file has its own prediction column, so the tree's is “{name}”.")
    note(*remarks)
    note(*predictions.file.reading.notes)
