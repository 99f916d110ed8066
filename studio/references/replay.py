"""How a capture is played again: its round, its play options, and its range."""

import re
from typing import Literal, Self

from pydantic import Field

from studio.base.errors import InputError
from studio.base.model import Model
from studio.base.plurals import counted
from studio.base.time import NEVER, SECOND, Ticks
from studio.play.scripts import find_scenario, scripted_log
from studio.project.names import Name
from studio.project.project import Project
from studio.rounds.cards import STAGES, Bet
from studio.timeline.log import Answer, Drop, Press, Skip, Take
from studio.timeline.timeline import Timeline

MAX_LENGTH = 3600 * SECOND
WHOLE_ROUND = "round"
"""The state of a reference that spans several phases."""


def clip_state(name: str) -> str:
    """The state of a reference of one clip, in the letters that an ID may have."""
    return f"clip_{re.sub('[^a-z0-9]+', '_', name.lower())}"[:64].rstrip("_")


class Replay(Model):
    """With a scenario, `take` holds only the play options, so the reference follows that scenario's edits."""

    scenario: Name | None = None
    bets: tuple[Bet, ...] | None = Field(None, description="In place of the scenario's own.")
    answer_delay: Ticks = 0
    take: Take

    @classmethod
    def of(cls, project: Project, take: Take, scenario: str | None = None) -> Self:
        """`scenario` is what `take` was made from. Any other take, such as a recording, is kept whole."""
        if scenario in project.scenarios:
            delay = max((entry.delay for entry in take.log if isinstance(entry, Answer)), default=0)
            own = tuple(entry for entry in take.log if not isinstance(entry, Press | Answer))
            options = take.model_copy(update={"log": own})
            for bets in (None, _bets_in(take)):
                replay = cls(scenario=scenario, bets=bets, answer_delay=delay, take=options)
                if replay.take_in(project) == take:
                    return replay
        return cls(take=take)

    @property
    def in_words(self) -> str:
        """What tells two references of one state apart."""
        take, switches = self.take, self.take.switches
        skips, drops = (sum(isinstance(entry, kind) for entry in take.log) for kind in (Skip, Drop))
        unusual = {
            "Fast Play": switches.fast,
            "Mute": switches.mute,
            "No Effects": switches.no_effects,
            "other bets": self.bets is not None,
            "a slow server": self.answer_delay,
            counted(skips, "skip"): skips,
            counted(drops, "lost connection"): drops,
            f"{' and '.join(take.failed_assets)} failing to load": take.failed_assets,
        }
        source = f"scenario {self.scenario}" if self.scenario else "a recorded round"
        if clip := take.clip:
            given = ", ".join(f"{name} {value}" for name, value in clip.arguments.items())
            source = f"clip {clip.name}" + (f" with {given}" if given else "")
        return ", ".join([source, f"seed {take.seed}", take.orientation, *filter(unusual.get, unusual)])

    @property
    def subject(self) -> str:
        """Equal for playings that are alike. The window and the command line rest at different stakes."""
        return self.model_dump_json(exclude={"take": {"switches": {"stake"}}})

    def take_in(self, project: Project) -> Take:
        if self.scenario is None:
            return self.take
        scenario = find_scenario(project, self.scenario)
        if self.bets is not None:
            scenario = scenario.model_copy(update={"bets": self.bets})
        log = scripted_log(project, scenario, self.answer_delay, lambda _declined: None)
        return self.take.model_copy(update={"log": (*log, *self.take.log)})


def _bets_in(take: Take) -> tuple[Bet, ...]:
    bets, stage = [], 0
    for request in (entry.request for entry in take.log if isinstance(entry, Press)):
        stage += request.action == "advance"
        if request.action == "bet" and stage < len(STAGES) - 1:
            bets.append(Bet(hand=request.hand, stage=STAGES[stage], stake=request.stake))
    return tuple(bets)


class Anchor(Model):
    phase: str | None = Field(None, description="A phase's path, or null for the round.")
    edge: Literal["start", "end"]
    offset: Ticks = 0

    def time_in(self, timeline: Timeline) -> Ticks:
        if self.phase is None:
            start, end = next(iter(timeline.wagers), timeline.start), timeline.end
        elif (
            found := timeline.find_phase(path := timeline.project.timing.path_now(self.phase))
        ).path == path:
            start, end = found.start, found.end
        else:
            raise InputError(f"this round has no phase {self.phase!r}")
        return (start if self.edge == "start" else end) + self.offset


class Span(Model):
    """A range that moves with its phases. By default, the whole round."""

    start: Anchor = Anchor(edge="start")
    end: Anchor = Anchor(edge="end")

    @classmethod
    def of_phase(cls, path: str, first: Ticks = 0, last: Ticks | None = None) -> Self:
        """`first` and `last` count from the phase's start."""
        end = Anchor(phase=path, edge="end" if last is None else "start", offset=last or 0)
        return cls(start=Anchor(phase=path, edge="start", offset=first), end=end)

    @classmethod
    def between(cls, timeline: Timeline, start: Ticks, end: Ticks) -> Self:
        """Anchored on the phases in which these times fall."""
        if (start, end) == (cls().start.time_in(timeline), timeline.end):
            return cls()
        first, last = timeline.phase_at(start), timeline.phase_at(end - 1)
        until = cls.of_phase(last.path, last=None if end == last.end else end - last.start)
        return cls(start=Anchor(phase=first.path, edge="start", offset=start - first.start), end=until.end)

    def times_in(self, timeline: Timeline) -> tuple[Ticks, Ticks]:
        start, end = self.start.time_in(timeline), self.end.time_in(timeline)
        if end >= NEVER // 2:
            raise InputError("the range has no end: the game is still waiting there")
        if end <= start:
            raise InputError("the range is empty")
        if end - start > MAX_LENGTH:
            raise InputError(f"the range is longer than the limit of {MAX_LENGTH // SECOND // 60} minutes")
        return start, end

    @property
    def state(self) -> str:
        """The name of the phase that it is about."""
        paths = (anchor.phase or WHOLE_ROUND for anchor in (self.start, self.end))
        names = {path.rpartition("/")[2].partition("[")[0] for path in paths}
        return names.pop() if len(names) == 1 else WHOLE_ROUND
