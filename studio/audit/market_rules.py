"""Which of a market's rules a project breaks, and which one laid-out round does."""

from collections.abc import Iterator
from typing import NamedTuple

from studio.audio.samples import SAMPLE
from studio.audit.celebrations import celebrations_of
from studio.audit.game_length import cycle_ms, soonest_ends, too_short_if_hurried
from studio.base.time import from_ms
from studio.project.branches import active_phases
from studio.project.edits import ValuePath
from studio.project.market import Market
from studio.project.media import Media
from studio.project.project import Project
from studio.project.win_phases import slam_stop_phases
from studio.timeline.log import Answer, payout_of, stake_of
from studio.timeline.timeline import Timeline

SHORT_CYCLE, HURRIED_CYCLE, CELEBRATED_LOSS = "short-cycle", "hurried-cycle", "celebrated-loss"
_CELEBRATED = "A return at or below the stake has a win's sound or effect."
_MARKET: ValuePath = ("settings", "market")


class Cause(NamedTuple):
    words: str
    """Such as `win starts the particles 'coins'`."""
    path: ValuePath = _MARKET
    """Of the value that would mend it."""
    phase: str = ""
    """The one that it happens in, if it is in one."""


class Breach(NamedTuple):
    rule: str
    message: str
    """The same for all rounds that break the rule."""
    causes: tuple[Cause, ...] = ()
    """How this round, or the project, breaks it."""

    def told(self, cause: Cause) -> str:
        return f"{self.message.removesuffix('.')}: {cause.words}." if cause.words else self.message


class Settlement(NamedTuple):
    payout: int
    stake: int


def breaches(timeline: Timeline, market: Market) -> list[Breach]:
    """Of the timeline's last round: at most one for each rule."""
    found, least = [], market.least_ms(timeline.project.is_slot)
    if not market.length.is_average and least > timeline.project.least_game_ms:
        if cycle_ms(timeline) < least:
            found.append(Breach(SHORT_CYCLE, f"The game takes less than {_seconds(least)}.", (Cause(""),)))
        elif when := too_short_if_hurried(timeline, market):
            message = (
                f"A player can end the game in less than {_seconds(least)}, by a way that the market allows."
            )
            found.append(Breach(HURRIED_CYCLE, message, (Cause(f"it is too short {when}"),)))
    if market.losses.bars_celebration and (paid := settlement_of(timeline)) and paid.payout <= paid.stake:
        celebrations = celebrations_of(timeline.project).in_round(timeline, market.losses.brief_lines_ms)
        if causes := tuple(Cause(f"{phase} {words}", path, phase) for phase, words, path in celebrations):
            found.append(Breach(CELEBRATED_LOSS, _CELEBRATED, causes))
    return found


def average_breaches(project: Project, market: Market, mean_ms: float) -> list[Breach]:
    """Where the least length is an average. `mean_ms` is that of `cycle_ms`, by the rounds' weights."""
    least = market.least_ms(project.is_slot)
    if not market.length.is_average or mean_ms >= least:
        return []
    message = f"The average game takes {mean_ms // 10 / 100:.2f} s, which is less than {_seconds(least)}."
    return [Breach(SHORT_CYCLE, message)]


def project_breaches(project: Project, market: Market, media: Media | None = None) -> list[Breach]:
    """Those that take no round: the player's switches and, with `media`, sounds that are not brief."""
    return [*_of_switches(project, market), *(_long_sounds(project, market, media) if media else ())]


def _of_switches(project: Project, market: Market) -> Iterator[Breach]:
    settings = project.settings
    before_result = [name for name in active_phases(project) if name in slam_stop_phases(project)]
    if market.speed.bars_fast_play and not settings.bars_fast_play:
        yield Breach("fast-play", f"The game has Fast Play, which {market.title} bars.")
    if market.speed.bars_slam_stop and not settings.bars_slam_stop:
        skipped = [name for name in before_result if name in soonest_ends(project)]
        if skipped:
            listed = ", ".join(skipped[:3]) + " and others" * (len(skipped) > 3)
            yield Breach("slam-stop", f"A skip cuts short {listed}, which {market.title} bars.")


def _long_sounds(project: Project, market: Market, media: Media) -> Iterator[Breach]:
    brief_ms = market.losses.brief_sound_ms
    for key in sorted(celebrations_of(project).own_sounds) if market.losses.bars_celebration else ():
        if len(media.sound(key)) * SAMPLE > from_ms(brief_ms):
            cause = Cause(f"its sound {key!r} lasts over {_seconds(brief_ms)}", ("assets", "assets", key))
            yield Breach(CELEBRATED_LOSS, _CELEBRATED, (cause,))


def settlement_of(timeline: Timeline) -> Settlement | None:
    """Of its last round. None if the server has not settled that."""
    states = (each.state for each in reversed(timeline.take.log) if isinstance(each, Answer))
    state = next(states, None)
    return (
        None if state is None or (stake := stake_of(state)) is None else Settlement(payout_of(state), stake)
    )


def _seconds(ms: int) -> str:
    return f"{ms / 1000:g} s"
