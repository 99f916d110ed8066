"""The clip that is open in Animate, what is selected in it, and where the playhead is among its keys."""

from collections.abc import Iterable, Mapping
from typing import TypeAlias

from PySide6.QtCore import QObject, Signal

from studio.base.time import NEVER, Ticks
from studio.play.played_scenarios import shortest_scenario
from studio.project.changes.keys import KeyRef, followed
from studio.project.clips.clip import Clip
from studio.project.clips.parameters import Argument, misfit
from studio.project.clips.tracks import Key
from studio.timeline.clips.cued import CuedClip
from studio.timeline.clips.drawing import Drawing, OnStage
from studio.timeline.clips.phased import PhasedClip
from studio.timeline.clips.run import Run, Stage
from studio.timeline.log import LoneClip
from studio.timeline.timeline import Timeline
from ui.document import Document
from ui.playback.programme import Programme
from ui.playback.transport import Transport

Played: TypeAlias = CuedClip | PhasedClip
_LOOKS = 4
"""In each phase, for a clip that is merely drawn."""


class ClipEditing(QObject):
    changed = Signal()
    """What is open or selected, or how it is edited."""
    moved = Signal()
    """`key_ms` or `run` may be new."""
    wanted = Signal()
    """The Animate workspace should be shown."""

    def __init__(self, document: Document, transport: Transport, programme: Programme) -> None:
        super().__init__()
        self.name: str | None = None
        self.arguments: dict[str, Argument] = {}
        """In place of the samples, while it plays alone."""
        self.layers: tuple[str, ...] = ()
        self.keys: set[KeyRef] = set()
        self.auto_key = False
        self.onion_skin = False
        self.motion_paths = True
        self.active = False
        """Whether Animate is the workspace on show."""
        self._document, self._transport, self._programme = document, transport, programme
        self._names = set(document.project.clips)
        self._selected_in: Clip | None = None
        self._was_alone = False
        self._unplayed: Drawing | None = None
        self._looked_at: object = None
        self._found: OnStage | None = None
        document.opened.connect(self._forget)
        document.changed.connect(self._follow_edit)
        programme.changed.connect(self._follow_programme)
        transport.moved.connect(self._follow_playhead)

    @property
    def clip(self) -> Clip | None:
        return self._document.project.clips.get(self.name or "")

    @property
    def alone(self) -> bool:
        """Otherwise it is seen in place, in the round."""
        return self._programme.lone is not None

    @property
    def portrait(self) -> bool:
        return self._programme.orientation == "portrait"

    @property
    def on_show(self) -> bool:
        """Whether the stage is for editing a clip."""
        return self.active and self.clip is not None

    @property
    def in_place(self) -> bool:
        return not self.alone

    @property
    def played(self) -> Played | None:
        """Its last playing to start by the playhead, or else the first to come."""
        playings, time = self._playings(self._transport.timeline), self._transport.time
        begun = [each for each in playings if each.start <= time]
        return max(begun, key=lambda each: (time < each.end, each.start), default=next(iter(playings), None))

    @property
    def in_sight(self) -> bool:
        played = self.played
        return played.start <= self._transport.time <= played.end if played else self._drawn() is not None

    @property
    def showing(self) -> OnStage | None:
        """Its drawing, and for how long it has played. Where the round has none, one with its samples."""
        project, orientation = self._document.project, self._programme.orientation
        if self.name is None or self.name not in project.clips:
            return None
        if played := self.played:
            return OnStage(
                played.drawing, min(max(played.own_time(self._transport.time), 0), played.run.length)
            )
        if drawn := self._drawn():
            return drawn
        stage = self._unplayed.run.stage if self._unplayed else None
        if not (self._unplayed and stage and stage.project is project and stage.orientation == orientation):
            self._unplayed = Drawing(Run(Stage.of(project, orientation), self.name, self.arguments))
        return OnStage(self._unplayed, 0)

    @property
    def run(self) -> Run | None:
        return showing.drawing.run if (showing := self.showing) else None

    @property
    def own_time(self) -> Ticks:
        return showing.time if (showing := self.showing) else 0

    @property
    def key_ms(self) -> float:
        return round(showing.drawing.run.clock.key_time(showing.time), 2) if (showing := self.showing) else 0

    def keys_of(self, track: str) -> tuple[Key, ...]:
        """Those that play in the stage's orientation, which the indexes in `keys` count."""
        found = self.clip.tracks.get(track) if self.clip else None
        return ((self.portrait and found.portrait) or found.keys) if found else ()

    def seek_key(self, ms: float) -> None:
        """Pause there. In a looping section, the playhead stays in the nearest pass."""
        self._transport.pause()
        played, showing, now = self.played, self.showing, self._transport.time
        if showing is None or not (played or self.in_sight):
            return
        run = showing.drawing.run
        comings = run.clock.comings(min(max(ms, 0), run.clip.duration_ms))
        found = (played.time_of(own) if played else now + own - showing.time for own in comings)
        otherwise = played.end if played and played.end < NEVER else now
        times = (time for time in found if time is not None)
        goal = min(times, key=lambda time: abs(time - now), default=otherwise)
        # At its very end a clip has gone, and its last pose could be neither seen nor dragged.
        self._transport.seek(goal - 1 if played and played.start < goal == played.end else goal)

    def open(self, name: str, arguments: Mapping[str, Argument] | None = None, alone: bool = True) -> None:
        """Show it in Animate."""
        if name != self.name:
            self.name, self.layers, self.keys, self._unplayed = name, (), set(), None
        self.arguments = dict(arguments or {})
        self.active = True
        self.wanted.emit()
        if alone or not self.show_in_place():
            self._play_alone()
        self.changed.emit()

    def set_active(self, active: bool) -> None:
        if active == self.active:
            return
        self.active = active
        if not active:
            self._programme.play_alone(None)
        elif name := self.name or self._likeliest():
            self.open(name, self.arguments)
        self.changed.emit()

    def set_alone(self, alone: bool) -> bool:
        """False if it stays alone, since no round plays it."""
        if alone:
            self._play_alone()
        return alone or self.show_in_place()

    def show_in_place(self) -> bool:
        """Go to it in the round, or in the shortest scenario that plays it. False if none does."""

        def shows_it(timeline: Timeline) -> bool:
            return self._first_sight(timeline) is not None

        programme, transport = self._programme, self._transport
        programme.play_alone(None)
        if not shows_it(transport.timeline) and (
            name := shortest_scenario(self._document.project, programme.orientation, shows_it)
        ):
            programme.play_scenario(name)
        if (first := self._first_sight(transport.timeline)) is None:
            self._play_alone()
        elif not self.in_sight:
            transport.seek(first)
        return first is not None

    def select(self, layers: Iterable[str] = (), keys: Iterable[KeyRef] = ()) -> None:
        chosen, self._selected_in = (tuple(dict.fromkeys(layers)), set(keys)), self.clip
        if chosen != (self.layers, self.keys):
            self.layers, self.keys = chosen
            self.changed.emit()

    def switch(self, **options: bool) -> None:
        """Set `auto_key`, `onion_skin` or `motion_paths`."""
        for name, value in options.items():
            setattr(self, name, value)
        self.changed.emit()

    def _likeliest(self) -> str | None:
        """Of those that a paused stage shows, or else of the round's, the one with the most tracks."""
        clips, timeline, time = self._document.project.clips, self._transport.timeline, self._transport.time
        every: list[Played] = [*timeline.flow_clips, *timeline.clips]
        shown = [] if self._transport.playing else [each for each in every if each.start <= time < each.end]
        names = [each.run.name for each in shown or every if each.run.name in clips] or [*clips]
        return max(names, key=lambda name: len(clips[name].tracks), default=None)

    def _playings(self, timeline: Timeline) -> list[Played]:
        """A recording may play another version of it."""
        if timeline.project.clips.get(self.name or "") != self.clip:
            return []
        every: list[Played] = [*timeline.flow_clips, *timeline.clips]
        return [each for each in every if each.run.name == self.name]

    def _drawn_at(self, timeline: Timeline, time: Ticks) -> OnStage | None:
        """A clip such as a symbol's is not played, but merely drawn, and perhaps at many places."""
        drawn = (each for each in timeline.drawings_at(time) if each.drawing.run.name == self.name)
        return next((each for each in drawn if each.drawing.run.clip == self.clip), None)

    def _drawn(self) -> OnStage | None:
        if self._looked_at != (frame := (self._transport.timeline, self._transport.time, self.clip)):
            self._looked_at, self._found = frame, self._drawn_at(*frame[:2])
        return self._found

    def _first_sight(self, timeline: Timeline) -> Ticks | None:
        if playings := self._playings(timeline):
            return playings[0].start
        spans = (
            (phase.start, phase.end - phase.start if phase.end < NEVER else 0) for phase in timeline.phases
        )
        times = (start + length * step // _LOOKS for start, length in spans for step in range(_LOOKS))
        return next((time for time in times if self._drawn_at(timeline, time)), None)

    def _play_alone(self) -> None:
        lone = None
        if self.name and (clip := self.clip):
            self.arguments = {
                name: value
                for name, value in self.arguments.items()
                if name in clip.parameters and not misfit(clip.parameters[name].type, value)
            }
            lone = LoneClip(name=self.name, arguments=self.arguments)
        self._programme.play_alone(lone)

    def _forget(self) -> None:
        self.name, self.arguments, self.layers, self.keys, self._names = None, {}, (), set(), set()

    def _follow_edit(self) -> None:
        """A clip that goes as another comes has been renamed."""
        clips, before = self._document.project.clips, self._names
        self._names = set(clips)
        if (clip := self.clip) is None:
            was, self.arguments, self.layers, self.keys = self.name, {}, (), set()
            others = [name for name in clips if name not in before] or [*clips]
            self.name, self._unplayed = others[0] if others and (was or self.active) else None, None
            if self.active and (self.alone or not self.played):
                self._play_alone()
            if was != self.name:
                self.changed.emit()
            return
        if self.alone and self.arguments:
            self._play_alone()
        self.select(
            (name for name in self.layers if name in clip.layers),
            followed(self.keys, self._selected_in or clip, clip, self._programme.orientation),
        )

    def _follow_programme(self) -> None:
        if self.alone != self._was_alone:
            self._was_alone = self.alone
            self.changed.emit()

    def _follow_playhead(self) -> None:
        if self.active:
            self.moved.emit()
