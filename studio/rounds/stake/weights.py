"""A mode's lookup table: a line of `id,weight,payout` for each book."""

import csv
import re
from collections.abc import Iterator
from itertools import chain, islice, product
from pathlib import Path

from studio.base.errors import InputError
from studio.base.files import naming, ordinary_size
from studio.base.plurals import counted
from studio.base.spreadsheet import DELIMITERS, MOST_TITLE_LINES, parse_number

_FORM = "should be id,weight,payout"
_NUMBER = re.compile(r'[\s"]*[-+]?[0-9][0-9.,]*([eE][-+]?[0-9]+)?[\s"]*')
_RESPELLED_ID = re.compile(r"[0-9]+[.,]0+|[0-9]([.,][0-9]+)?E\+[0-9]{2}")
"""As spreadsheets and data frames write a whole number."""
_GROUPED = re.compile(r"[1-9][0-9]{0,2}\.[0-9]{3}")
"""Where cells are parted by semicolons, a point often groups thousands."""


def read_weights(path: Path) -> Iterator[tuple[str, float]]:
    """Each id with its weight. Blank lines, and a title or column names above the rows, are passed over."""
    ordinary_size(path)
    with naming(path), path.open(encoding="utf-8-sig", newline="") as file:
        head = [*islice(file, MOST_TITLE_LINES)]
        above, delimiter = _first_row(head)
        lines = csv.reader(chain(head[above:], file), delimiter=delimiter, skipinitialspace=True)
        try:
            for cells in lines:
                if "".join(cells).strip() and not cells[0].startswith("```"):
                    yield _row(cells, delimiter)
        except (csv.Error, InputError) as error:
            cause = f"{_FORM}: {error}" if isinstance(error, InputError) else _FORM
            raise InputError(cause, path, f"line {above + lines.line_num}") from error


def _first_row(head: list[str]) -> tuple[int, str]:
    """How many lines stand above it, and what stands between its cells. It may be a broken one."""
    for (above, line), delimiter in product(enumerate(head), DELIMITERS):
        first, *others = (bool(_NUMBER.fullmatch(cell)) for cell in line.split(delimiter))
        if others and (first or any(others[1:]) or others == [True]):
            return above, delimiter
    return 0, ","


def _row(cells: list[str], delimiter: str) -> tuple[str, float]:
    if len(cells) < 2 or "".join(cells[3:]).strip():
        raise InputError(f"it has {counted(len(cells), 'cell')}")
    if not (round_id := cells[0].strip()):
        raise InputError("it has no id")
    if not round_id.isdecimal() and _RESPELLED_ID.fullmatch(round_id):
        round_id = f"{float(round_id.replace(',', '.')):.15g}"
    if delimiter == ";" and _GROUPED.fullmatch(cells[1]):
        raise InputError(f"{cells[1]!r} is ambiguous: write it without a separator of thousands")
    try:
        weight = float(cells[1])
    except ValueError:
        weight = parse_number(cells[1])
    if not 0 <= weight < 1e30:
        raise InputError(f"a weight is a number of 0 or more, not {cells[1].strip()[:40]}")
    return round_id, weight


class LookupTable:
    """Gives each book's weight in turn. Tables follow their books' order, and then none has to be held."""

    def __init__(self, path: Path) -> None:
        self.lines = sum(1 for _ in read_weights(path))  # A broken table is refused before any work.
        self._rest = read_weights(path)
        self._passed: dict[str, float] = {}

    def take(self, round_id: str) -> float | None:
        """None if it has no line, or none left."""
        if round_id in self._passed:
            return self._passed.pop(round_id)
        for listed, weight in self._rest:
            if listed == round_id:
                return weight
            self._passed[listed] = weight
        return None
