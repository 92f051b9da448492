"""The browser's address. It is read when a visitor arrives, and then kept in step with what they see."""

from urllib.parse import urlencode

import streamlit as st

from explorer.export.link import query_of, study_of
from explorer.lessons.course import place_of
from explorer.model.numbers import list_text
from explorer.ui import presenting, state
from explorer.ui.component import mount
from explorer.ui.lessons import session


def follow_link() -> None:
    if "arrived" in st.session_state:
        return
    st.session_state["arrived"] = True
    query, visit = st.query_params.to_dict(), state.visit()
    presenting.turn(query.pop("present", "") == "true")
    if "lesson" in query:
        session.go_to(*place_of(query))
        return
    node = query.pop("node", "")
    if not query:
        return
    study, refused = study_of(query)
    state.take_up(study)
    if node and not (node.isdecimal() and len(node) < 12 and study.tree.node(int(node))):
        refused.append("node")
    elif node:
        state.select(int(node))
    if refused:
        values = list_text([f"{key} “{query.get(key, node):.40}”" for key in refused])
        visit.notice = f"The link asks for something impossible, so the default is used in place of {values}."


def show_in_address(page: str) -> None:
    sitting = session.sitting()
    query = sitting.place.query if sitting else query_of(state.study())
    if "data" in query and (node := state.selected_node()):
        query["node"] = str(node.number)
    if presenting.is_on():
        query["present"] = "true"
    mount("address", "address", {"page": page, "query": urlencode(query, safe=",:")})
