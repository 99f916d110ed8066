"""Anticipation as it is played, held against the server's rounds. It shares no code with the flow's rule."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from studio.base.time import Ticks
from studio.checks.finding import Finding, Fix, Moment
from studio.checks.rule import FLOW, Findings, fault, rule
from studio.flow.performance import Performance
from studio.flow.step_visits import watch
from studio.play.played_scenarios import scenario_timelines
from studio.project.branches import phases_doing, reachable_steps
from studio.project.flow.parts.reels import AIM, ANTICIPATE, Anticipation
from studio.project.flow.steps import ActionStep, StepPath
from studio.project.flow.values import StepFault, whole
from studio.project.media import Media
from studio.project.project import Project
from studio.rounds.slot import Board, SlotRound, Spin, spins_of
from studio.rounds.summary import own_events
from studio.timeline.timeline import Timeline

_SETTING = ("flow", "parts", "reels", "anticipation")


class _Played(NamedTuple):
    scenario: str
    round: SlotRound
    spin: Spin
    free: bool
    aimed_at: Ticks
    slow: dict[int, Ticks]
    """When each reel that anticipates begins to."""


@rule("anticipation", "anticipations disagree with the rounds", FLOW, "anticipation")
def anticipation(project: Project, _: Media) -> Findings:
    if project.reels is None or not phases_doing(project, ANTICIPATE):
        return
    setting, spins = project.reels.anticipation, list(_spins(project))
    landed = {reel for each in spins for reel in _bonus_reels(each.spin.board, setting)}
    if strays := sorted(reel for reel in landed if not _eligible(reel, setting)):
        path, reels = (*_SETTING, "eligible_reels"), [reel + 1 for reel in strays]
        message = (
            f"The server lands BONUS on reel {', '.join(map(str, reels))}, which is not listed as eligible."
        )
        yield fault(path, message, Fix("List it", {path: sorted({*setting.eligible_reels, *reels})}))
    names = {setting.symbol} if setting.symbol else _scatter_names(spins)
    found: dict[tuple[object, ...], Finding] = {}
    for each in spins:
        for finding in (*_wrong_count(each, setting), *_wrong_reels(each, setting, names, landed)):
            found.setdefault((each.scenario, finding.path), finding)
    yield from found.values()


def _spins(project: Project) -> Iterator[_Played]:
    steps = {
        path: step
        for path, step in reachable_steps(project)
        if isinstance(step, ActionStep) and step.do in (AIM, ANTICIPATE)
    }
    for name, timeline in scenario_timelines(project).items():
        if isinstance(result := project.scenarios[name].round, SlotRound):
            yield from _watched(name, result, timeline, steps)


def _watched(
    name: str, result: SlotRound, timeline: Timeline, steps: dict[StepPath, ActionStep]
) -> list[_Played]:
    """Each of the round's spins that the reels are aimed at, whatever the flow calls its phases."""
    waiting, found = spins_of(result), list[_Played]()
    slow: dict[int, Ticks] = {}

    def note(playing: Performance, path: StepPath) -> None:
        nonlocal slow
        with suppress(StepFault):
            if not ((step := steps.get(path)) and playing.evaluate(step.when)):
                return
            if step.do == ANTICIPATE:
                slow[whole(playing.evaluate(step.given.get("reel")))] = playing.show.now
                return
            slow, board = {}, playing.evaluate(step.given.get("board"))
            if spin := next((each for each in waiting if each.board == board), None):
                waiting.remove(spin)
                found.append(_Played(name, result, spin, spin is not result.spin, playing.show.now, slow))

    watch(timeline.project, timeline.take, note)
    return found


def _bonus_reels(board: Board, setting: Anticipation) -> list[int]:
    """The reel of each BONUS symbol."""
    return [
        reel
        for reel, symbols in enumerate(board)
        for symbol in symbols
        if symbol.name == setting.symbol or (symbol.scatter and not setting.symbol)
    ]


def _scatter_names(spins: list[_Played]) -> set[str]:
    return {symbol.name for each in spins for reel in each.spin.board for symbol in reel if symbol.scatter}


def _eligible(reel: int, setting: Anticipation) -> bool:
    return not setting.eligible_reels or reel + 1 in setting.eligible_reels


def _required(it: _Played, setting: Anticipation) -> tuple[str, int]:
    key = "required_in_free_spins" if it.free else "required"
    return key, getattr(setting, key)


def _wrong_count(it: _Played, setting: Anticipation) -> Findings:
    key, required = _required(it, setting)
    count = max(len(_bonus_reels(board, setting)) for board in (it.spin.board, it.spin.last_board))
    stopped = len(_bonus_reels(it.spin.board, setting))
    # One of a studio's own events may be what the symbols trigger.
    is_excused = it.spin.trigger or it.round.capped or any(own_events(it.round))
    if it.spin.trigger and it.spin.trigger.cells and count < required:
        said = f"the server triggers on {count} BONUS symbols, and anticipation expects {required}"
    elif it.slow and stopped >= required and not is_excused:
        said = f"{stopped} BONUS symbols land as anticipated, and the server triggers nothing"
    else:
        return
    place = f"the free spins of {it.scenario}" if it.free else it.scenario
    moment = Moment(it.scenario, min(it.slow.values(), default=it.aimed_at))
    yield fault((*_SETTING, key if count else "symbol"), f"In {place}, {said}.", moment=moment)


def _wrong_reels(it: _Played, setting: Anticipation, names: set[str], landed: set[int]) -> Findings:
    _, required = _required(it, setting)
    strips = it.round.strips
    for reel, time in it.slow.items():
        visible = sum(each < reel for each in _bonus_reels(it.spin.board, setting))
        on_strip = reel >= len(strips) or not names.isdisjoint(strips[reel])
        if not required:
            said = "though free spins have no retrigger"
        elif visible >= required:
            said = "after the trigger is complete"
        elif visible < required - 1:
            said = f"with {visible} of the {required} BONUS symbols showing, too few for it to complete"
        elif not _eligible(reel, setting):
            said = "though it is not eligible"
        elif not (on_strip or reel in landed):
            said = "though its strip has no BONUS symbol"
        else:
            continue
        hinted = setting.source == "server_hint"
        path = (*_SETTING, "source" if hinted else "eligible_reels")
        others = [each for each in setting.eligible_reels or range(1, len(strips) + 1) if each != reel + 1]
        fix = Fix("Follow the rule", {path: "rule"}) if hinted else Fix("Leave the reel out", {path: others})
        message = f"In {it.scenario}, reel {reel + 1} anticipates {said}."
        yield fault(path, message, fix, moment=Moment(it.scenario, time))
