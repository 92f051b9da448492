"""Whether the day or the month comes first in a column of dates."""

import numpy as np

from explorer.data.reading.cells import matches
from explorer.data.reading.distinct import Distinct
from explorer.data.reading.report import Report, quote


def choose_order(column: Distinct, parsed: dict[str, np.ndarray], european: bool, report: Report) -> str:
    """`parsed` holds the column's dates with the "day" first and with the "month" first."""
    valid = {order: ~np.isnat(values) for order, values in parsed.items()}
    only = {"day": valid["day"] & ~valid["month"], "month": valid["month"] & ~valid["day"]}
    proven = [order for order in only if only[order].any()]
    unclear = valid["day"] & valid["month"] & (parsed["day"] != parsed["month"])
    dotted = not matches(column.texts, "[0-9]{1,2}[-/].*").any()  # 03.04.2025 is day first everywhere
    key = f"dates:{column.name}"
    if len(proven) == 1 or (not proven and dotted):
        order = report.conventions[key] = proven[0] if proven else "day"
        report.note(f"dates were read with the {order} first.", column.name)
        return order
    if proven:
        both = " but also ".join(column.describe(mask) for mask in only.values())
        text = f"{quote(column.name)} has dates in both orders: {both}."
        choices = {order: f"The {order} comes first, and other dates are missing" for order in only}
        return report.ask(
            "dates", text, choices, max(only, key=lambda o: column.rows_in(only[o])), column.name
        )
    if not unclear.any():
        return "day"
    first = np.arange(len(unclear)) == unclear.argmax()
    days = {order: parsed[order][first][0].item() for order in parsed}
    meant = {order: f"{day.day} {day:%B %Y}" for order, day in days.items()}
    text = f"In {quote(column.name)}, {column.describe(first)} could be {meant['day']} or {meant['month']}."
    choices = {order: f"{meant[order]} ({order} first)" for order in meant}
    earlier = [order for key, order in report.conventions.items() if key.startswith("dates:")]
    return report.ask(
        "dates", text, choices, earlier[0] if earlier else "day" if european else "month", column.name
    )
