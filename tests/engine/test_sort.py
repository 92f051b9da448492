import numpy as np
import pytest

from explorer.cart.sort import sorted_rows


@pytest.mark.parametrize("n_rows", [1, 2, 64, 1000, 70_000])
def test_rows_come_in_numpys_order_even_when_values_differ_only_in_their_last_bits(n_rows):
    rng, largest = np.random.default_rng(n_rows), np.finfo(float).max
    steps = rng.integers(0, 50, n_rows)
    values = np.array(
        [
            rng.normal(size=n_rows),
            1 + steps * 2.0**-52,
            -1e8 - steps * 1e-8,
            np.where(steps < 10, np.nan, steps),
            rng.choice([np.nan, largest, -largest, 0.0, -0.0, 5e-324, -5e-324], n_rows),
            np.full(n_rows, np.nan),
            np.where(steps < 10, -np.nan, 1.7e9 + steps),
            rng.normal(size=n_rows) * 10.0 ** rng.integers(-300, 300, n_rows),
            np.where(steps == 0, 0, 1e9 + rng.random(n_rows)),
        ]
    )
    order = sorted_rows(values)
    np.testing.assert_array_equal(np.take_along_axis(values, order, 1), np.sort(values))
    assert (np.sort(order) == np.arange(n_rows)).all()
