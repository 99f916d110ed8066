"""Adding and removing a clip's tracks, and how they repeat and shake, as changes for `edited`."""

from collections.abc import Iterable
from typing import Any

from studio.project.changes.keys import idle_value, shown_value
from studio.project.clips.clip import Clip
from studio.project.clips.properties import Property, property_of
from studio.project.clips.tracks import TrackName
from studio.project.edits import ABSENT, Changes, Edits
from studio.project.project import Project

SHAKE_MS = 400
_STRENGTHS = {"px": 12, "°": 4}
_OTHER_STRENGTH = 0.1


def track_property(clip: Clip, track: str) -> Property:
    name = TrackName.of(track)
    own = property_of(clip.layers[name.layer], name.property)
    assert own
    return own


def add_track(project: Project, clip: str, track: str, ms: float) -> Changes:
    """With one key, which leaves the layer as it is."""
    return {
        ("clips", clip, "tracks", track): {"keys": [{"ms": ms, "value": idle_value(project, clip, track)}]}
    }


def add_shake(project: Project, clip: str, track: str, ms: float) -> Changes:
    """A jolt at `ms`, which dies away."""
    strength = _STRENGTHS.get(track_property(project.clips[clip], track).unit, _OTHER_STRENGTH)
    calm = [{"ms": 0, "value": 0}] if ms else []
    jolt = {"ms": ms, "value": strength, "ease": "Hold" if ms else "Linear"}
    keys = [*calm, jolt, {"ms": ms + SHAKE_MS, "value": 0, "ease": "Quad.easeOut"}]
    return {("clips", clip, "tracks", track): {"keys": keys, "shake": {}}}


def remove_tracks(clip: str, tracks: Iterable[str]) -> Changes:
    return {("clips", clip, "tracks", track): ABSENT for track in tracks}


def change_tracks(clip: str, tracks: Iterable[str], **fields: Any) -> Changes:
    return {
        ("clips", clip, "tracks", track, name): value for track in tracks for name, value in fields.items()
    }


def set_own_portrait(project: Project, clip: str, tracks: Iterable[str], own: bool) -> Changes:
    """Keys for portrait start as what portrait shows now."""
    found = project.clips[clip]
    changes: Edits = {}
    for name in (each for each in tracks if own != bool(found.tracks[each].portrait)):
        changes["clips", clip, "tracks", name, "portrait"] = [
            dict(key) | {"value": shown_value(found, name, key.value, "portrait")}
            for key in (found.tracks[name].keys if own else ())
        ]
    return changes
