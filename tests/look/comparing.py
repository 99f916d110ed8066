"""How one list of things differs from another, in words."""

import zlib
from collections import defaultdict
from difflib import SequenceMatcher

from tests.look.things import TOLERANCE, usual


def differences(recorded, now):
    if len(recorded) == len(now) and not any(map(_changes, recorded, now)):
        return
    matcher = SequenceMatcher(None, *([_rough(each) for each in side] for side in (recorded, now)), False)
    for _, first, end, first_now, end_now in matcher.get_opcodes():
        before, after = recorded[first:end], now[first_now:end_now]
        if list(map(_kind, before)) == list(map(_kind, after)):
            for old, new in zip(before, after, strict=True):
                if changes := _changes(old, new):
                    yield f"{_name(old)}: {changes}"
        else:
            yield from (f"gone, or elsewhere in the order: {_name(each)}" for each in before)
            yield from (f"new, or elsewhere in the order: {_name(each)}" for each in after)


def digest(things):
    """For rounds that may not be copied. For each kind: a checksum of its words and a sum of its numbers.

    Each number has a weight of its own, so that changes do not cancel, and rounding errors stay small.
    """
    words, sums = defaultdict(str), defaultdict(float)
    for place, thing in enumerate(things):
        kind = _kind(thing)
        words[kind] += f"{place}{_words(thing)}"
        for name, value in thing.items():
            if not isinstance(value, str):
                weight = 1 + _checksum(f"{place}{name}") / 2**16
                sums[kind] += weight * (value - usual(name, value))
    return {kind: [_checksum(words[kind]), sums[kind]] for kind in sorted(words)}


def digest_differences(recorded, now):
    digested = digest(now)
    for kind in sorted(recorded.keys() | digested.keys()):
        (words, total), (words_now, total_now) = (side.get(kind, (None, 0)) for side in (recorded, digested))
        if words != words_now or not abs(total - total_now) <= TOLERANCE:
            what = "place, size or other numbers" if words == words_now else "number, order or words"
            shown = [_name(each) for each in now if _kind(each) == kind]
            yield f"{kind}: another {what}; there are now {len(shown)}: {'; '.join(shown[:3])}"


def _changes(old, new):
    if old == new:
        return ""
    found = []
    for name, like in (old | new).items():
        was, now = (each.get(name, usual(name, like)) for each in (old, new))
        if was != now and (isinstance(was, str) or isinstance(now, str) or not abs(was - now) <= TOLERANCE):
            found.append(f"{name} was {_shown(was)}, is {_shown(now)}")
    return "; ".join(found)


def _kind(thing):
    return f"{thing['is']} {thing.get('of', '')}".strip()


def _words(thing):
    return sorted(item for item in thing.items() if isinstance(item[1], str))


def _rough(thing):
    return _kind(thing), thing.get("frame"), thing.get("text"), thing.get("path"), _where(thing)


def _name(thing):
    named = (repr(thing[name]) for name in ("frame", "text", "path") if name in thing)
    return " ".join([_kind(thing), *named, _where(thing)])


def _where(thing):
    if thing["is"] in ("sound", "phase"):
        return f"at {thing.get('start', 0):.0f} ms"
    return "at {:.0f}, {:.0f}".format(*(thing.get(axis, thing.get(f"{axis}0", 0)) for axis in "xy"))


def _shown(value):
    return repr(value) if isinstance(value, str) else f"{round(value, 2):g}"


def _checksum(text):
    return zlib.crc32(text.encode()) % 2**16
