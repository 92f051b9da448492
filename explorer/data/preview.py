"""The start of a text file, as it is written."""

_BYTES, _LINES, _LETTERS = 200_000, 30, 300


def first_lines(data: bytes, encoding: str) -> str:
    text = data[:_BYTES].decode(encoding, errors="replace").removeprefix("\ufeff")
    return "\n".join(line[:_LETTERS] + "…" * (len(line) > _LETTERS) for line in text.splitlines()[:_LINES])
