"""Showing text that may hold the user's own words. Streamlit reads most strings as Markdown, which can fetch URLs."""

import html
import re

import streamlit as st

# Screen readers are given a widget's label with its backslashes, so what is harmless where it stands has none.
_HARMLESS = r"""[,;?'"%/(]|(?<=[^\W_])_(?=[^\W_])|(?<=[^\d])[.)]|(?<=\d)\.(?=\d)|(?<=.)[-+=>]|[:<](?= )"""
_PUNCTUATION = re.compile(rf"(?!{_HARMLESS})([!-/:-@\[-`{{-~])")
# Links, emoji codes and arrows are found after escapes are undone, so an invisible joiner breaks them up.
_STILL_SPECIAL = re.compile(r"(?<=:)(?=\S)|(?<=www)(?=\.)|(?<=\S)(?=@)|(?<=[-<>~])(?=[-=>])", re.IGNORECASE)


def literal(text: str) -> str:
    """Markdown that shows `text` as typed: for labels, help, options, captions, errors and the like."""
    return _PUNCTUATION.sub(r"\\\1", _STILL_SPECIAL.sub("\u2060", " ".join(text.split())))


def say(text: str) -> None:
    """A plain sentence."""
    st.html(f'<p class="sentence">{html.escape(text)}</p>')


def note(*remarks: str) -> None:
    """Quieter remarks, such as what was sampled or left out, as one paragraph. Empty ones are dropped."""
    if text := " ".join(filter(None, remarks)):
        st.html(f'<p class="note">{html.escape(text)}</p>')


def heading(text: str, level: int = 1) -> None:
    st.html(f'<h{level} class="heading">{html.escape(text)}</h{level}>')
