"""What is suggested and pointed out about a table."""

import numpy as np
import pandas as pd
import pytest

from explorer.analysis.table.giveaway import giveaways
from explorer.analysis.table.profile import profile
from explorer.data.dataset import Dataset
from explorer.data.suggest import left_out_by_default, suggest_target
from tests.helpers import dataset

FILLER = " ".join(f"v{n}" for n in range(8))


@pytest.mark.parametrize(
    ("file", "columns", "target"),
    [
        ("data.csv", "a b c", "c"),
        ("data.csv", "a Class: c", "Class"),
        ("data.csv", "a has_churned: c", "has_churned"),
        ("data.csv", "a SalePrice c", "SalePrice"),
        ("data.csv", "Age EstimatedSalary Purchased:", "Purchased"),
        ("data.csv", f"{FILLER} Salary NewLeague:", "Salary"),
        ("auto.data", f"mpg {FILLER} origin:", "mpg"),
        ("Bank_Personal_Loan_Modelling.xlsx", "Income PersonalLoan: CreditCard:", "PersonalLoan"),
        ("sales_by_region.csv", "sales region: c", "sales"),
        ("age_study.csv", "age b c", "c"),
        ("data.csv", "a b day", "b"),
    ],
)
def test_the_suggested_target(file, columns, target):
    rng = np.random.default_rng(0)
    cells = {
        name.rstrip(":"): rng.choice(["p", "q"], 50) if ":" in name else rng.random(50)
        for name in columns.split()
    }
    table = pd.DataFrame(cells)
    if "day" in table:
        table["day"] = pd.date_range("2025-01-01", periods=50)
    assert suggest_target(table, file) == target


def test_without_a_header_a_first_column_of_two_labels_is_the_class():
    table = pd.DataFrame(
        {f"Column {n + 1}": list(text) for n, text in enumerate(["epepep", "xxyyzz", "ggmmdd"])}
    )
    assert suggest_target(table) == "Column 1"
    assert suggest_target(table.rename(columns={"Column 1": "sex"})) == "Column 3"


def test_free_text_and_postal_codes_are_left_out():
    table = dataset("iris").assign(remark=[f"it grew in bed {n} by the wall" for n in range(150)])
    table["ZIP Code"] = 90000 + np.arange(150) * 7 % 40
    reasons = left_out_by_default(table, "Species")
    assert "free text" in reasons["remark"] and "postal code" in reasons["ZIP Code"] and len(reasons) == 2


def test_copies_codes_and_bands_of_the_target_give_it_away():
    people = dataset("titanic")
    code = people.survived.factorize()[0]
    people = people.assign(fate=np.array(["lost", "saved"])[code], payout=code * 500 + people.index % 97)
    people.loc[:3, "payout"] = 250
    assert giveaways(Dataset.prepare(people, "survived")) == ["fate", "payout"]
    houses = dataset("ames_train")
    houses = houses.assign(
        log=np.log(houses.Sale_Price), band=pd.qcut(houses.Sale_Price, 3, labels=list("abc"))
    )
    assert giveaways(Dataset.prepare(houses, "Sale_Price")) == ["log", "band"]


def test_good_features_names_and_a_sorted_file_give_nothing_away():
    iris = dataset("iris").assign(
        name=[f"n{row}" for row in range(150)], constant=1, rare=np.arange(150) == 0
    )
    features = [name for name in iris if name != "Species"]
    assert giveaways(Dataset.prepare(iris, "Species", features)) == []
    assert giveaways(Dataset.prepare(iris, "rare", features[:4])) == []
    assert giveaways(Dataset.prepare(dataset("play_outside"), "Play")) == []


@pytest.mark.parametrize("column", ["age", "sex", "sibsp"])
def test_a_distribution_counts_every_row_once_under_its_class(column):
    people = dataset("titanic")
    codes = people.survived.factorize()[0]
    found = profile(people[column], codes, 2)
    assert found.n_missing == people[column].isna().sum()
    assert list(found.counts.sum(axis=0)[:2]) == list(people[column].groupby(codes).count())


@pytest.mark.parametrize(
    "values", [np.arange(90), np.linspace(-1, 1, 90) * 1.7e308, np.arange(90) * 1e-300, 1e15 + np.arange(90)]
)
def test_even_values_give_an_even_histogram(values):
    heights = profile(pd.Series(values), np.zeros(90, int), 0).counts.ravel()
    assert heights.sum() == 90 and len(heights) > 10 and np.ptp(heights[:-1]) <= 1
