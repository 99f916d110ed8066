"""The log as a tester reads it: a row for each thing that happened, in order of time."""

from collections.abc import Iterable, Iterator
from operator import attrgetter
from typing import NamedTuple

from studio.base.money import Currency
from studio.base.spreadsheet import table_text
from studio.base.time import Ticks, to_ms
from studio.rounds.cards import TableState
from studio.timeline.log import SESSION_TOKEN, Answer, Drop, Marker, Press, ServerState, Switch, Switches
from studio.timeline.timeline import Timeline

SWITCH_TITLES = {"fast": "Fast Play", "mute": "Mute", "no_effects": "No Effects"}
TIME = attrgetter("time")


class LogRow(NamedTuple):
    time: Ticks
    kind: str
    words: str
    token: int | None = None


def log_rows(timeline: Timeline) -> list[LogRow]:
    """Of a take whose entries all have times: play by hand, or a recording."""
    rows = [
        *_entry_rows(timeline),
        *(LogRow(phase.start, "phase", phase.path) for phase in timeline.phases),
        *(LogRow(cue.start, "sound", cue.key + (" (loop)" if cue.loop else "")) for cue in timeline.sounds),
    ]
    return sorted((row for row in rows if timeline.start <= row.time <= timeline.end), key=TIME)


def log_csv(rows: Iterable[LogRow]) -> str:
    """With the mark by which a spreadsheet knows UTF-8."""
    lines = ((round(to_ms(row.time), 3), row.kind, row.token, row.words) for row in rows)
    return "\ufeff" + table_text([("time_ms", "kind", "token", "what"), *lines], ",")


def _entry_rows(timeline: Timeline) -> Iterator[LogRow]:
    currency, switches = timeline.project.settings.currency, timeline.take.switches
    awaited, receipts = set(), set()
    for entry in timeline.take.log:
        if entry.at is None:
            continue
        if isinstance(entry, Press):
            awaited.add(entry.token)
            yield LogRow(entry.at, "press", _request(entry, timeline), entry.token)
        elif isinstance(entry, Answer):
            words = ("Receipt: " if entry.token in receipts else "") + _state(entry.state, currency)
            is_first = entry.token in awaited or entry.token == SESSION_TOKEN
            awaited.discard(entry.token)
            yield LogRow(
                entry.at, "answer", words if is_first else f"Duplicate, ignored: {words}", entry.token
            )
        elif isinstance(entry, Drop):
            if entry.token is not None:
                awaited.add(entry.token)
                receipts.add(entry.token)
            yield LogRow(entry.at, "drop", "Connection lost", entry.token)
        elif isinstance(entry, Switch):
            yield LogRow(entry.at, "switch", ", ".join(_switched(switches, entry.switches, currency)))
            switches = entry.switches
        else:
            yield LogRow(entry.at, entry.kind, entry.comment if isinstance(entry, Marker) else "Skip")


def _request(press: Press, timeline: Timeline) -> str:
    request, settings = press.request, timeline.project.settings
    stake = settings.currency.show(request.stake)
    if request.action == "bet":
        return f"Bet {stake} on hand {request.hand + 1}"
    if not settings.bets_in_stages:
        return f"Spin at {stake}"
    return "Deal" if press.opens_round else "Deal the next stage"


def _state(state: ServerState, currency: Currency) -> str:
    if isinstance(state, TableState):
        what, win = f"{state.round_id} {state.stage or ''}".strip(), state.win if state.winners else None
    else:
        what, win = (state.round.id, state.round.payout) if state.round else ("", None)
    won = "" if win is None else f"win {currency.show(win)}"
    return ", ".join(filter(None, (won, f"balance {currency.show(state.balance)}", what and f"round {what}")))


def _switched(before: Switches, after: Switches, currency: Currency) -> Iterator[str]:
    for name, title in SWITCH_TITLES.items():
        if getattr(before, name) != getattr(after, name):
            yield f"{title} {'on' if getattr(after, name) else 'off'}"
    if before.stake != after.stake:
        yield f"Stake {currency.show(after.stake)}"
