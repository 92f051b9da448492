"""The Streamlit interface: state, caches, sidebar and components."""
