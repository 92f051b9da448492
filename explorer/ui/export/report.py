"""The tab that gives the whole study as a report, and shows it as its readers will see it."""

import streamlit as st

from explorer.export.report import Report
from explorer.model.study import Study
from explorer.ui.downloads import offer
from explorer.ui.progress import progress_bar
from explorer.ui.text import note

_HEIGHT = 540


def show_report(study: Study) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        button = st.empty()
        # Consent is for this data, and does not pass to the next.
        with_rows = st.checkbox(
            "Include individual rows",
            key=f"export_rows_{study.source.key}",
            help="Draws the rows on the map and charts, and lists the first of them. Readers can then see them.",
        )
        note("One file that opens offline in any browser. Print it there for a PDF.")
    with progress_bar("Writing the report…") as progress:
        report = study.memory.get(("report", with_rows), lambda: Report.of(study, with_rows, progress))
    with button:
        offer("Download the report", "report.html", report.html, "text/html", "primary")
    if report.cut_note:
        note(f"{report.cut_note} To show it all, include individual rows, or ask for more rows per leaf.")
    st.iframe(report.html(), height=_HEIGHT, alt="The report")
