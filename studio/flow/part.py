"""What plays a part. Each action of its spec is a method `do_NAME`, and each value a property."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar

if TYPE_CHECKING:  # Reading a project imports its parts, and need not wait for all that plays them.
    from studio.flow.scene import Look, Scene
    from studio.timeline.log import ServerState
    from studio.timeline.nodes import Node


class Part:
    """An action that is given something unfit raises `StepFault`, before it changes anything."""

    readable: ClassVar[tuple[str, ...]] = ()
    """The names of its spec's `values`, which the spec fills in."""
    functions: ClassVar[Mapping[str, Callable[..., Any]]] = {}
    """For expressions. Each is given the part first."""

    def __init__(self, scene: Scene, settings: Any) -> None:
        self.scene, self.show, self.settings = scene, scene.show, settings

    def begin(self, state: ServerState, bet: int) -> None:
        """Forget all but what `state` says. A recording may start at any round, and must look the same."""

    def answered(self, state: ServerState) -> None:
        """The server has answered."""

    def finish(self) -> None:
        """The round is over, whatever its flow left undone."""

    def carried(self, state: ServerState) -> ServerState:
        """What the next round's `begin` is given."""
        return state

    def look(self) -> Look:
        """While none of its actions holds the stage."""
        return lambda _time, _elapsed: ()

    def hurry(self) -> None:
        """A skip has come: whatever still moves is in its final state."""

    @staticmethod
    def read_back(nodes: Sequence[Node]) -> dict[str, Any]:
        """What a frame shows of it, for a trace's `final`."""
        return {}
