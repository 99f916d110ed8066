"""All that a flow told the scene to do. Retiming a round follows these again, and works out no expression."""

from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

from msgspec import Struct

from studio.base.time import Ticks
from studio.flow.scene import Scene
from studio.project.flow.steps import StepPath
from studio.project.flow.values import StepFault
from studio.timeline.director import Awaited, Director, LogEnded


class Timed(Struct, frozen=True, gc=False):
    """A length that is one of the timing table's, and is looked up when it is played."""

    name: str
    phase: str


Length: TypeAlias = Ticks | Timed
Direction: TypeAlias = list[Any]
"""A function of the scene, its other arguments, the step's path if it takes time, and what it gave."""


def ticks(show: Director, length: Length) -> Ticks:
    return length if isinstance(length, int) else show.duration(length.name, length.phase)


def direct(
    scene: Scene, function: Callable[..., Any], arguments: Sequence[Any], path: StepPath | None
) -> Any:
    if path is not None:
        scene.show.trail.append((scene.show.now, path))
    return function(scene, *arguments)


def follow(directions: Sequence[Direction], scene: Scene) -> Awaited | None:
    """What the layout ends waiting for. None if the flow would now have gone another way."""
    for direction in directions:
        function, arguments, path, expected = direction
        try:
            found = direct(scene, function, arguments, path)
        except StepFault as fault:
            found = fault.cause
        except LogEnded as ended:
            return ended.awaited if direction is directions[-1] else None
        if found is not expected and found != expected:
            return None
    return None
