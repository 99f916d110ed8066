"""Fits a recorded log to a flow whose timing may have changed, so that every round ends as it did."""

from collections.abc import Iterator, Sequence

from studio.base.errors import InputError
from studio.base.time import SECOND, Ticks, to_ms
from studio.flow.build import build_timeline
from studio.project.project import Project
from studio.timeline.log import Answer, Entry, Marker, Press, Skip, Switch, Take
from studio.timeline.timeline import Timeline

TAIL = 2 * SECOND
"""How long a recording runs on once the game is waiting, for coins to fall and sounds to ring out."""
_READING = SECOND
"""How long a popup stands that the recording has no press for."""
_MOST_POPUPS = 200


def fitted(project: Project, take: Take, finish: bool, answer_delay: Ticks = 0) -> Take:
    """From time 0. A press that comes too soon waits for the game, and all after it moves along.

    A log that fits stays as it is. With `finish`, the last round's popups are dismissed too.
    """
    log: list[Entry] = []
    this_round, timeline = take.model_copy(update={"log": ()}), None
    shift = -_at(take.log[0])
    turns = list(_turns(take.log))
    for number, (press, entries) in enumerate(turns, 1):
        if timeline:
            if timeline.awaited != "press":
                raise InputError(f"the press at {to_ms(_at(press)):g} ms comes before the last is answered")
            earliest = max(timeline.awaited_from, *(_at(each) for each in this_round.log))
            shift = max(shift, earliest + press.opens_round - _at(press))
        moved = [entry.model_copy(update={"at": _at(entry) + shift}) for entry in (press, *entries)]
        moved = [_delayed(entry, press.token, _at(moved[0]) + answer_delay) for entry in moved]
        if timeline and press.opens_round:
            log += this_round.log
            this_round = _next_round(project, this_round, moved[0])
        timeline = build_timeline(project, this_round.with_entries(*moved))
        if finish or number < len(turns):
            timeline = _dismissed(timeline)
        this_round = timeline.take
    assert timeline
    log += this_round.log
    until = max([timeline.awaited_from, *(entry.at for entry in log if isinstance(entry, Marker))]) + TAIL
    kept = sorted((entry for entry in log if _at(entry) <= until), key=_at)
    return take.model_copy(update={"log": tuple(kept), "until": until})


def _at(entry: Entry) -> Ticks:
    return entry.at or 0


def _turns(log: Sequence[Entry]) -> Iterator[tuple[Press, Sequence[Entry]]]:
    """Each press, with all that comes before the next."""
    presses = [(position, entry) for position, entry in enumerate(log) if isinstance(entry, Press)]
    ends = [*(position for position, _ in presses[1:]), len(log)]
    return ((press, log[position + 1 : end]) for (position, press), end in zip(presses, ends, strict=True))


def _delayed(entry: Entry, token: int, due: Ticks) -> Entry:
    is_early = isinstance(entry, Answer) and entry.token == token and _at(entry) < due
    return entry.model_copy(update={"at": due}) if is_early else entry


def _next_round(project: Project, played: Take, wager: Entry) -> Take:
    """An empty take that starts where `played` ends, so that the work grows no faster than the log."""
    openings = build_timeline(project, played.with_entries(wager)).openings
    if len(openings) != 2:
        raise InputError(f"the wager at {to_ms(_at(wager)):g} ms comes in the middle of a round")
    switches = [played.switches, *(entry.switches for entry in played.log if isinstance(entry, Switch))]
    return played.model_copy(update={"log": (), "opening": openings[-1], "switches": switches[-1]})


def _dismissed(timeline: Timeline) -> Timeline:
    for _ in range(_MOST_POPUPS):
        if timeline.awaited != "dismissal":
            break
        skip = Skip(at=timeline.awaited_from + _READING)
        timeline = build_timeline(timeline.project, timeline.take.with_entries(skip))
    return timeline
