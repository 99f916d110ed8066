"""The values that a step has in a real round, for the editor to show and to pick fields from."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple

from studio.base.time import NEVER, Ticks
from studio.flow.performance import OutOfWork, Performance
from studio.flow.session import Session
from studio.project.flow.steps import StepPath
from studio.project.flow.values import StepFault
from studio.project.project import Project
from studio.timeline.director import Director, LogEnded
from studio.timeline.log import Take


class Visit(NamedTuple):
    """One coming to a step."""

    time: Ticks
    playing: Performance
    """As it stands just before the step. It plays no further."""

    def value(self, expression: object) -> Any:
        """Raises `StepFault` as the step would."""
        self.playing.work = 0
        try:
            return self.playing.evaluate(expression)
        except OutOfWork:
            raise StepFault("it takes too much work") from None


class _Reached(Exception):
    pass


def watch(project: Project, take: Take, probe: Callable[[Performance, StepPath], None]) -> None:
    """Play the take, and tell `probe` of each step before it is played."""
    with suppress(LogEnded):
        Session(Director(project, take), probe).play()


def visit_times(project: Project, take: Take, path: StepPath) -> list[Ticks]:
    """When the take comes to the step. `(*path_of_a_list, its_length)` is that list's end."""
    times: list[Ticks] = []
    watch(project, take, lambda playing, at: times.append(playing.show.now) if at == path else None)
    return times


class Stay(NamedTuple):
    """From coming to a step until the next one of its list. It is empty if the step took no time."""

    start: Ticks
    end: Ticks


def stays(project: Project, take: Take) -> dict[StepPath, list[Stay]]:
    """For each step that the take comes to. `(*path_of_a_list, its_length)` is that list's end."""
    found: dict[StepPath, list[Stay]] = {}

    def probe(playing: Performance, at: StepPath) -> None:
        if before := found.get((*at[:-1], int(at[-1]) - 1)):
            before[-1] = before[-1]._replace(end=playing.show.now)
        found.setdefault(at, []).append(Stay(playing.show.now, NEVER))

    watch(project, take, probe)
    return found


def visit(project: Project, take: Take, path: StepPath, number: int = 0) -> Visit | None:
    """That one of its `stays`, if the take has so many."""
    show, left = Director(project, take), [number]
    found: list[tuple[Visit, dict[str, Any], bool]] = []

    def probe(playing: Performance, at: StepPath) -> None:
        if at == path:
            if not left[0]:
                found.append((Visit(show.now, playing), {**playing.values}, playing.scene.in_phase))
                raise _Reached
            left[0] -= 1

    with suppress(LogEnded, _Reached):
        Session(show, probe).play()
    if not found:
        return None
    # Leaving the steps around it has undone what they had set.
    reached, values, in_phase = found[0]
    reached.playing.scene.in_phase = in_phase
    reached.playing.values.update(values)
    return reached
