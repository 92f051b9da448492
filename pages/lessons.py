"""Where do I start?"""

import streamlit as st

from explorer.lessons.course import PARTS, PLACES, Place
from explorer.ui import shell
from explorer.ui.component import add_style
from explorer.ui.lessons import session
from explorer.ui.text import heading, note

shell.enter()
add_style("lessons.css")
last = session.last_place()

with st.container(horizontal=True, vertical_alignment="center"):
    heading("Learn how trees work")
    if last and last != PLACES[-1]:
        start, label = last, f"Go on with lesson {last.lesson_number}, step {last.number}"
    else:
        start, label = PLACES[0], "New to trees? Start here"
    st.button(
        label,
        key="course_start",
        type="primary",
        icon=":material/play_arrow:",
        on_click=session.go_to,
        args=(start,),
    )

with st.container(key="lesson_contents"):
    for part, lessons in PARTS.items():
        heading(part, 2)
        for place in map(Place, lessons):
            st.button(
                f"**{place.lesson_number}\\. {place.lesson.title}** {place.lesson.summary}",
                key=f"course_open_{place.lesson.key}",
                width="stretch",
                on_click=session.go_to,
                args=(place,),
            )
note(
    "Lessons run on the real pages, with data of their own; yours comes back when you leave. "
    "Page Down and Page Up move from step to step."
)
