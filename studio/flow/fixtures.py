"""The clips that stand on the stage: the flow's scene, and the HUD."""

from collections.abc import Iterator, Mapping
from itertools import compress
from operator import is_, is_not
from typing import Any, cast

from msgspec import Struct

from studio.base.time import Ticks
from studio.flow.arguments import as_layer, for_clip
from studio.flow.hud import Meters, hud
from studio.flow.performance import METERS, TOO_MUCH_WORK, OutOfWork, Performance
from studio.flow.scene import Look, Scene, no_look
from studio.project.clips.parameters import Argument
from studio.project.flow.expression import compiled
from studio.project.flow.files import Fixture
from studio.project.flow.outline import Outline
from studio.project.flow.steps import expressions_of
from studio.project.flow.values import StepFault
from studio.timeline.director import Director
from studio.timeline.nodes import Node


class _Shown(Struct, frozen=True):
    fixture: Fixture
    arguments: dict[str, Argument]


class Fixtures:
    """The scene's first player."""

    def __init__(self, show: Director) -> None:
        self._show = show
        self._since: dict[int, Ticks] = {}
        """When each fixture last came. One that is always there plays from the round's wager."""
        self._look: Look = no_look

    def hurry(self) -> None:
        """Nothing of it has a final state."""

    def look(self) -> Look:
        return self._look

    def stand(self, shown: Mapping[int, _Shown], come: list[int], meters: Meters, can_play: bool) -> None:
        show = self._show
        since = self._since = self._since | dict.fromkeys(come, show.now) if come else self._since

        def look(time: Ticks, _elapsed: Ticks) -> Iterator[Node]:
            for number in sorted(shown):
                fixture, arguments = shown[number].fixture, shown[number].arguments
                drawing = show.drawing(fixture.clip, show.spots.get(fixture.on or ""), **arguments)
                own = time - (show.wager_before(time) if fixture.when is True else since[number])
                yield from drawing.looped(own) if fixture.loops else drawing.nodes(own)
            yield from hud(show, meters, time, can_play)

        self._look = look


def _stand(scene: Scene, *arguments: Any) -> None:
    cast(Fixtures, scene.players[0]).stand(*arguments)


def _readers(outline: Outline) -> dict[str, list[int]]:
    """The fixtures that read each value. Those that call a function may read anything, and are under ''."""
    readers: dict[str, list[int]] = {name: [] for name in (*METERS, "waits_for")}
    for number, (_, fixture) in enumerate(outline.scene):
        found = [compiled(text) for _, text in expressions_of(fixture)]
        names = {name for each in found for name in each.reads}
        for name in ("",) if any(each.calls for each in found) or names & outline.parts.keys() else names:
            readers.setdefault(name, []).append(number)
    return readers


class FixtureWatcher:
    """Works a fixture out again when a value that it reads has been set."""

    def __init__(self, playing: Performance) -> None:
        outline, self._playing = playing.outline, playing
        self._readers = playing.show.project.flow.derived("readers", outline, _readers, outline)
        self.begin()

    def begin(self) -> None:
        self._read: list[Any] = []
        self._shown: dict[int, _Shown] = {}

    def refresh(self) -> None:
        playing, readers, before = self._playing, self._readers, self._read
        read = self._read = [*map(playing.values.get, readers)]
        if before and "" not in readers and all(map(is_, read, before)):
            return
        stale = {*readers.get("", ())} if before else {*range(len(playing.outline.scene))}
        stale.update(*compress(readers.values(), map(is_not, read, before)))
        playing.work += len(stale)
        if not playing.show.is_seen:
            for number in stale:
                self._worked_out(number)  # For its faults.
            return
        shown, come = self._shown.copy(), []
        for number in stale:
            if found := self._worked_out(number):
                come += [number] * (number not in shown)
                shown[number] = found
            else:
                shown.pop(number, None)
        self._shown = shown
        playing.direct(
            _stand, shown, come, Meters(*read[: len(METERS)]), playing.values["waits_for"] == "press"
        )

    def _worked_out(self, number: int) -> _Shown | None:
        playing, show = self._playing, self._playing.show
        path, fixture = playing.outline.scene[number]
        try:
            if not playing.evaluate(fixture.when):
                return None
            given = {name: playing.evaluate(each) for name, each in fixture.given.items()}
            if fixture.on:
                as_layer(fixture.on, show.spots)
            return _Shown(fixture, for_clip(show, fixture.clip, given))
        except StepFault as fault:
            playing.fault(path, fault.cause)
        except OutOfWork:
            # It is drawn while the game waits too, where nothing could take the exception.
            playing.fault(path, TOO_MUCH_WORK)
        return None
