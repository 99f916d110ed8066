"""Bringing a library clip into a project: as a new clip, into one that is there, or as a layer's motion."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from studio.base.errors import InputError
from studio.presets.clip_library import SUBJECT, LibraryClip, art_folder, library_art
from studio.presets.emitter_presets import for_a_clip
from studio.project.changes.clip_layers import LayerEdit, free_names, outermost, renamed
from studio.project.changes.clip_parameters import add_tiers, rename_parameter
from studio.project.changes.clip_timing import section_edges, unused_mark
from studio.project.clips.clip import Clip
from studio.project.clips.layers import ClipLayer
from studio.project.clips.properties import PROPERTIES, property_of, rest_value
from studio.project.clips.tracks import HOLD, Key, Track, TrackName
from studio.project.edits import Changes, Edits, edited
from studio.project.intake.importing import import_asset
from studio.project.media import Media
from studio.project.names import unused_name
from studio.project.preset_library import library
from studio.project.project import Project


def as_new_clip(project: Project, media: Media, entry: LibraryClip) -> tuple[str, Changes]:
    """The new clip's name, and the changes that add it."""
    clip, needs = _with_its_art(project, media, entry.clip)
    name = unused_name(entry.name, project.clips)
    return name, {**needs, ("clips", name): clip}


def into_clip(project: Project, media: Media, entry: LibraryClip, clip: str, ms: float) -> LayerEdit:
    """Its layers go in front, but a veil behind. Its keys start at `ms`, and the clip grows to hold them."""
    source, needs = _with_its_art(project, media, entry.clip)
    host, path = project.clips[clip], ("clips", clip)
    source = _with_parameters_apart(project, source, host)
    names = free_names(source.layers, host.layers)
    layers, tracks = renamed(source, names)
    marks = {name: unused_mark(host, name) for name in source.marks}
    is_veil = all(layer.solid and layer.solid.width is None for layer in layers.values())
    changes: Edits = {
        (*path, "parameters"): source.parameters | host.parameters,
        (*path, "layers"): layers | host.layers if is_veil else host.layers | layers,
        (*path, "marks"): host.marks | {marks[name]: at + ms for name, at in source.marks.items()},
        (*path, "sounds"): host.sounds
        | {
            unused_name(name, host.sounds): dict(sound)
            | {"at": marks[sound.at] if isinstance(sound.at, str) else sound.at + ms}
            for name, sound in source.sounds.items()
        },
        (*path, "tracks"): host.tracks
        | {text: track if TrackName.of(text).mark else _later(track, ms) for text, track in tracks.items()},
    }
    if not source.tiers:
        changes |= _with_room(clip, host, ms + source.duration_ms)
    elif not host.tiers and len(host.sections) == 1 and not _names_a_section(project, clip):
        changes |= {(*path, field): getattr(source, field) for field in ("sections", "tiers", "skip_to")}
    elif not host.tiers:
        counting = replace(
            project, clips={clip: host.model_copy(update={"parameters": changes[*path, "parameters"]})}
        )
        changes |= add_tiers(counting, clip)
    return LayerEdit({**needs, **changes}, [names[name] for name in outermost(source, source.layers)])


def onto_layer(
    project: Project, media: Media, entry: LibraryClip, clip: str, layer: str, ms: float
) -> Changes:
    """The motion starts at `ms`, from the layer's resting values.

    It starts on a mark of its own where the layer has such keys already, so that the two add up, or where
    the section's length would change its pace.
    """
    host, path, source = project.clips[clip], ("clips", clip), entry.clip
    target, mark = host.layers[layer], unused_mark(host, entry.name)
    changes: Edits = {}
    names = free_names((name for name in source.layers if name != SUBJECT), host.layers)
    if names:
        changes |= _trimmings(project, media, entry, clip, layer, names)
    _, tracks = renamed(source, names | {SUBJECT: layer})
    for text, track in tracks.items():
        name = TrackName.of(text)
        if name.layer == layer and property_of(target, name.property) is None:
            raise InputError(
                f"{entry.title} changes {PROPERTIES[name.property].title}, which {layer} does not have"
            )
        rest = rest_value(target, name.property) if name.layer == layer else 0
        if text in host.tracks or _is_elastic(host, ms) or not isinstance(rest, int | float):
            changes[*path, "marks", mark] = ms
            changes[*path, "tracks", str(name._replace(mark=mark))] = track
            seen = f"{layer}.visible"
            can_hide = target.visible is True and target.kind != "stage" and seen not in host.tracks
            if ms and can_hide and _is_an_entrance(name, track):
                changes[*path, "tracks", seen] = _later(Track(keys=(Key(ms=0, value=True),)), ms)
        else:
            changes[*path, "tracks", text] = _later(_from_rest(track, name.property, rest), ms)
    last = max(0 if track.repeat else track.keys[-1].ms for track in tracks.values())
    return changes | _with_room(clip, host, ms + last)


