"""The clips that stand on the stage: the flow's scene, and the HUD."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from operator import is_
from typing import Any, NamedTuple

from studio.base.time import Ticks
from studio.flow.arguments import as_layer, for_clip
from studio.flow.hud import Meters, hud
from studio.flow.performance import METERS, TOO_MUCH_WORK, OutOfWork, Performance
from studio.flow.scene import Look
from studio.project.clips.parameters import Argument
from studio.project.flow.expression import compiled
from studio.project.flow.files import Fixture
from studio.project.flow.outline import Outline
from studio.project.flow.steps import StepPath
from studio.project.flow.values import StepFault
from studio.timeline.nodes import Node
from studio.timeline.spots import Spot


class _Shown(NamedTuple):
    fixture: Fixture
    spot: Spot | None
    arguments: dict[str, Argument]
    since: Ticks | None
    """When it came. None for one that is always there, and plays from the round's wager."""


@dataclass(slots=True)
class _Watched:
    path: StepPath
    fixture: Fixture
    reads: tuple[str, ...]
    read: list[Any] | None = field(default=None)
    shown: _Shown | None = None


def _reads(outline: Outline) -> list[tuple[str, ...]]:
    texts = ([each.when, *each.given.values()] for _, each in outline.scene)
    return [tuple({name for t in own if isinstance(t, str) for name in compiled(t).reads}) for own in texts]


class Standing:
    """A fixture is worked out again only when a value that it reads has been set."""

    def __init__(self, playing: Performance) -> None:
        outline, self._playing = playing.outline, playing
        reads = playing.show.project.flow.derived("scene reads", outline, _reads, outline)
        self._watched = [_Watched(*each, names) for each, names in zip(outline.scene, reads, strict=True)]
        self._names = (*{name for names in reads for name in names}, *METERS, "waits_for")
        self._reads_a_part = not outline.parts.keys().isdisjoint(self._names)
        self._last: tuple[list[Any], Look] | None = None

    def begin(self) -> None:
        self._last = None
        for each in self._watched:
            each.read = each.shown = None

    def hurry(self) -> None:
        """Nothing of it has a final state."""

    def look(self) -> Look:
        read = [*map(self._playing.values.get, self._names)]
        if self._reads_a_part or not (self._last and all(map(is_, read, self._last[0]))):
            self._last = read, self._made()
        return self._last[1]

    def _made(self) -> Look:
        show, values = self._playing.show, self._playing.values
        self._playing.work += len(self._watched)
        for each in self._watched:
            read = [*map(values.get, each.reads)]
            if each.read is None or self._reads_a_part or not all(map(is_, read, each.read)):
                each.read, each.shown = read, self._worked_out(each)
        shown = [each.shown for each in self._watched if each.shown]
        meters, can_play = [*map(values.__getitem__, METERS)], values["waits_for"] == "press"

        def look(time: Ticks, _elapsed: Ticks) -> Iterator[Node]:
            for fixture, spot, arguments, since in shown:
                drawing = show.drawing(fixture.clip, spot, **arguments)
                if fixture.loops:
                    yield from show.idling(drawing, time) if since is None else drawing.looped(time - since)
                else:
                    yield from drawing.nodes(time - (show.wager_before(time) if since is None else since))
            yield from hud(show, Meters(*meters), time, can_play)

        return look

    def _worked_out(self, watched: _Watched) -> _Shown | None:
        playing, show, fixture = self._playing, self._playing.show, watched.fixture
        try:
            if not playing.evaluate(fixture.when):
                return None
            given = {name: playing.evaluate(each) for name, each in fixture.given.items()}
            spot = as_layer(fixture.on, show.spots) if fixture.on else None
            since = None if fixture.when is True else watched.shown.since if watched.shown else show.now
            return _Shown(fixture, spot, for_clip(show, fixture.clip, given), since)
        except StepFault as fault:
            playing.fault(watched.path, fault.cause)
        except OutOfWork:
            # It is drawn while the game waits too, where nothing could take the exception.
            playing.fault(watched.path, TOO_MUCH_WORK)
        return None
