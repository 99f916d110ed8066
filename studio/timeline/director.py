"""Lays a flow out in time. A flow is ordinary code that calls the director from top to bottom."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal, NoReturn, TypeAlias

from studio.base.time import NEVER, Ticks, from_ms
from studio.project.project import Project
from studio.timeline.log import Press, ServerState, Take
from studio.timeline.log_reader import LogReader
from studio.timeline.phases import Draw, Mark, Phase, Shot
from studio.timeline.spots import resolve_spots

Awaited: TypeAlias = Literal["press", "answer"]


class LogEnded(Exception):
    """The flow waits for an entry that the log does not have, so the layout is complete."""

    def __init__(self, awaited: Awaited) -> None:
        self.awaited = awaited


class Director:
    def __init__(self, project: Project, take: Take) -> None:
        self.project = project
        self.take = take
        self.log = LogReader(take)
        self.size = project.settings.stage(take.orientation)
        self.spots = resolve_spots(project.layout, take.orientation)
        self.now: Ticks = 0
        self.phases: list[Phase] = []
        self.shots: list[Shot] = []
        self.wagers: list[Ticks] = []
        """When each round was asked for."""
        self._scope = ""
        self._path_counts: Counter[str] = Counter()
        self._pressed_at: Ticks = -NEVER
        self._skip_asked_at: Ticks | None = None
        self._planned_end = Mark(0, 0)

    def duration(self, name: str, phase: str = "") -> Ticks:
        """A length from the timing table, by default the current phase's, halved where Fast Play applies."""
        phase = phase or self.phases[-1].name
        length = from_ms(self.project.timing.phases[phase].durations[name])
        halved = self.project.vocabulary.phases[phase].durations[name].fast
        return length // 2 if halved and self.log.switches_at(self.now).fast else length

    @contextmanager
    def scope(self, name: str) -> Iterator[None]:
        """Put `name/` before the paths of the phases inside. An empty name adds nothing."""
        outer = self._scope
        self._scope += f"{name}/" if name else ""
        try:
            yield
        finally:
            self._scope = outer

    @contextmanager
    def phase(self, name: str, index: int | str | None = None, **details: int | str) -> Iterator[None]:
        """A phase that takes no time is left out, unless it was skipped."""
        path = self._scope + (name if index is None else f"{name}[{index}]")
        self._path_counts[path] += 1
        if self._path_counts[path] > 1:
            path += f"[{self._path_counts[path]}]"
        phase = Phase(name, path, self.now, details=details)
        self.phases.append(phase)
        self._planned_end = Mark(self.now, self.now)
        self.mark("start")
        try:
            yield
        finally:
            phase.end = self.now
            if self.now != NEVER:
                phase.marks["end"] = [self._planned_end]
            if phase.end == phase.start and phase.skipped_at is None:
                self.phases.pop()
            elif not self.project.vocabulary.phases[name].awaits_result:
                self._skip_asked_at = None

    def mark(self, name: str, *offsets: Ticks) -> None:
        """Name this moment, or moments to come, for cues to be anchored on."""
        marks = self.phases[-1].marks.setdefault(name, [])
        marks.extend(Mark(self.now + offset, self.now) for offset in offsets or (0,))

    def play(self, length: Ticks, draw: Draw) -> None:
        """Show `draw` for `length`, or until a skip, which also passes over the rest of the phase."""
        phase = self.phases[-1]
        if phase.skipped_at is None:
            self._planned_end = Mark(self.now + length, self.now)
            phase.skipped_at = self._skip_before(self.now + length)
            self._show(draw, self.now + length if phase.skipped_at is None else phase.skipped_at)

    def await_press(self, draw: Draw, pause: Ticks) -> Press:
        """Show `draw` until the player presses. A scripted press, or the take's end, follows `pause`."""
        press = self.log.next_press()
        if press is None and self.take.open:
            self._wait_for_ever(draw, "press")
        if press is None or press.at is None:
            self.play(pause, draw)
        else:
            self._wait(draw, press.at)
            self.log.drop_skips_before(self.now)
        if press is None:
            self.shots.append(self.shots[-1] if self.shots[-1].draw is draw else Shot(self.now, draw))
            raise LogEnded("press")
        self._pressed_at = self.now
        if press.request.action == "wager":
            self.wagers.append(self.now)
        return press

    def await_answer(self, token: int, draw: Draw) -> ServerState:
        """Show `draw` until the server answers the press that carried `token`."""
        answer = self.log.answer_to(token)
        if answer is None:
            if self.take.open:
                self._wait_for_ever(draw, "answer")
            self.shots.append(Shot(self.now, draw))
            raise LogEnded("answer")
        self._wait(draw, self._pressed_at + answer.delay if answer.at is None else answer.at)
        self._note_skips_before(self.now)
        return answer.state

    def _show(self, draw: Draw, until: Ticks) -> None:
        if until > self.now:
            self.shots.append(Shot(self.now, draw))
            self.now = until

    def _wait(self, draw: Draw, until: Ticks) -> None:
        self._show(draw, until)
        if self.now > self._planned_end.time:
            self._planned_end = Mark(self.now, self.now)

    def _wait_for_ever(self, draw: Draw, awaited: Awaited) -> NoReturn:
        self._show(draw, NEVER)
        raise LogEnded(awaited)

    def _note_skips_before(self, time: Ticks) -> None:
        """Several skips that wait for the same thing count as one."""
        if self._skip_asked_at is None:
            self._skip_asked_at = self.log.take_skip_before(time)
        self.log.drop_skips_before(time)

    def _skip_before(self, end: Ticks) -> Ticks | None:
        """When a skip cuts the current phase short of `end`: as soon as it is both asked for and allowed."""
        phase = self.phases[-1]
        if self._skip_asked_at is None:
            self._skip_asked_at = self.log.take_skip_before(end)
        if self._skip_asked_at is None:
            return None
        after_ms = self.project.timing.phases[phase.name].skippable_after_ms
        barred = after_ms is None or self.project.vocabulary.phases[phase.name].awaits_result
        time = end if barred else max(self._skip_asked_at, self.now, phase.start + from_ms(after_ms or 0))
        self._note_skips_before(min(time, end))
        return time if time < end else None
