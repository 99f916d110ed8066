"""Changing where a clip's layer rests, as changes for `edited`."""

from typing import Any

from studio.project.clips.parameters import Bound
from studio.project.clips.properties import property_of, rest_value
from studio.project.clips.tracks import Key, TrackName
from studio.project.edits import Changes, ValuePath
from studio.project.project import Project
from studio.project.settings import Orientation

_DIGITS = 4


def rest_path(project: Project, clip: str, layer: str, name: str, orientation: Orientation) -> ValuePath:
    """In portrait, a value is the layer's own for portrait."""
    found, path = project.clips[clip].layers[layer], ("clips", clip, "layers", layer)
    if orientation == "portrait":
        return (*path, "portrait", name)
    own = property_of(found, name)
    return (*path, found.kind, own.content) if own and own.content else (*path, name)


def carry(
    project: Project, clip: str, layer: str, name: str, orientation: Orientation, times: float, plus: float
) -> Changes:
    """Change a number's resting value, and take its keys along, so that the whole movement is carried."""
    found, portrait = project.clips[clip], orientation == "portrait"
    rest = _changed(rest_value(found.layers[layer], name, portrait), times, plus)
    changes = {rest_path(project, clip, layer, name, orientation): rest}
    if (track := found.tracks.get(text := str(TrackName(layer, name)))) is None or track.shake:
        return changes

    def carried(keys: tuple[Key, ...]) -> list[Key]:
        return [key.model_copy(update={"value": _changed(key.value, times, plus)}) for key in keys]

    # Keys that both orientations share follow the rest in portrait by themselves.
    if not portrait:
        changes["clips", clip, "tracks", text, "keys"] = carried(track.keys)
    if portrait or name not in found.layers[layer].portrait:
        changes["clips", clip, "tracks", text, "portrait"] = carried(track.portrait)
    return changes


def _changed(value: Any, times: float, plus: float) -> Any:
    if isinstance(value, Bound):
        return value.model_copy(
            update={"times": _changed(value.times, times, 0), "plus": _changed(value.plus, times, plus)}
        )
    return None if value is None else float(round(value * times + plus, _DIGITS))
