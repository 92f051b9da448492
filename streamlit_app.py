"""Tree Explorer. Start it with `tree-explorer`, or with `streamlit run streamlit_app.py`."""

from explorer.ui import shell

shell.run()
