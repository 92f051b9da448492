"""Whether a gap between two groups of rows could be chance. Each array has an entry for each comparison."""

import math

import numpy as np

from explorer.cart.records import Flags, Floats, Ints


def chance_of_so_few(hits: Ints, rows: Ints, other_hits: Ints, other_rows: Ints) -> Floats:
    """Fisher's exact test: were the two groups' rows shuffled, the chance that the first gets so few hits."""
    log_factorials = np.append(0, np.log(np.arange(1, (rows + other_rows).max(initial=0) + 1)).cumsum())

    def log_ways(n: Ints, chosen: Ints) -> Floats:
        return log_factorials[n] - log_factorials[chosen] - log_factorials[n - chosen]

    all_hits = hits + other_hits
    # One term for each count of hits that the first group could have, from its own down.
    n_terms = hits - np.maximum(all_hits - other_rows, 0) + 1
    owner = np.repeat(np.arange(len(hits)), n_terms)
    counts = hits[owner] - (np.arange(len(owner)) - (n_terms.cumsum() - n_terms)[owner])
    ways = log_ways(rows[owner], counts) + log_ways(other_rows[owner], all_hits[owner] - counts)
    terms = np.exp(ways - log_ways(rows + other_rows, all_hits)[owner])
    return np.bincount(owner, terms, len(hits)).astype(np.float64)


def chance_of_t(t: Floats, freedom: Ints) -> Floats:
    """The chance that Student's t lies so far from 0, by Wallace's approximation."""
    z = (8 * freedom + 1) / (8 * freedom + 3) * np.sqrt(freedom * np.log1p(t**2 / freedom))
    return np.array([math.erfc(each / math.sqrt(2)) for each in z.tolist()])


def beyond_chance(chances: Floats, false_share: float) -> Flags:
    """Benjamini and Hochberg's rule: on average, at most `false_share` of those picked are there by chance."""
    rising = np.sort(chances)
    passing = rising[rising <= false_share * np.arange(1, len(rising) + 1) / len(rising)]
    return chances <= passing.max(initial=-1)
