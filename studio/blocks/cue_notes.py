"""A phase's cue rows, in words."""

from studio.blocks.wording import ms_text
from studio.project.cue_parts import Condition
from studio.project.timing import CueRow, Root, Timing


def cue_notes(timing: Timing) -> dict[str, list[tuple[CueRow, str]]]:
    """By phase, each row that begins something, with a note such as `coins at start, for 2000 ms`."""
    roots = timing.roots()
    endings: dict[tuple[str, str], list[CueRow]] = {}
    for row in timing.cues:
        if not row.begins:
            endings.setdefault((row.subject, row.target), []).append(row)
    notes: dict[str, list[tuple[CueRow, str]]] = {}
    for row in timing.cues:
        if row.begins:
            root = roots[row.id]
            note = f"{row.target} {'looped from' if row.action == 'loop_sound' else 'at'} {_moment(root)}"
            if row.tween:
                note += f", tweening {', '.join(row.tween.changes())} for {ms_text(row.tween.duration_ms)}"
            elif row.action != "play_sound":
                ends = endings.get((row.subject, row.target), [])
                # An emitter's length is that of its emission, if a row stops it before it is hidden.
                stops = [end for end in ends if end.action.startswith("stop")] or ends
                note += _length(root, [roots[end.id] for end in stops], list(timing.phases))
            if conditions := sorted(text for each in root.conditions for text in _conditions(each)):
                note += f" (only {' and '.join(conditions)})"
            notes.setdefault(root.phase, []).append((row, note))
    return notes


def _conditions(when: Condition) -> list[str]:
    tiers = [f"for the win tier {' or '.join(when.tiers)}"] if when.tiers else []
    return [*tiers, f"in {when.orientation}"] if when.orientation else tiers


def _moment(root: Root) -> str:
    sign = "+" if root.offset_ms > 0 else "−"
    return root.mark + (f" {sign} {ms_text(round(abs(root.offset_ms), 3))}" if root.offset_ms else "")


def _length(start: Root, ends: list[Root], order: list[str]) -> str:
    for end in ends:
        if (end.phase, end.mark) == (start.phase, start.mark) and end.offset_ms >= start.offset_ms:
            return f", for {ms_text(round(end.offset_ms - start.offset_ms, 3))}"
    if not ends:
        return ""
    first = min(ends, key=lambda end: (order.index(end.phase) - order.index(start.phase)) % len(order))
    return f", until {'' if first.phase == start.phase else first.phase + '.'}{_moment(first)}"
