"""`python -m tests.look` lists all that differs from the recorded look, and `--write` records it again."""

import argparse
import sys

import pytest

from tests.look import record
from tests.look.cases import CASES
from tests.look.pictures import FOLDER, PICTURES, paint, picture_fault, write_picture
from ui.drawing.offscreen import start_offscreen


def unless_outside_is_missing(work, case):
    try:
        return work(case)
    except pytest.skip.Exception as skipped:
        print(f"{case.name}: {skipped}", file=sys.stderr)
        return None


def write():
    record.write({name: unless_outside_is_missing(record.take, case) for name, case in CASES.items()})
    for name in PICTURES:
        picture = paint(name)
        if not (FOLDER / f"{name}.webp").exists() or picture_fault(name, picture):
            write_picture(name, picture)


def faults():
    for case in CASES.values():
        yield from unless_outside_is_missing(lambda each: list(record.faults(each)), case) or ()
    yield from filter(None, (picture_fault(name, paint(name)) for name in PICTURES))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--write", action="store_true")
    writes = parser.parse_args().write
    start_offscreen()
    if writes:
        write()
    else:
        found = list(faults())
        print("\n".join(found) or "Nothing differs.")
        sys.exit(bool(found))
