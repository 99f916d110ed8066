"""The dope sheet's rows: each layer from front to back with its tracks, and then the sounds."""

from collections.abc import Container
from typing import Literal, NamedTuple

from studio.project.changes.tracks import track_property
from studio.project.clips.clip import Clip
from studio.project.clips.tracks import TrackName


class SheetRow(NamedTuple):
    kind: Literal["layer", "track", "sound"]
    name: str
    depth: int = 0
    tracks: tuple[str, ...] = ()
    """Those whose keys it shows."""

    @property
    def id(self) -> tuple[str, str]:
        return self.kind, self.name

    @property
    def layer(self) -> str | None:
        return None if self.kind == "sound" else self.name.partition(".")[0]


def track_title(clip: Clip, track: str) -> str:
    mark, shake = TrackName.of(track).mark, " shake" if clip.tracks[track].shake else ""
    return track_property(clip, track).title + shake + (f" on {mark}" if mark else "")


def rows_of(clip: Clip, folded: Container[str] = (), only: Container[str] | None = None) -> list[SheetRow]:
    tracks: dict[str, list[str]] = {}
    for track in clip.tracks:
        tracks.setdefault(track.partition(".")[0], []).append(track)
    children: dict[str | None, list[str]] = {}
    for name, layer in clip.layers.items():
        children.setdefault(layer.parent, []).append(name)
    rows, waiting = [], [(name, 0) for name in children.get(None, ())]
    while waiting:
        name, depth = waiting.pop()
        waiting += [(child, depth + 1) for child in children.get(name, ())]
        if only is None or name in only:
            depth *= only is None
            rows.append(SheetRow("layer", name, depth, own := tuple(tracks.get(name, ()))))
            rows += [SheetRow("track", track, depth + 1, (track,)) for track in own if name not in folded]
    return rows + [SheetRow("sound", name) for name in clip.sounds]
