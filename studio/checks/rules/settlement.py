"""However a round is played, it is paid for once and ends on the server's amounts."""

from collections.abc import Iterator, Sequence
from itertools import islice

from studio.base.time import MS, to_ms
from studio.checks.finding import Moment
from studio.checks.rule import FLOW, Findings, fault, rule
from studio.checks.rules.visibility import switched_off
from studio.flow.build import build_timeline
from studio.flow.hud import read_meters
from studio.flow.performance import MAX_WORK, TOO_MUCH_WORK, Performance
from studio.flow.step_visits import watch
from studio.play.played_scenarios import SLOW_ANSWER, scenario_timelines
from studio.play.scripts import scripted_log
from studio.project.flow.steps import StepPath
from studio.project.media import Media
from studio.project.project import Project
from studio.project.settings import ORIENTATIONS
from studio.rounds.slot import FreeSpins, HoldAndWin, OwnRound, SlotRound, Spin
from studio.rounds.summary import own_events
from studio.timeline.log import Answer, Drop, Skip, Take, payout_of
from studio.timeline.spots import resolve_spots
from studio.timeline.timeline import Timeline

_METERS = ("win", "balance")
_TAP_GAP = 150 * MS
_MOST_TAPS, _MOST_DROPS = 2000, 500
_MOST_ALONE = 40
"""Phases that are upset one at a time, each in a playing of its own."""
_MOST_WORK = 2 * MAX_WORK
"""For the playings of one scenario together."""


def _differences(timeline: Timeline) -> Iterator[str]:
    """Between the last frame and the server's last answer."""
    currency = timeline.project.settings.currency
    state = [entry.state for entry in timeline.take.log if isinstance(entry, Answer)][-1]
    shown = read_meters(timeline.game_nodes(timeline.end), currency)
    for meter, settled in zip(_METERS, (payout_of(state), state.balance), strict=True):
        if (amount := getattr(shown, meter)) is None:
            yield f"no text shows the {meter} at the end"
        elif amount != settled:
            yield f"the {meter} ends at {currency.show(amount)}, and the server says {currency.show(settled)}"
    if len(timeline.wagers) != 1:
        yield f"{len(timeline.wagers)} wagers are placed"


def _upsets(calm: Timeline) -> Iterator[tuple[str, Sequence[Skip | Drop]]]:
    """The most searching first, since a heavy round gets only as many as there is time for."""
    phases = [phase for phase in calm.phases if phase.end > calm.wagers[0]]
    gap = max(_TAP_GAP, (calm.end - calm.wagers[0]) // _MOST_TAPS)
    taps = [Skip(at=time) for time in range(calm.wagers[0], calm.end, gap)]
    drops = [Drop(at=phase.start) for phase in phases[:: len(phases) // _MOST_DROPS + 1]]
    yield "skips and reconnections throughout", [*taps, *drops]
    yield "repeated reconnections", drops
    yield "skips throughout", taps
    kinds = [*{(phase.name, phase.details.get("event")): phase for phase in reversed(phases)}.values()]
    for phase in kinds[:: -(-len(kinds) // _MOST_ALONE) or 1]:
        time = (phase.start + phase.end) // 2
        yield f"a skip at {to_ms(time):,.0f} ms ({phase.name})", [Skip(at=time)]
        yield f"a reconnection at {to_ms(time):,.0f} ms ({phase.name})", [Drop(at=time)]


def _playings(project: Project, calm: Timeline) -> int:
    """How many there is time for."""
    if any(each.cause == TOO_MUCH_WORK for each in calm.faults):
        return 1
    work = 1

    def note(playing: Performance, _: StepPath) -> None:
        nonlocal work
        work = max(work, playing.work)

    watch(project, calm.take, note)
    return max(_MOST_WORK // work, 1)


@rule("recovery", "scenarios end wrongly after a skip or a reconnection", FLOW, "recovery")
def recovery(project: Project, _: Media) -> Findings:
    for name, scenario in project.scenarios.items():
        # The server is slow, so that the connection is also lost while the round is pending.
        take = Take(log=scripted_log(project, scenario, SLOW_ANSWER, lambda _declined: None))
        calm, found = build_timeline(project, take), ""
        for upset, entries in islice(_upsets(calm), _playings(project, calm)):
            if wrong := next(_differences(build_timeline(project, take.with_entries(*entries))), ""):
                found = f"In {name}, after {upset}, {wrong}."
                if len(entries) == 1:  # The easiest to try again by hand.
                    break
        if found:
            yield fault(("scenarios", name), found)


@rule("final-meters", "scenarios end on amounts that are not the server's", FLOW, "totals")
def final_meters(project: Project, _: Media) -> Findings:
    for name, timeline in scenario_timelines(project).items():
        for wrong in _differences(timeline):
            yield fault(("scenarios", name), f"In {name}, {wrong}.", moment=Moment(name, timeline.end))


@rule("meter-hidden", "meters cannot be seen", ("settings", "layout"), "totals")
def hidden_meters(project: Project, _: Media) -> Findings:
    for meter in _METERS:
        path = ("layout", "layers", meter)
        if found := switched_off(project, meter):
            cause, fix = found
            yield fault((*path, "hidden"), f"The {meter} meter is never seen, since {cause}.", fix)
        for orientation in ORIENTATIONS:
            spot, stage = (
                resolve_spots(project.layout, orientation)[meter],
                project.settings.stage(orientation),
            )
            if not (0 <= spot.x <= stage.width and 0 <= spot.y <= stage.height):
                yield fault((*path, orientation), f"The {meter} meter is off the stage in {orientation}.")


@rule("round-sums", "sums in scenarios do not add up", ("settings.currency", "scenarios"), "totals")
def round_sums(project: Project, _: Media) -> Findings:
    money = project.settings.currency.show
    for name, scenario in project.scenarios.items():
        result = scenario.round
        # Only the studio knows what its own events and fields add to a total, or take from it.
        if isinstance(result, SlotRound) and not (isinstance(result, OwnRound) or any(own_events(result))):
            for what, parts, whole in _sums(result):
                # At the cap, a round wins more than it pays.
                if parts != whole and not (result.capped and parts > whole):
                    message = f"In {name}, {what} is {money(whole)}, but its parts come to {money(parts)}."
                    yield fault(("scenarios", name, "round"), message)
                    break


def _sums(result: SlotRound) -> Iterator[tuple[str, int, int]]:
    """Each total that the player sees, with the sum of its parts and the amount given for it."""
    so_far = 0
    for part in (*filter(None, [result.spin]), *result.features):
        if isinstance(part, Spin | FreeSpins):
            spins = part.spins if isinstance(part, FreeSpins) else (part,)
            running = so_far
            for number, spin in enumerate(spins, 1):
                label = "the paid spin" if part is result.spin else f"free spin {number}"
                wins = sum(win.amount for step in spin.steps for win in step.wins)
                running += spin.win
                yield (
                    f"the win of {label}",
                    round(wins * (spin.boost.multiplier if spin.boost else 1)),
                    spin.win,
                )
                yield f"the total after {label}", running, spin.total
            yield "the feature's win", running - so_far, part.win
        elif isinstance(part, HoldAndWin) and part.prizes:
            yield "the feature's win", sum(prize.amount for prize in part.prizes), part.win
        so_far += part.win
    yield "the payout", so_far, result.payout
