"""Where the entry script, pages and data sets are."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent

# A wheel carries them inside the package; a checkout keeps them beside it.
APP_ROOT = _PACKAGE / "app" if (_PACKAGE / "app").is_dir() else _PACKAGE.parent

# The environment variable through which the launcher names a file for the app to open.
OPENING_FILE = "TREE_EXPLORER_FILE"
