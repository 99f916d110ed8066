"""Lays a flow out in time. The flow calls the director from top to bottom."""

import zlib
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Literal, NamedTuple, NoReturn, TypeAlias, TypeVar

from studio.audio.cue import SoundCue
from studio.base.errors import InputError
from studio.base.time import NEVER, Ticks, from_ms
from studio.project.clips.parameters import Argument
from studio.project.clips.stretches import Stretch
from studio.project.flow.common import MARKET_WAIT, OPENING_PHASES
from studio.project.flow.files import Plain
from studio.project.flow.steps import StepPath
from studio.project.project import Project
from studio.project.timing import Timing
from studio.project.win_phases import skip_is_barred
from studio.timeline.clips.drawing import Drawing
from studio.timeline.clips.phased import PhasedClip
from studio.timeline.clips.run import Stage
from studio.timeline.clips.stagecraft import stagecraft_of
from studio.timeline.failed_assets import own_assets
from studio.timeline.log import SESSION_TOKEN, Drop, Opening, Press, ServerState, Take
from studio.timeline.log_reader import LogReader
from studio.timeline.nodes import Node
from studio.timeline.phases import Draw, FlowFault, Mark, Phase, Shot, repeating
from studio.timeline.skips import Skips
from studio.timeline.spots import Spot

Awaited: TypeAlias = Literal["press", "answer", "dismissal"]
State = TypeVar("State", bound=ServerState)
_KEPT_IN_RECOVERY = {"background", "hud_bar", "bet", "win", "balance"}
"""The meters stay as they were. Popups, the game itself and its buttons all go."""


class LogEnded(Exception):
    """The flow waits for an entry that the log does not have, so the layout is complete."""

    def __init__(self, awaited: Awaited) -> None:
        self.awaited = awaited


class Staging(NamedTuple):
    """A take that has been laid out, as far as its log goes."""

    director: "Director"
    shots: list[Shot]
    awaited: Awaited


def _lengths_of(timing: Timing) -> dict[str, dict[str, Ticks]]:
    return {
        name: {key: from_ms(ms) for key, ms in each.durations.items()} for name, each in timing.phases.items()
    }


def _going_on(project: Project) -> tuple[set[str], set[str], set[str]]:
    """The phases that wait for a press, those that loop, and both."""
    dismissed = project.dismissed_by_press()
    looping = {name for name, each in project.timing.phases.items() if each.loop != "none"}
    return dismissed, looping, dismissed | looping