def _trimmings(
    project: Project, media: Media, entry: LibraryClip, clip: str, layer: str, names: Mapping[str, str]
) -> Edits:
    """The layers that a motion puts within its subject, fitted to the layer's own picture."""
    picture, model = project.clips[clip].layers[layer].picture, entry.clip.layers[SUBJECT].picture
    sides = [] if not (picture and model) else [picture.width, picture.height, model.width, model.height]
    numbers = [side for side in sides if isinstance(side, int | float)]
    if not picture or len(numbers) < 4 or picture.asset not in project.asset_keys("picture"):
        raise InputError(f"{entry.title} needs a picture layer with art and a size of its own")
    width, height, model_width, model_height = numbers
    outline: dict[str, Any] = {"asset": picture.asset, "frame": picture.frame, "fit": picture.fit}
    outline |= {"width": width, "height": height}
    fitted = {"mask": outline, "scale_x": width / model_width, "scale_y": height / model_height}
    own = {
        name: ClipLayer.model_validate(dict(each) | fitted) if each.parent == SUBJECT else each
        for name, each in entry.clip.layers.items()
        if name != SUBJECT
    }
    source, needs = _with_its_art(project, media, Clip(layers={SUBJECT: ClipLayer(), **own}))
    layers, _ = renamed(source, {**names, SUBJECT: layer})
    return needs | {("clips", clip, "layers", name): each for name, each in layers.items() if name != layer}


def _with_its_art(project: Project, media: Media, clip: Clip) -> tuple[Clip, Edits]:
    """The project's own art of the same key serves, so that a clip takes on the game's font."""
    needs: Edits = {}
    keys: dict[str, str] = {}
    for key, kind in dict(clip.assets()).items():
        if key not in project.asset_keys(kind):
            keys[key] = unused_name(key, project.assets.assets)
            needs["assets", "assets", keys[key]] = import_asset(
                media.root, art_folder() / library_art()[key].file
            )
    data = clip.model_dump(mode="json")
    for name, layer in data["layers"].items():
        for part, field in (("picture", "asset"), ("mask", "asset"), ("text", "font")):
            if layer.get(part, {}).get(field) in keys:
                layer[part][field] = keys[layer[part][field]]
        if preset := clip.presets().get(name):
            layer["emitter"]["preset"], brought = for_a_clip(edited(project, needs), media, library()[preset])
            needs |= brought
    for sound in data.get("sounds", {}).values():
        sound["key"] = keys.get(sound["key"], sound["key"])
    return Clip.model_validate(data), needs


def _with_parameters_apart(project: Project, source: Clip, host: Clip) -> Clip:
    """Those of one name and type are shared."""
    for name, parameter in source.parameters.items():
        if host.parameters.get(name, parameter).type != parameter.type:
            free = unused_name(name, [*host.parameters, *source.parameters])
            changes = rename_parameter(replace(project, clips={**project.clips, "": source}), "", name, free)
            source = Clip.model_validate(changes["clips", ""])
    return source


def _names_a_section(project: Project, clip: str) -> bool:
    """Whether anything hangs on its first section's name."""
    found = project.clips[clip]
    moments = [each for sound in found.sounds.values() for each in (sound.at, sound.until)]
    marks = [
        *(TrackName.of(track).mark for track in found.tracks),
        *(row.clip_mark for row in project.timing.cues),
    ]
    return found.sections[0].name in (*moments, *marks)


def _is_an_entrance(name: TrackName, track: Track) -> bool:
    """Its layer should not be seen before it."""
    return name.property in ("scale", "alpha") and track.keys[0].value == 0


def _is_elastic(clip: Clip, ms: float) -> bool:
    """Whether the count, whose length the amount decides, is under way at `ms`."""
    edges = section_edges(clip)
    spans = zip(clip.sections, edges, edges[1:], strict=False)
    return any(
        start <= ms < end and clip.tiers and clip.tiers.section == each.name for each, start, end in spans
    )


def _with_room(name: str, clip: Clip, end_ms: float) -> Edits:
    last, lacking = len(clip.sections) - 1, end_ms - clip.duration_ms
    return {("clips", name, "sections", last, "ms"): clip.sections[last].ms + lacking} if lacking > 0 else {}


def _from_rest(track: Track, name: str, rest: float) -> Track:
    def moved(value: Any) -> float:
        return float(round(value + rest if PROPERTIES[name].joining == "add" else value * rest, 4))

    keys = tuple(key.model_copy(update={"value": moved(key.value)}) for key in track.keys)
    return track if track.shake else track.model_copy(update={"keys": keys})


def _later(track: Track, ms: float) -> Track:
    """A first key holds from the clip's start, so a shake or an emitter is kept still until then."""
    first, *others = (key.model_copy(update={"ms": key.ms + ms}) for key in track.keys)
    if ms and (track.shake or first.value is True):
        others.insert(0, first.model_copy(update={"ease": HOLD}))
        first = Key(ms=0, value=0 if track.shake else False)
    return track.model_copy(update={"keys": (first, *others)})
