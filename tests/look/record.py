"""The recorded look: taking it, keeping it, and holding a case to it."""

import json
import lzma
from collections import Counter
from functools import cache
from pathlib import Path

from studio.base.time import MS, NEVER
from tests.look.comparing import differences, digest, digest_differences
from tests.look.things import heard, phases, seen

FILE = Path(__file__).parent / "recorded.jsonl.xz"
LONGEST_GAP_MS = 300
GOLDEN = 0.6180339887
"""Spreads the frames unevenly, so that none falls on a beat, or where one picture gives way to the next."""


def take(case):
    timeline, media = case.play()
    keep = digest if case.is_outside else list
    frames = [[ms, keep(seen(timeline, round(ms * MS), media))] for ms in _moments(timeline, case.samples)]
    return {"phases": keep(phases(timeline)), "sounds": keep(heard(timeline)), "frames": frames}


def faults(case):
    """Each names the case, the time and the thing. Frames are taken at the times that were recorded."""
    record, (timeline, media) = json.loads(_lines()[case.name]), case.play()
    compare = digest_differences if case.is_outside else differences
    for part, now in (("phases", phases(timeline)), ("sounds", heard(timeline))):
        yield from (f"{case.name}, {part}: {each}" for each in compare(record[part], now))
    for ms, things in record["frames"]:
        time = round(ms * MS)
        for each in compare(things, seen(timeline, time, media)):
            yield f"{case.name}, at {ms:.1f} ms in {timeline.phase_at(time).path}: {each}"


def recorded_names():
    return list(_lines())


def write(cases):
    """Without the outside rounds, their cases keep what was recorded."""
    lines = {name: _lines()[name] if record is None else _text(record) for name, record in cases.items()}
    text = "".join(f"{name}\t{line}\n" for name, line in lines.items())
    FILE.write_bytes(lzma.compress(text.encode(), preset=9))


@cache
def _lines():
    return dict(line.split("\t") for line in lzma.decompress(FILE.read_bytes()).decode().splitlines())


def _text(record):
    rounded = json.loads(json.dumps(record), parse_float=lambda text: round(float(text), 2) + 0.0)
    return json.dumps(rounded, separators=(",", ":"), sort_keys=True)


def _moments(timeline, samples):
    """Entrances and exits are brief, so a phase that is looked at closely is also seen near either end."""
    met, moments = Counter(), []
    for number, phase in enumerate(timeline.phases):
        start = phase.start / MS
        length = 1000 if phase.end == NEVER else phase.end / MS - start
        met[phase.name] += 1
        first = met[phase.name] == 1 and (start >= 0 or samples > 2)
        count = max(samples, 1) if first else int(number % (1 if samples > 2 else 5) == 0)
        if samples > 2:
            count = max(count, int(length / LONGEST_GAP_MS))
        offsets = [length * (each + (0.3 + GOLDEN * (number + each)) % 1) / count for each in range(count)]
        if first and samples > 2:
            offsets += [41.3, 163.7, length - 87.1]
        if phase.skipped_at is not None:
            offsets += [length - 11.3, length + 11.3, length + 170.9]
        moments += [round(start + offset, 1) + 0.03 for offset in offsets if offset > 0 and length]
    return sorted({round(ms, 2) for ms in moments})
