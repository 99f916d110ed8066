"""The steps `phase` and `mark`."""

from collections.abc import Callable, Mapping
from typing import Any

from studio.flow.arguments import as_place
from studio.flow.performance import Performance
from studio.flow.scene import Scene
from studio.project.clips.timing import COUNTED
from studio.project.flow.common import BUILT_IN_PHASES
from studio.project.flow.steps import MarkStep, PhaseStep, StepPath
from studio.project.flow.values import StepFault, text

_Convert = Callable[[Any], Any]


def play_phase(playing: Performance, step: PhaseStep, path: StepPath) -> None:
    show, scene = playing.show, playing.scene
    if scene.in_phase or step.phase in BUILT_IN_PHASES:
        inside = f"is inside the phase {show.current.name}, and phases come one after another"
        playing.fault(
            path, f"{step.phase} {inside if scene.in_phase else 'is a phase that every game has already'}"
        )
        playing.run(step.steps, (*path, "steps"))
        return

    def told(expression: object, convert: _Convert) -> Any:
        """The phase plays even if this is wrong."""
        try:
            return None if (value := playing.evaluate(expression)) is None else convert(value)
        except StepFault as fault:
            playing.fault(path, fault.cause)
            return None

    playing.spend(20 + len(step.details) + len(step.given))
    details = {
        name: found for name, each in step.details.items() if (found := told(each, _detail)) is not None
    }
    if playing.event:
        details["event"] = playing.event
    before, own = playing.bind(step.given, path) if step.given else {}, object()
    index = None if step.index is None else told(step.index, _index)
    focus = None if step.focus is None else told(step.focus, lambda place: as_place(place, scene.show.spots))
    playing.direct(open_phase, step.phase, index, details, focus)
    playing.owners["phase"] = own
    playing.run(step.steps, (*path, "steps"))
    playing.direct(close_phase)
    playing.end_of(own)
    playing.restore(before)


def open_phase(
    scene: Scene,
    name: str,
    index: str | None = None,
    details: Mapping[str, int | str] = {},
    focus: tuple[float, float] | None = None,
) -> None:
    scene.show.open_phase(name, index, details)
    scene.show.current.focus, scene.in_phase = focus, True


def close_phase(scene: Scene) -> None:
    scene.in_phase = False
    scene.show.close_phase()
    scene.obey_skip()


def _detail(value: Any) -> int | str:
    return value if type(value) is int else text(value)[:100]


def _index(value: Any) -> str | None:
    """It goes into paths, and so into file names."""
    return words if (words := text(value)[:40]).replace("_", "").isalnum() else None


def play_mark(playing: Performance, step: MarkStep, _: StepPath) -> None:
    if not playing.scene.in_phase:
        raise StepFault("a mark belongs to a phase, so it must be inside one")
    playing.direct(_mark, step.mark)


def _mark(scene: Scene, name: str) -> None:
    # A clip that counts through tiers has given that one already.
    if name != COUNTED or COUNTED not in scene.show.current.marks:
        scene.show.mark(name, 0)
