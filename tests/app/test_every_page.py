"""No page is a dead end."""

import pytest

from explorer.data.catalogue import EXAMPLES
from tests.apps import AWKWARD, start, study_of, words_of
from tests.helpers import ROOT

PAGES = sorted(path.stem for path in (ROOT / "pages").glob("*.py"))


@pytest.mark.parametrize("data", [*EXAMPLES, *AWKWARD])
def test_every_page_opens_and_keeps_the_tree(data):
    app = start(data)
    listing = str(study_of(app).tree)
    for page in PAGES:
        app.switch_page(f"pages/{page}.py").run()
        assert not app.exception, (page, app.exception)
        assert not app.error, (page, app.error[0].value)
        assert words_of(app), page
        assert str(study_of(app).tree) == listing, page
