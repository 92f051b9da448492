"""Numbers as people write them: either decimal mark, thousands separators, signs and symbols."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from explorer.data.reading.cells import matches, on_every_core

_SPACE = " \u00a0\u202f\u2009"
SYMBOL = r"(?:[A-Z]{0,2}\$|[€£¥₹₩₽₺₪%]|USD|EUR|GBP|CHF|JPY|kr\.?|zł|Kč)"
CODE = r"0[0-9]+|[0-9]{16,}"  # a number would lose its leading zeros, or its last digits


def _number_pattern(mark: str) -> str:
    other = "," if mark == "." else "."
    wholes = ["[0-9]+", f"[1-9][0-9]{{0,2}}(?:[{other}'’{_SPACE}][0-9]{{3}})+"]
    if mark == ".":
        wholes.append("[1-9][0-9]?(?:,[0-9]{2})+,[0-9]{3}")  # India's 12,34,567
    digits = (
        rf"(?:(?:{'|'.join(wholes)})(?:[{mark}](?:[-–]{{1,2}}|[0-9]*))?|[{mark}][0-9]+)(?:[eE][-+]?[0-9]+)?"
    )
    gap, sign = f"[{_SPACE}]*", "[-+−–]"
    amount = f"(?:{SYMBOL}{gap}{digits}|{digits}(?:{gap}{SYMBOL})?)"
    in_brackets = rf"\({amount}\)|{SYMBOL}{gap}\({digits}\)"  # how accountants write a minus
    nothing = f"{SYMBOL}{gap}-|-{gap}{SYMBOL}"  # and a zero
    return rf"{sign}?{amount}|{SYMBOL}{gap}{sign}{digits}|{in_brackets}|{digits}-|{nothing}"


NUMBER = {mark: _number_pattern(mark) for mark in ".,"}
ANY_NUMBER = "|".join(NUMBER.values())
BARE_NUMBER = re.compile(r"-?[0-9]{1,40}(?:\.[0-9]{1,40})?")  # spares most cells the slow patterns


def looks_like_number(cell: str) -> bool:
    return len(cell) < 100 and bool(BARE_NUMBER.fullmatch(cell) or re.fullmatch(ANY_NUMBER, cell.strip()))


def count_proofs(texts: pa.Array) -> dict[str, int]:
    """For each decimal mark, how many of the texts are numbers with that mark only."""
    point, comma = (matches(texts, NUMBER[mark]) for mark in ".,")
    return {".": int((point & ~comma).sum()), ",": int((comma & ~point).sum())}


def parse_numbers(texts: pa.Array, mark: str) -> np.ndarray:
    """NaN wherever a text is not a finite number with this decimal mark."""
    return on_every_core(lambda part: _parse_numbers(part, mark), texts) if len(texts) else np.empty(0)


def _parse_numbers(texts: pa.Array, mark: str) -> np.ndarray:
    valid = matches(texts, NUMBER[mark])
    chosen = texts.filter(valid)
    chosen = pc.replace_substring_regex(chosen, "^[^0-9]+$", "0")
    negative = matches(chosen, r"[^0-9]*[-−–(].*|.*[0-9]-")  # but 12,- is a price without cents
    digits = pc.replace_substring_regex(chosen, rf"^(?:kr\.|[^0-9.,])+|[^0-9]+$|[^-+0-9eE{mark}]", "")
    digits = pc.replace_substring(digits, ",", ".")
    # A hundredth is taken in the text, as 12.3 / 100 is not the 0.123 that a workbook stores.
    percent, scaled = matches(chosen, ".*%.*"), matches(digits, ".*[eE].*")
    digits = pc.if_else(percent & ~scaled, pc.binary_join_element_wise(digits, "e-2", ""), digits)
    values = digits.cast(pa.float64()).to_numpy(zero_copy_only=False) / np.where(percent & scaled, 100, 1)
    numbers = np.full(len(texts), np.nan)
    numbers[valid] = np.where(negative, -values, values)
    numbers[np.isinf(numbers)] = np.nan
    return numbers


def whole_if_possible(numbers: np.ndarray) -> np.ndarray:
    if numbers.dtype.kind != "f" or any((part != np.trunc(part)).any() for part in (numbers[:100], numbers)):
        return numbers
    return numbers.astype(np.int64) if np.abs(numbers).max() < 2**53 else numbers