class Director:
    def __init__(self, project: Project, take: Take) -> None:
        self.project = project
        self.take = take
        self.log = LogReader(take, project.settings.bars_fast_play)
        self.size = project.settings.stage(take.orientation)
        self.craft = stagecraft_of(project, take.orientation, take.seed)
        self.spots = self.craft.stage.spots
        self.stage = Stage(project, take.orientation, self.spots)
        self.amounts = {"amount": 0, "bet": 0}
        """Of the win that the phases to come are about."""
        self.at_or_below_stake: bool | None = None
        self.in_feature = False
        """Both are passed on to the phases to come."""
        self.is_seen = True
        """If not, nobody will ask for its pictures, its parts' sounds or its directions."""
        self.now: Ticks = 0
        self.phases: list[Phase] = []
        self.clips: list[PhasedClip] = []
        """Those that fill phases. One that was skipped before it began has no legs."""
        self.wagers: list[Ticks] = []
        """When each round was asked for."""
        self.openings: list[Opening] = []
        """What each round began from, but for its echoes."""
        self.notices: list[str] = []
        """What a round holds that is not presented."""
        self.faults: list[FlowFault] = []
        self.trail: list[tuple[Ticks, StepPath]] = []
        """When each of the flow's steps that takes time began."""
        self.on_loss: Callable[[Ticks], None] = lambda _time: None
        """Told when the connection is lost, since the flow goes no further until the recovery is over."""
        self._specs = project.vocabulary.phases
        self.dismissed_by_press, self._looping, self._may_go_on = project.timing.derived(
            "going on", project.outline, _going_on, project
        )
        self._lengths = project.timing.derived("lengths", None, _lengths_of, project.timing)
        self._shots: list[Shot] = []
        self._skips = Skips(self.log)
        self._sounds: list[tuple[Phase, SoundCue]] = []
        self._scopes = [""]
        """The round's first."""
        self._round = 0
        self._path_counts: Counter[str] = Counter()
        self._plain_paths: dict[str, str] = {}
        self.current = Phase("", "", 0)
        self._tier: str | None = None
        self._pressed_at: Ticks = -NEVER
        self._token = SESSION_TOKEN
        self._pass_from: int | None = None
        """The first shot of the current phase, until the phase has been looped."""
        self._receipt: ServerState | None = None
        self._open_steps, self._finalising = 0, False

    def finish(self, awaited: Awaited) -> "Staging":
        """Hands over the shots, which refer to the director and would keep it in a cycle.

        With no cycle, a drag's last layout is freed at once, and the next reuses its memory.
        """
        shots, self._shots = self._shots, []
        return Staging(self, shots, awaited)

    def duration(self, name: str, phase: str = "") -> Ticks:
        """A length from the timing table, by default the current phase's, halved where Fast Play applies."""
        phase = phase or self.current.name
        length = self._lengths[phase][name]
        halved = self.log.switches_at(self.now).fast and self._specs[phase].durations[name].fast
        return length // 2 if halved else length

    def enter_scope(self, name: str) -> None:
        """Put `name/` before the paths of the phases to come."""
        self._scopes.append(f"{self._scopes[-1]}{name}/")

    def leave_scope(self) -> None:
        self._scopes.pop()

    def resume(self, opening: Opening, kind: type[State]) -> tuple[State, Press]:
        """Start at the take's first press."""
        press = self.log.next_press
        if press is None or press.at is None or not isinstance(opening.state, kind):
            raise InputError(f"does not start with a round of the {self.project.settings.template} template")
        self.now, self._round = press.at, opening.round - 1
        self._path_counts.update(opening.paths)
        return opening.state, self._take_press()

    def begin_round(self, state: ServerState, bet: int, kept: dict[str, Plain]) -> None:
        """It goes on until the next. The arguments are what a take needs to start from here."""
        self._round += 1
        paths = dict(self._path_counts) if self._round == 1 else {}
        self.openings.append(
            Opening.model_construct(round=self._round, state=state, bet=bet, kept=kept, paths=paths)
        )
        self._scopes = [f"round[{self._round}]/" if self._round > 1 else ""]

    def begin_step(self) -> None:
        """Phases that recover as one: after a lost connection, play resumes at the step's end."""
        self._open_steps += 1

    def end_step(self) -> None:
        self._open_steps -= 1
        self._finalising &= self._open_steps > 0

    def back_to_the_round(self) -> None:
        """Out of every scope and step."""
        self._scopes, self._open_steps, self._finalising = self._scopes[:1], 0, False

    def open_phase(self, name: str, index: str | None = None, details: Mapping[str, int | str] = {}) -> None:
        self._open(name, self._scopes[-1] + (name if index is None else f"{name}[{index}]"), details)

    def close_phase(self) -> None:
        """A phase that takes no time is left out, unless it was skipped."""
        if self._looping:
            self.loop()
        self._close()
        if (self._skips.waiting or not self.log.is_undisturbed) and not self._awaits_result:
            self._skips.forget(self.now)
        self._finalising &= self._open_steps > 0

    @contextmanager
    def phase(self, name: str, /, **details: int | str) -> Iterator[None]:
        self.open_phase(name, None, details)
        yield
        self.close_phase()

    def set_tier(
        self, tier: str | None, waiting: Sequence[Phase] = (), amount: int = 0, bet: int = 0
    ) -> None:
        """The win tier of the phases to come, and from now on of those that were `waiting` for the result."""
        self._tier, self.amounts = tier, {"amount": amount, "bet": bet}
        for phase in waiting:
            phase.tier, phase.tier_known_at = tier, self.now
            phase.at_or_below_stake = self.at_or_below_stake

    def sound(self, cues: Iterable[SoundCue], offset: Ticks = 0) -> None:
        """Timed from `offset` after now. A skip of the phase drops those that are still to come."""
        start = self.now + offset
        for cue in cues:
            moved = replace(cue, start=start + cue.start, stop=min(start + cue.stop, NEVER))
            self._sounds.append((self.current, moved))

    def sounds(self) -> Iterator[SoundCue]:
        """Those given to `sound`. A skip ends a loop, and lets the others ring out."""
        for phase, cue in self._sounds:
            if cue.start < (skip := NEVER if phase.skipped_at is None else phase.skipped_at):
                yield replace(cue, stop=min(cue.stop, skip)) if cue.loop else cue

    def mark(self, name: str, *offsets: Ticks) -> None:
        """Name moments from now on, for cues to be anchored on."""
        marks, now = self.current.marks.setdefault(name, []), self.now
        for offset in offsets:
            marks.append(Mark(now + offset, now))

    def play(self, length: Ticks, draw: Draw) -> None:
        """Show `draw` for `length`, or until a skip, which also passes over the rest of the phase."""
        if self.take.failed_assets and self.current.skipped_at is None and self._snaps(length, draw):
            self.current.skipped_at = self.now
        if self.current.skipped_at is None and self._run(length, draw):
            self._finalising = not self._awaits_result

    def drawing(self, clip: str, at: Spot | None = None, name: str = "", /, **arguments: Argument) -> Drawing:
        """A clip that is merely drawn: it is silent, and drives no layer. `name` goes into its nodes' ids.

        It is cached. Keep it if you like, but ask for its nodes in each frame, or `drawings_at` misses it.
        """
        return self.craft.drawing(clip, at, name, *arguments.items())

    def idling(self, drawing: Drawing, time: Ticks) -> list[Node]:
        """Its nodes at a time of the stage, as it plays over and over from the round's wager."""
        return drawing.looped(time - self.wager_before(time))

    def wager_before(self, time: Ticks) -> Ticks:
        count = bisect_right(self.wagers, time)
        return self.wagers[count - 1] if count else 0

    def begin_clip(
        self,
        name: str,
        arguments: Mapping[str, Argument],
        stretches: Mapping[Stretch, Ticks],
        lengths: Mapping[str, Ticks] | None = None,
        at: Spot | None = None,
        label: str = "",
    ) -> PhasedClip:
        """In the first phase that it fills. `lengths` are as a `Run`'s."""
        path = self.project.timing.first_path(self.current.path)
        seed = zlib.crc32(f"{self.take.seed}|{path}|{label or name}".encode())
        fast = self.log.switches_at(self.now).fast
        self.clips.append(
            clip := PhasedClip(self.craft, name, arguments, stretches, lengths or {}, fast, seed, at, label)
        )
        return clip

    def await_press(self, draw: Draw, pause: Ticks) -> Press:
        """Show `draw` until the player presses. A scripted press, or the take's end, follows `pause`."""
        press = self.log.next_press
        if press.at is None if press else not self.take.open:
            while self.current.skipped_at is None and self._run(pause, draw):
                self._reopen()
        else:
            while self._wait(draw, NEVER if press is None or press.at is None else press.at):
                self._reopen()
            self._skips.forget(self.now)
        if press is None:
            self._end(draw, "press")
        return self._take_press()

    def await_least_length(self, draw: Draw) -> None:
        """Show `draw` until the market lets the next round start. Nothing cuts this short."""
        until = self.wagers[-1] + from_ms(self.project.least_game_ms)
        while self.now < until:
            self.open_phase(MARKET_WAIT)
            self._wait(draw, until)
            self._close()
        self._skips.forget(self.now)

    def _take_press(self) -> Press:
        press = self.log.take_press()
        self._pressed_at, self._token, self._receipt = self.now, press.token, None
        if press.opens_round:
            self.wagers.append(self.now)
        return press

    def await_answer(self, token: int, kind: type[State], draw: Draw) -> State:
        """Show `draw` until the server answers the press with `token`, or a recovery reads its receipt."""
        answer, due = self.log.answer_to(token), self._answer_due(token)
        if self._receipt is None and (answer or self.take.open):
            # The connection may have been lost in an earlier step of this phase.
            while (self.current.interrupted or self._wait(draw, due)) and self._receipt is None:
                self._reopen()
                if answer and answer.at is None:
                    break  # A script's receipt.
            self._skips.cut(NEVER, self.now)
        in_time = answer and (due <= self.now or self._receipt is None)
        state = answer.state if answer and in_time else self._receipt
        if state is None:
            self._end(draw, "answer")
        if not isinstance(state, kind):
            raise InputError(
                f"the server's answer is not one of the {self.project.settings.template} template"
            )
        return state

    @property
    def _awaits_result(self) -> bool:
        return self._specs[self.current.name].awaits_result

    def _answer_due(self, token: int) -> Ticks:
        answer = self.log.answer_to(token)
        return (
            NEVER if answer is None else self._pressed_at + answer.delay if answer.at is None else answer.at
        )

    def _snaps(self, length: Ticks, draw: Draw) -> bool:
        """Whether a failed asset sends the phase to its final state. Time 0 rests on the opening's length."""
        name = self.current.name
        if name in OPENING_PHASES or self._awaits_result:
            return False
        if self.project.timing.of(name).fallback != "snap":
            return False
        return not set(self.take.failed_assets).isdisjoint(own_assets(self.project, name, draw(length // 2)))

    def loop(self) -> None:
        """Repeat the pictures of the phase so far, as the timing table says. Its cue rows fire only once."""
        phase, first, self._pass_from = self.current, self._pass_from, None
        if phase.name not in self._looping or first is None or self._specs[phase.name].waits:
            return
        timing = self.project.timing.of(phase.name)
        if phase.skipped_at is None and (shots := self._shots[first:]):
            draw = repeating(shots, self.now)
            if timing.loop == "loop":
                self.play((self.now - phase.start) * (timing.passes - 1), draw)
            else:
                self.await_signal(draw)

    def await_signal(self, draw: Draw) -> None:
        """Show `draw` until the player presses or, where the phase awaits a result, the server answers."""
        if self.current.skipped_at is not None or (self.take.scripted and not self._awaits_result):
            return
        drop_at = self.log.next_drop_at
        if self._awaits_result:
            signal = self.now if self._receipt else self._answer_due(self._token)
        else:
            self._skips.forget(self.now)
            pressed = self._skips.cut(self.now, drop_at)
            signal = pressed if pressed < drop_at else NEVER
            self._skips.forget(pressed)
        if (self.take.open or min(signal, drop_at) < NEVER) and self._wait(draw, signal):
            self._finalising = not self._awaits_result
        elif signal == NEVER:
            self._end(draw, "answer" if self._awaits_result else "dismissal")

    def _open(self, name: str, path: str, details: Mapping[str, int | str]) -> None:
        count = self._path_counts[path] = self._path_counts.get(path, 0) + 1
        self._plain_paths[unique := path + (f"[{count}]" if count > 1 else "")] = path
        now = Mark(self.now, self.now)
        self.current = phase = Phase(name, unique, self.now, NEVER, details, {"start": [now], "end": [now]})
        phase.tier, phase.amounts = self._tier, self.amounts
        phase.at_or_below_stake, phase.in_feature = self.at_or_below_stake, self.in_feature
        if self._finalising:
            phase.skipped_at, phase.passed_over = self.now, True
        self.phases.append(phase)
        self._pass_from = len(self._shots)

    def _reopen(self) -> None:
        """Go on waiting, after a recovery, in a new phase like the one that it cut short."""
        self._open(self.current.name, self._plain_paths[self.current.path], self.current.details)

    def _close(self) -> None:
        phase = self.current
        if phase.end == NEVER:
            phase.end = self.now
            if phase.end == phase.start and phase.skipped_at is None:
                self.phases.pop()

    def _plan_end(self, time: Ticks) -> None:
        # The end of a phase that may go on is not known before it comes.
        known_at = time if self.current.name in self._may_go_on else self.now
        self.current.marks["end"] = [] if time == NEVER else [Mark(time, known_at)]

    def _run(self, length: Ticks, draw: Draw) -> bool:
        """Show `draw` until its end or a skip. True if the connection was lost first."""
        phase, end = self.current, self.now + length
        self._plan_end(end)
        if self.log.is_undisturbed and not self._skips.waiting:
            self._shoot(draw, end)
            return False
        after_ms = self.project.timing.phases[phase.name].skippable_after_ms
        barred = (
            after_ms is None
            or self._awaits_result
            or skip_is_barred(self.project, phase.name, phase.in_feature)
        )
        allowed_from = NEVER if barred else max(self.now, phase.start + from_ms(after_ms or 0))
        latest = min(end, self.log.next_drop_at)
        if (cut := self._skips.cut(allowed_from, latest)) < latest:
            phase.skipped_at = end = cut
        return self._show(draw, end)

    def _wait(self, draw: Draw, until: Ticks) -> bool:
        """Show `draw` until an entry of the log. True if the connection was lost first."""
        start, phase = self.now, self.current
        try:
            lost = self._show(draw, until)
        except LogEnded:  # The receipt is still to come, and the phase is over all the same.
            phase.marks["end"] = [Mark(phase.end, phase.end)]
            raise
        if self.now > start:
            end = phase.end if lost else self.now
            phase.marks["end"] = [] if end == NEVER else [Mark(end, end)]
        return lost

    def _show(self, draw: Draw, until: Ticks) -> bool:
        drop = self.log.take_drop_before(until) if until > self.now else None
        end = max(drop.at, self.now) if drop else until
        last_frame = draw(end - self.now) if drop else ()
        kept = [node for node in last_frame if node.layer in _KEPT_IN_RECOVERY or node.roles]
        self._shoot(draw, end)
        if drop:
            self._recover(drop, lambda elapsed: (*kept, *self.drawing("recovery").looped(elapsed)))
        return drop is not None

    def _shoot(self, draw: Draw, until: Ticks) -> None:
        if until > self.now:
            self._shots.append(Shot(self.now, draw))
            self.now = until

    def _recover(self, drop: Drop | None, draw: Draw) -> None:
        interrupted = self.current
        interrupted.skipped_at, interrupted.interrupted = self.now, True
        self.on_loss(self.now)
        self._close()
        self._open("recovery", self._scopes[-1] + "recovery", {})
        end = self.now
        while drop:  # A connection that is lost again during the recovery prolongs it.
            end = max(end, max(drop.at, self.now) + self.duration("least_ms"))
            receipt = None if drop.token is None else self.log.answer_to(drop.token)
            if receipt:
                end, self._receipt = max(end, receipt.at or end), receipt.state
            lost_again = self.log.take_drop_before(NEVER if drop.token is not None and not receipt else end)
            if drop.token is not None and not (receipt or lost_again):
                self._shoot(draw, NEVER if self.take.open else end)
                self._end(draw, "answer")
            drop = lost_again
        self._shoot(draw, end)
        self._plan_end(end)
        self._close()
        self._skips.forget(self.now)
        self.current = interrupted

    def _end(self, draw: Draw, awaited: Awaited) -> NoReturn:
        if not self._shots or self._shots[-1].draw is not draw:
            self._shots.append(Shot(self.now, draw))
        if len(self.phases) == 1:
            self.current.end = self.now  # A timeline keeps one phase, even if nothing takes any time.
        self._close()
        raise LogEnded(awaited)
