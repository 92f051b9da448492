"""An analyst's whole job in a real browser, from a spreadsheet's CSV to a project opened after a restart."""

import numpy as np
import pandas as pd
from playwright.sync_api import expect

from tests.browser import serve


def loans(n_rows, seed):
    """A loan is refused when a low income meets a high debt, but for one decision in twenty."""
    rng = np.random.default_rng(seed)
    table = pd.DataFrame(
        {
            "Kunde": [f"K-{seed}{number:04}" for number in range(n_rows)],
            "Einkommen": rng.choice([1200.5, 1800.25, 3500.75, 5200.5], n_rows),
            "Schulden": rng.choice([0.5, 2.5, 8.5, 12.5], n_rows),
            "Größe": rng.normal(170, 10, n_rows).round(1),
        }
    )
    by_rule = (table.Einkommen < 2000) & (table.Schulden > 5)
    labels = np.array(["bewilligt", "abgelehnt"])
    return table.assign(Antrag=labels[(by_rule ^ (rng.random(n_rows) < 0.05)) * 1]), labels[by_rule * 1]


def as_excel_saves_it(table):
    return table.to_csv(sep=";", decimal=",", index=False, lineterminator="\r\n").encode("cp1252")


def download(app, label):
    with app.page.expect_download() as saved:
        app.page.get_by_role("button", name=label).click()
    return saved.value


def test_load_prune_explain_score_report_save_and_reopen(visit, tmp_path):
    app = visit()
    app.upload("Anträge.csv", as_excel_saves_it(loans(800, 1)[0]))
    expect(app.page.get_by_role("heading", name="Predicting Antrag")).to_be_visible()
    app.enter("Rows to split", 4)
    app.enter("Pruning: cp", 0)
    expect(app.page.locator("p.sentence").first).not_to_contain_text("into 3 leaves")

    app.go_to("Pruning", "Can I trust it?")
    app.click("Use the simplest tree within 1 SE")
    app.go_to("Importance", "How it works")
    expect(app.page.locator("p.sentence").first).to_contain_text("Einkommen")

    new_rows, right = loans(50, 2)
    app.go_to("Predict", "Use it")
    app.click("A file of rows")
    app.upload("neu.csv", as_excel_saves_it(new_rows.drop(columns="Antrag")), "[data-testid=stMain]")
    scored = pd.read_csv(download(app, "CSV").path(), sep=None, engine="python", encoding="utf-8-sig")
    assert scored.Kunde.tolist() == new_rows.Kunde.tolist()
    assert scored.prediction.tolist() == right.tolist()

    app.go_to("Export", "Use it")
    report = download(app, "report").path().read_text(encoding="utf-8")
    assert "Schulden" in report and "K-10001" not in report
    app.click("Project")
    download(app, "Save").save_as(project := tmp_path / "loans.tree")

    with serve(str(project)) as restarted:
        again = visit(at=restarted)
        expect(again.page.locator("p.sentence").first).to_contain_text("800 rows into 3 leaves")
        expect(again.page.get_by_role("spinbutton", name="Rows to split")).to_have_value("4")
