"""Which of a market's rules a project breaks, and which one laid-out round does. No frame is drawn."""

from typing import NamedTuple

from studio.base.time import MS
from studio.project.markets import Market
from studio.project.project import Project
from studio.rounds.slot import SlotState
from studio.timeline.log import Answer, payout_of
from studio.timeline.timeline import Timeline


class Breach(NamedTuple):
    rule: str
    message: str
    """The same for all rounds that break the rule in the same way."""


def cycle_ms(timeline: Timeline) -> float:
    """From the last wager to the moment when the next can be made."""
    last = timeline.phases[-1]
    return ((last.start if last.name == "ready" else timeline.end) - timeline.wagers[-1]) / MS


def breaches(timeline: Timeline, market: Market) -> list[Breach]:
    found, least = [], market.least_ms(bool(timeline.project.reels))
    if not market.length.is_average and cycle_ms(timeline) < least:
        found.append(Breach("short-cycle", f"The game is over in less than {least / 1000:g} s."))
    state = next(each.state for each in reversed(timeline.take.log) if isinstance(each, Answer))
    if isinstance(state, SlotState):
        stake = state.round.cost if state.round else 0
    else:
        stake = sum(bet.stake for bet in state.bets)
    if market.losses.bars_celebration and 0 < payout_of(state) <= stake and timeline.emitters:
        found.append(Breach("celebrated-loss", "A return at or below the stake starts particles."))
    return found


def average_breaches(project: Project, market: Market, mean_ms: float) -> list[Breach]:
    """Where the least length is an average. `mean_ms` is that of `cycle_ms`, by the rounds' weights."""
    least = market.least_ms(bool(project.reels))
    if not market.length.is_average or mean_ms >= least:
        return []
    message = f"The average game takes {mean_ms / 1000:.2f} s, which is less than {least / 1000:g} s."
    return [Breach("short-cycle", message)]


def project_breaches(project: Project, market: Market) -> list[Breach]:
    """Those that no round is needed for: the switches that the player has."""
    found = []
    if market.speed.bars_fast_play:
        found.append(Breach("fast-play", "Fast Play is offered, and the market bars it."))
    if market.speed.bars_slam_stop:
        found.append(Breach("slam-stop", "A skip brings the result sooner, and the market bars that."))
    return found
