"""Can I grow a better tree than CART?"""

import streamlit as st

from explorer.ui import shell, state
from explorer.ui.build import bench
from explorer.ui.build.contest import show_contest
from explorer.ui.build.splitting import note_rows, show_node
from explorer.ui.component import add_style
from explorer.ui.text import heading, note

shell.enter()
add_style("splits.css")
draft = bench.draft()


def begin_challenge() -> None:
    if st.session_state["build_challenge"]:
        bench.start_again()


def commit() -> None:
    st.session_state.update(build_challenge=False, build_view="compare")


with st.container(horizontal=True, vertical_alignment="center"):
    heading("Build a tree")
    st.button(
        "Undo",
        icon=":material/undo:",
        type="tertiary",
        on_click=bench.undo,
        disabled=len(bench.bench().steps) == 1,
    )
    st.button(
        "Clear",
        icon=":material/delete:",
        type="tertiary",
        on_click=bench.start_again,
        disabled=not draft.splits,
    )
    is_challenge = st.toggle(
        "Challenge",
        help="Start from the root with no hints. CART's tree stays hidden until you commit to yours.",
        key="build_challenge",
        on_change=begin_challenge,
        persist_state="session",
    )
    if is_challenge:
        view = "build"
        st.button("Commit, and see CART's tree", on_click=commit, disabled=not draft.splits)
    else:
        views = {"build": "Build", "compare": "Compare with CART"}
        view = st.segmented_control(
            "View",
            list(views),
            format_func=views.__getitem__,
            required=True,
            label_visibility="collapsed",
            **state.bound(
                "build_view_box",
                st.session_state.get("build_view", "build"),
                lambda view: st.session_state.update(build_view=view),
            ),
        )

if view == "compare":
    show_contest(draft)
else:
    show_node(draft, hints=not is_challenge)
    note_rows(draft)
if waiting := len(bench.bench().steps[-1]) - len(draft.splits):
    note(f"{waiting} of your splits cannot be made with the rows and features now in use, and are left out.")
st.toggle(
    "Use my tree on every page",
    help="To draw it, predict with it, export it or save it in a project.",
    **state.bound("build_use", bench.is_in_use(), bench.use_everywhere),
)
