"""Starting the app: from a checkout, and from a wheel installed elsewhere."""

import subprocess
import sys
import tomllib

import pytest
from playwright.sync_api import expect

from explorer.launcher import main
from tests.browser import serve
from tests.helpers import ROOT, dataset


def test_the_installed_wheel_opens_a_file_and_takes_an_upload(visit, tmp_path, monkeypatch):
    run = {"check": True, "capture_output": True}
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, **run
    )
    [wheel] = tmp_path.glob("*.whl")
    site = tmp_path / "site"
    subprocess.run(
        [sys.executable, "-m", "pip", "install", "--no-deps", "--no-index", "--target", site, wheel], **run
    )
    monkeypatch.setenv("PYTHONPATH", str(site))
    where = subprocess.run(
        [sys.executable, "-c", "from explorer.paths import *; print(APP_ROOT)"],
        cwd=tmp_path,
        text=True,
        **run,
    )
    assert where.stdout.startswith(str(site))

    dataset("penguins").to_csv(tmp_path / "birds.csv", index=False)
    passengers = dataset("titanic").sample(frac=1, random_state=0)
    passengers.insert(0, "PassengerId", range(1, 1310))
    passengers["Name"] = [f'Smith, Mr. "{number}"' for number in passengers.PassengerId]
    passengers["Ticket"] = [f"A/{number * 7 % 900}" for number in passengers.PassengerId]
    with serve("birds.csv", command=[site / "bin" / "tree-explorer"], cwd=tmp_path) as address:
        app = visit(at=address)
        expect(app.node(1)).to_contain_text("Adelie")
        expect(app.page.get_by_text("Deploy")).to_have_count(0)
        app.upload("passengers.csv", passengers.to_csv(index=False).encode())
        expect(app.node(2)).to_contain_text("sex = male")
        expect(app.page.get_by_text("Not used: PassengerId, Name and Ticket")).to_be_visible()
        app.choose("Data", "Ames house prices")
        expect(app.node(2)).to_contain_text("1,708 rows")


@pytest.mark.parametrize("page", ["tree", "splits"])
def test_a_deep_link_works_on_a_cold_server(visit, page):
    command = [sys.executable, "-m", "streamlit", "run", "streamlit_app.py"]
    with serve(command=command, flags=("--server.headless=true", "--server.port")) as address:
        app = visit(page, at=address)
        expect(app.page.get_by_role("combobox", name="Target")).to_be_visible()
        expect(app.page.get_by_text("Page not found")).to_have_count(0)
        assert app.page.url.startswith(f"{address}/{page}")


def test_defaults_keep_data_on_this_computer():
    config = tomllib.loads((ROOT / ".streamlit" / "config.toml").read_text())
    assert config["server"]["address"] == "127.0.0.1"
    assert not config["server"]["showEmailPrompt"] and not config["browser"]["gatherUsageStats"]


@pytest.mark.parametrize(
    ("arguments", "cause"), [(["nowhere.csv"], "no readable file"), (["--port", "70000"], "port cannot")]
)
def test_bad_arguments_name_their_cause(arguments, cause, capsys):
    with pytest.raises(SystemExit):
        main(arguments)
    assert cause in capsys.readouterr().err
