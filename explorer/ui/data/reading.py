"""How the file was read, with every guess open to change."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

import streamlit as st

from explorer.data.preview import first_lines
from explorer.data.reading import ENCODINGS, SEPARATORS, ReadOptions, Understood
from explorer.data.reading.limits import MAX_ROWS
from explorer.data.source import Source
from explorer.ui import state
from explorer.ui.data import changes
from explorer.ui.data.findings import ask
from explorer.ui.tables import show_rows
from explorer.ui.text import heading, note, say

_MOST_NOTES = 100
_MARKS = {".": "Point (1.5)", ",": "Comma (1,5)"}
_USUAL_MARKERS = ["?", "NA", "N/A", "NaN", "None", "null", "-", "#N/A"]


def show_reading(source: Source) -> None:
    if not source.file or source.controls:
        say("These rows are generated, so there is no file to read. Their controls are in the sidebar.")
        _offer_fresh_start(source)
        return
    file, reading = source.file, source.file.reading
    choose_options(reading.options, reading.understood, changes.read_again, "data")
    ask(reading, reading.questions, "open")
    lines = first_lines(file.data, reading.understood.encoding) if reading.understood.encoding else None
    before, after = st.columns([2, 3]) if lines else (None, st.container())
    if before:
        with before:
            heading("The file begins", 2)
            st.code(lines, language=None, line_numbers=True, height=262)
    with after:
        heading("It was read as", 2)
        show_rows(reading.table.head(8), height=262)
    for text in reading.notes[:_MOST_NOTES] or ["Nothing was skipped or changed." * (not reading.answered)]:
        note(text)
    if len(reading.notes) > _MOST_NOTES:
        note(f"The first {_MOST_NOTES} of {len(reading.notes):,} notes.")
    if reading.notes or reading.questions:
        note("Questions and notes number the rows as the file does. Tables number only the rows of data.")
    if reading.answered:
        heading("Your answers", 2)
        ask(reading, reading.answered, "answered")
    _offer_fresh_start(source)


def _offer_fresh_start(source: Source) -> None:
    afresh = ReadOptions(names=source.options.names)
    if source.options != afresh:
        st.button(
            "Work everything out afresh",
            icon=":material/restart_alt:",
            help="Forgets the options, answers and column types that you set. Your column names stay.",
            key="data_afresh",
            on_click=changes.read_again,
            args=(afresh,),
        )


def show_refused(file: state.RefusedFile) -> None:
    """A file that could not be used may only need another separator, encoding or target."""

    def dismiss() -> None:
        now = state.visit()
        now.refused = now.problem = None

    with st.container(border=True):
        with st.container(horizontal=True, vertical_alignment="center"):
            heading(f"Try “{file.name}” another way", 2)
            st.button("Give it up", key="data_give_up", on_click=dismiss)
        choose_options(
            file.options, None, lambda options: state.open_file(file.name, file.data, options), "data_retry"
        )
        if len(file.columns) > 1:
            st.selectbox(
                "Target",
                file.columns,
                width=300,
                **state.bound(
                    "data_retry_target",
                    None,
                    lambda name: state.open_file(file.name, file.data, file.options, name),
                ),
            )


def choose_options(
    options: ReadOptions, found: Understood | None, use: Callable[[ReadOptions], object], prefix: str
) -> None:
    """Without `found`, nothing is known of the file, and every option is offered."""

    def bound(name: str, value: Any) -> dict[str, Any]:
        def set_option(entered: Any) -> None:
            with state.refusing_bad_input():
                # Another sheet is another table, to which nothing said about this one applies.
                base = ReadOptions() if name == "sheet" else options
                entered = None if entered == "" else entered
                use(replace(base, **{name: entered}))

        return state.bound(f"{prefix}_{name}", value, set_option)

    def menu(label: str, name: str, titles: Mapping[str, str], **more: Any) -> None:
        given, guess = getattr(options, name), getattr(found, name, None)
        titles = {**titles, **({given: given} if given and given not in titles else {})}
        st.selectbox(
            label,
            list(titles),
            index=None,
            format_func=lambda key: titles.get(key, key),
            placeholder=f"Auto: {titles.get(guess, guess)}" if guess and not given else "Auto",
            **more,
            **bound(name, given),
        )

    form = found.format if found else "text"
    if form == "parquet":
        note("A Parquet file states its own layout and types.")
    with st.container(horizontal=True):
        if found and found.sheets:
            st.selectbox("Sheet", found.sheets, **bound("sheet", found.sheet))
        elif not found:
            st.text_input("Sheet, in a workbook", **bound("sheet", options.sheet or ""))
        if form == "text":
            menu(
                "Separator",
                "separator",
                SEPARATORS,
                accept_new_options=True,
                help="Or type any one character.",
            )
        if form in ("text", "workbook"):
            menu("Decimal mark", "decimal", _MARKS)
            st.number_input(
                "Header row",
                0,
                MAX_ROWS,
                value=None,
                placeholder=f"Auto: {found.header_row or 'none'}" if found else "Auto",
                help="The row that names the columns. 0 means that there is none.",
                **bound("header_row", options.header_row),
            )
        if form in ("text", "arff"):
            menu("Encoding", "encoding", ENCODINGS, width=310)
    with st.container(horizontal=True):
        for name, label, usual, explanation in (
            ("missing", "Also missing", ["-999", "-99", "0", "unknown", "NA", "None"], "in every column"),
            ("not_missing", "Not missing", _USUAL_MARKERS, "although it is a usual marker"),
        ):
            markers = list(getattr(options, name))
            st.multiselect(
                label,
                list(dict.fromkeys(usual + markers)),
                accept_new_options=True,
                select_all=False,
                placeholder="Choose or type a marker",
                help=f"A cell like this is {label.lower().removeprefix('also ')} {explanation}. "
                "Blanks, ?, Excel's errors and, among numbers, NA, None and dashes are missing as a rule.",
                **bound(name, markers),
            )


def offer_paste() -> None:
    def use() -> None:
        text = st.session_state["data_pasted"]
        state.open_file("Pasted text", text.encode(errors="replace"))
        if not state.visit().problem:
            st.session_state.update(data_pasted="", data_paste=False)

    menu = st.popover("Paste", icon=":material/content_paste:", key="data_paste", on_change="rerun")
    with menu.form("data_paste_form", border=False, width=560):
        st.text_area("Cells copied from a spreadsheet, or CSV text", height=220, key="data_pasted")
        st.form_submit_button("Use this table", type="primary", key="data_use_pasted", on_click=use)
