"""Tables as the text that spreadsheets copy, paste and open."""

import csv
import io
import re
from collections.abc import Collection, Iterable, Mapping
from itertools import product
from typing import NamedTuple

from studio.base.errors import InputError

MAX_CHARACTERS = 2_000_000
MOST_TITLE_LINES = 10
DELIMITERS = "\t;,"
_FORMULA = re.compile(r"'*\s*[-+=@]|'*[\t\r\n]")


def as_text(cell: str) -> str:
    """With an apostrophe before anything that a spreadsheet would run as a formula."""
    return "'" + cell if _FORMULA.match(cell) else cell


def table_text(rows: Iterable[Iterable[str | float | None]], delimiter: str = "\t") -> str:
    """Numbers stay numbers and text stays text. Tabs are for the clipboard, and commas for a CSV file."""
    out = io.StringIO()
    csv.writer(out, delimiter=delimiter).writerows(
        [as_text(cell) if isinstance(cell, str) else cell for cell in row] for row in rows
    )
    return out.getvalue()


class SheetLine(NamedTuple):
    number: int
    """The row's number in the spreadsheet, counting the header and blank rows."""
    cells: dict[str, str]


def folded(text: str) -> str:
    """For matching a heading or a keyword whatever its letter case, spaces and punctuation."""
    return re.sub(r"[\W_]", "", text.casefold())


def parse_number(text: str) -> float:
    """With a decimal point or a decimal comma."""
    bare = text.strip().replace("−", "-")
    if re.fullmatch(r"[-+]?[1-9][0-9]{0,2},[0-9]{3}", bare):
        raise InputError(f"{bare!r} is ambiguous: write {bare.replace(',', '')} or {bare.replace(',', '.')}")
    if not re.fullmatch(r"[-+]?(?:[0-9]{1,20}(?:[.,][0-9]*)?|[.,][0-9]+)(?:[eE][-+]?[0-9]{1,2})?", bare):
        raise InputError(f"{bare[:40]!r} is not a number")
    return float(bare.replace(",", "."))


def read_table(
    text: str,
    columns: Iterable[str],
    required: Collection[str] = (),
    aliases: Mapping[str, str] | None = None,
) -> list[SheetLine]:
    """The rows under a header, above which a title may stand. Cells are keyed as in `columns`."""
    if len(text) > MAX_CHARACTERS:
        raise InputError(f"the table is longer than {MAX_CHARACTERS:,} characters")
    lines = list(io.StringIO(text.lstrip("\ufeff"), newline=None))
    above, delimiter = _find_header(lines[:MOST_TITLE_LINES], {*map(folded, required)})
    reader = csv.reader(lines[above:], delimiter=delimiter, strict=True)
    try:
        rows = [(number, row) for number, row in enumerate(reader, above + 1) if "".join(row).strip()]
    except csv.Error as error:
        cause = "a cell's quotation marks do not pair up, or the cell is too long"
        raise InputError(cause, place=f"line {above + reader.line_num}") from error
    if not rows:
        raise InputError("there is no table: copy its rows together with their header")
    header = _header(rows[0][1], list(columns), required, aliases or {})
    return [_record(number, row, header) for number, row in rows[1:]]


def _find_header(lines: list[str], required: set[str]) -> tuple[int, str]:
    """How many lines stand above it, and what stands between its cells."""
    for (above, line), delimiter in product(enumerate(lines), DELIMITERS):
        if required <= {*map(folded, line.split(delimiter))}:
            return above, delimiter
    return 0, "\t"


def _header(
    cells: list[str], columns: list[str], required: Iterable[str], aliases: Mapping[str, str]
) -> list[str]:
    known = {folded(column): column for column in columns} | {"": ""}
    known |= {folded(alias): column for alias, column in aliases.items()}
    for cell in cells:
        if folded(cell) not in known:
            cause = f"{cell.strip()[:40]!r} is not a column; the first row must name columns from: "
            raise InputError(cause + ", ".join(columns), place="header")
    header = [known[folded(cell)] for cell in cells]
    for column in columns:
        if header.count(column) > 1:
            raise InputError(f"the column {column!r} comes twice", place="header")
    for column in required:
        if column not in header:
            raise InputError(f"the column {column!r} is missing", place="header")
    return header


def _record(number: int, row: list[str], header: list[str]) -> SheetLine:
    cells = {column: "" for column in header if column}
    for position, cell in enumerate(each.strip() for each in row):
        if position < len(header) and header[position]:
            cells[header[position]] = cell[1:] if cell[:1] == "'" and _FORMULA.match(cell) else cell
        elif cell:
            raise InputError(f"{cell[:40]!r} is under no heading", place=f"row {number}")
    return SheetLine(number, cells)
