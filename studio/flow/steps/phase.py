"""The steps `phase` and `mark`."""

from collections.abc import Callable
from typing import Any

from studio.flow.arguments import as_place
from studio.flow.performance import Performance
from studio.project.clips.timing import COUNTED
from studio.project.flow.common import BUILT_IN_PHASES
from studio.project.flow.steps import MarkStep, PhaseStep, StepPath
from studio.project.flow.values import StepFault, text


def play_phase(playing: Performance, step: PhaseStep, path: StepPath) -> None:
    show, scene = playing.show, playing.scene
    if scene.in_phase or step.phase in BUILT_IN_PHASES:
        inside = f"is inside the phase {show.current.name}, and phases come one after another"
        playing.fault(
            path, f"{step.phase} {inside if scene.in_phase else 'is a phase that every game has already'}"
        )
        playing.run(step.steps, (*path, "steps"))
        return

    def told(expression: object, convert: Callable[[Any], Any]) -> Any:
        """The phase plays even if this is wrong."""
        try:
            return None if (value := playing.evaluate(expression)) is None else convert(value)
        except StepFault as fault:
            playing.fault(path, fault.cause)
            return None

    playing.spend(10 + len(step.details) + len(step.given))
    details = {
        name: found for name, each in step.details.items() if (found := told(each, _detail)) is not None
    }
    if playing.event:
        details["event"] = playing.event
    before, own = playing.bind(step.given, path) if step.given else {}, object()
    with show.phase(step.phase, None if step.index is None else told(step.index, _index), **details) as phase:
        if step.focus is not None:
            phase.focus = told(step.focus, lambda place: as_place(place, show.spots))
        scene.in_phase, playing.owners["phase"] = True, own
        try:
            playing.run(step.steps, (*path, "steps"))
        finally:
            scene.in_phase, playing.owners["phase"] = False, None
    scene.obey_skip()
    scene.clear(own)
    playing.restore(before)


def _detail(value: Any) -> int | str:
    return value if type(value) is int else text(value)[:100]


def _index(value: Any) -> str | None:
    """It goes into paths, and so into file names."""
    return words if (words := text(value)[:40]).replace("_", "").isalnum() else None


def play_mark(playing: Performance, step: MarkStep, _: StepPath) -> None:
    if not playing.scene.in_phase:
        raise StepFault("a mark belongs to a phase, so it must be inside one")
    # A clip that counts through tiers has given that one already.
    if step.mark != COUNTED or COUNTED not in playing.show.current.marks:
        playing.show.mark(step.mark, 0)
