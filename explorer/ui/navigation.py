"""The pages, and their groups in the top bar."""

from functools import partial

import streamlit as st

from explorer.paths import APP_ROOT

# By group: the name of each script in pages/, which is also its address, and its title.
PAGES = {
    "": {"tree": "Tree", "data": "Data", "lessons": "Lessons"},
    "How it works": {
        "splits": "Splits",
        "boundaries": "Boundaries",
        "importance": "Importance",
        "dependence": "Dependence",
        "build": "Build a tree",
    },
    "Can I trust it?": {"pruning": "Pruning", "instability": "Instability", "forest": "Forest"},
    "Use it": {"predict": "Predict", "export": "Export"},
}
TITLES = {name: title for pages in PAGES.values() for name, title in pages.items()}


def page_path(name: str) -> str:
    """For st.switch_page and st.page_link."""
    return str(APP_ROOT / "pages" / f"{name}.py")


def pages() -> dict[str, list[st.Page]]:
    groups = {
        group: [st.Page(page_path(name), title=title, url_path=name) for name, title in titles.items()]
        for group, titles in PAGES.items()
    }
    # Streamlit gives a page one address, so / and /tree are two entries. The bar shows the one arrived at.
    at_tree = st.session_state.setdefault("arrived_at_tree", (st.context.url or "").endswith("/tree"))
    shown, hidden = ("tree", "start") if at_tree else ("start", "tree")
    tree = partial(st.Page, page_path("tree"), title=TITLES["tree"])
    groups[""][0] = tree(url_path=shown, default=not at_tree)
    groups[""].append(tree(url_path=hidden, default=at_tree, visibility="hidden"))
    return groups
