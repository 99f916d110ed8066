"""The open clip at the playhead: what its properties are there, and the changes that set them."""

from typing import Any, NamedTuple

from studio.base.time import Ticks
from studio.project.changes.clip_values import carry, rest_path
from studio.project.changes.keys import SAME_MS, key_at, keys_of, remove_keys, set_key
from studio.project.clips.clip import Clip
from studio.project.clips.properties import WITHOUT_A_FIELD, Property, property_of
from studio.project.clips.tracks import Track, TrackName
from studio.project.edits import Changes, edited
from studio.project.media import Media
from studio.project.project import Project
from studio.project.settings import Orientation
from studio.timeline.clips.drawing import Drawing, Posed
from studio.timeline.posed_skeletons import seated
from ui.workbench import Workbench

_DIGITS = 3


def track_name(layer: str, name: str) -> str:
    return str(TrackName(layer, name))


class Moment(NamedTuple):
    """A drag keeps the one that it began with, so each of its moves starts from the same values."""

    project: Project
    drawing: Drawing
    time: Ticks
    key_ms: float
    auto_key: bool
    media: Media

    @classmethod
    def of(cls, bench: Workbench) -> "Moment | None":
        editing = bench.clip_editing
        if (showing := editing.showing) is None:
            return None
        return cls(
            bench.document.project, *showing, round(editing.key_ms), editing.auto_key, bench.document.media
        )

    @property
    def name(self) -> str:
        return self.drawing.run.name

    @property
    def clip(self) -> Clip:
        return self.project.clips[self.name]

    @property
    def orientation(self) -> Orientation:
        return self.drawing.run.stage.orientation

    def posed(self, layer: str) -> Posed:
        return seated(self.drawing, layer, self.time, self.media)

    def track(self, layer: str, name: str) -> Track | None:
        """The one that gives the property's value. A shake only strays from it."""
        track = self.clip.tracks.get(track_name(layer, name))
        return None if track is None or track.shake else track

    def key_here(self, layer: str, name: str) -> int | None:
        return key_at(self.clip, track_name(layer, name), self.key_ms, self.orientation)

    def value(self, layer: str, name: str) -> Any:
        """As a key would hold it, without what shakes and marks add."""
        run, kind = self.drawing.run, self._property(layer, name).type
        if self.track(layer, name):
            value = run.unmarked(layer, name, self.time, run.rest(layer, name))
        elif kind == "place":
            value = self.drawing.pose_of(layer, self.time).parent.place
        else:
            value = run.rest(layer, name)
        if kind == "place":
            return round(value.real, 1), round(value.imag, 1)
        if kind == "number":
            return round(value, _DIGITS)
        return f"#{value:06x}" if kind == "colour" else bool(value) if kind == "flag" else value

    def typed(self, layer: str, name: str, value: Any) -> Changes:
        """A property that has keys gets one at the playhead, and so does any other with auto-key."""
        if self.track(layer, name) or self._takes_keys(layer, name) or name in WITHOUT_A_FIELD:
            return self._keyed(layer, name, value)
        return {rest_path(self.project, self.name, layer, name, self.orientation): value}

    def dragged(self, layer: str, name: str, times: float = 1, plus: float = 0) -> Changes:
        """Without auto-key, the keys go along with the resting value."""
        low, high = self._property(layer, name).limits
        value = min(max(round(self.value(layer, name) * times + plus, _DIGITS), low), high)
        if self._takes_keys(layer, name):
            return self._keyed(layer, name, value)
        return carry(self.project, self.name, layer, name, self.orientation, times, plus)

    def key_toggled(self, layer: str, name: str) -> Changes:
        """The last key leaves its value behind as the resting one."""
        text, value = track_name(layer, name), self.value(layer, name)
        if (index := self.key_here(layer, name)) is None:
            if text in self.clip.tracks and not self.track(layer, name):
                value = self.drawing.run.curves[layer][name][""].at(self.key_ms)
            return set_key(self.project, self.name, text, self.key_ms, value, self.orientation)
        changes = remove_keys(self.project, self.name, [(text, index)], self.orientation)
        after = self._replace(project=edited(self.project, changes), auto_key=False)
        if self.track(layer, name) and not after.track(layer, name) and name not in WITHOUT_A_FIELD:
            return {**changes, **after.typed(layer, name, self.clip.tracks[text].keys[0].value)}
        return changes

    def placed(self, layer: str, ms: float, place: tuple[float, float]) -> Changes:
        """Points of the stage differ between the orientations, so portrait gets keys of its own."""
        text, project = track_name(layer, "place"), self.project
        if self.orientation == "portrait" and (track := self.clip.tracks.get(text)) and not track.portrait:
            own = keys_of(track, "portrait")
            project = edited(project, {("clips", self.name, "tracks", text, "portrait"): list(own)})
        return set_key(project, self.name, text, ms, place, self.orientation)

    def _property(self, layer: str, name: str) -> Property:
        own = property_of(self.clip.layers[layer], name)
        assert own
        return own

    def _takes_keys(self, layer: str, name: str) -> bool:
        track = self.clip.tracks.get(track_name(layer, name))
        return self.auto_key and not (track and track.shake)

    def _keyed(self, layer: str, name: str, value: Any) -> Changes:
        """One key alone would hold for the whole clip, so a new track starts from the resting value."""
        text, project = track_name(layer, name), self.project
        if name == "place" and text in self.clip.tracks:
            return self.placed(layer, self.key_ms, value)
        if text not in self.clip.tracks and self.key_ms >= SAME_MS:
            first = set_key(project, self.name, text, 0, self.value(layer, name), self.orientation)
            project = edited(project, first)
        return set_key(project, self.name, text, self.key_ms, value, self.orientation)
