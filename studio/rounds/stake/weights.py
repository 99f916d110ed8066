"""A mode's lookup table: a line of `id,weight,payout` for each book."""

import csv
import math
from collections.abc import Iterator
from pathlib import Path

from studio.base.errors import InputError
from studio.base.files import naming, ordinary_size


def read_weights(path: Path) -> Iterator[tuple[str, float]]:
    """Each id with its weight. Blank lines, and a first line of column names, are passed over."""
    ordinary_size(path)
    with naming(path), path.open(encoding="utf-8-sig", newline="") as file:
        lines = csv.reader(file, skipinitialspace=True)
        try:
            for cells in lines:
                is_heading = lines.line_num == 1 and len(cells) > 1 and cells[1].strip()[:1].isalpha()
                if "".join(cells).strip() and not is_heading:
                    yield cells[0].strip(), _weight(cells)
        except UnicodeDecodeError:
            raise
        except (csv.Error, ValueError) as error:
            cause = "should be id,weight,payout, with a weight that is a number of 0 or more"
            raise InputError(cause, path, f"line {lines.line_num}") from error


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


def _weight(cells: list[str]) -> float:
    weight = float(cells[1]) if len(cells) in (2, 3) else math.nan
    if not 0 <= weight < 1e30:
        raise ValueError(cells)
    return weight
