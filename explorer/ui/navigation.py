"""The pages, and their groups in the top bar."""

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
        group: [
            st.Page(
                page_path(name),
                title=title,
                default=name == "tree",
                url_path="start" if name == "tree" else name,
            )
            for name, title in titles.items()
        ]
        for group, titles in PAGES.items()
    }
    # Streamlit serves the first page at / only, so /tree needs an entry of its own.
    groups[""].append(st.Page(page_path("tree"), url_path="tree", visibility="hidden"))
    return groups
