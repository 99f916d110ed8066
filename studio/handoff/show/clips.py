"""A clip as the runtime plays it: each orientation's values chosen, and each name looked up."""

from collections.abc import Container, Iterator

from studio.base.easing import resolve
from studio.handoff.show.needs import Need, hidden_layers, layer_needs, mask_of
from studio.handoff.show.values import Data, ease_data, fields_of, present, value_data
from studio.project.clips.clip import Clip
from studio.project.clips.layers import ClipLayer, OwnLayer
from studio.project.clips.properties import PROPERTIES, property_of, rest_value
from studio.project.clips.stretches import elastic
from studio.project.clips.tracks import Track, TrackName

# The runtime reads these by their numbers.
_SLOTS = (
    *("x", "y", "scale", "scale_x", "scale_y", "angle", "alpha", "pivot_x", "pivot_y", "flip_x", "flip_y"),
    *("tint", "visible", "width", "height", "size", "color", "roll"),
)
_FIRST_OF_CONTENT = _SLOTS.index("width")


def clip_data(clip: Clip, lacking: Container[Need]) -> Data:
    """Whatever needs something that is `lacking` is left out of it."""
    names, tiers = [each.name for each in clip.sections], clip.tiers
    layers, portrait = (list(_layers(clip, lacking, upright)) for upright in (False, True))
    return present(
        about=clip.about,
        parameters={name: fields_of(own, "type", "sample", "about") for name, own in clip.parameters.items()},
        sections=[fields_of(each, "name", "ms") | {"loops": each.fill == "loop"} for each in clip.sections],
        skip_to=names.index(clip.skip_to) if clip.skip_to else len(names),
        elastic=elastic(clip, range(len(names))),
        fast=clip.fast,
        tiers=tiers
        and fields_of(tiers, "section", "amount", "bet")
        | present(legs_ms=(tiers.first_ms, tiers.each_ms, tiers.landing_ms), ease=resolve(tiers.ease)),
        marks=[*clip.marks.items()],
        sounds=[
            fields_of(each, "key", "at", "until", "gain", "loop", "fade_out_ms")
            for each in clip.sounds.values()
            if Need("sound", each.key) not in lacking
        ],
        layers=layers,
        portrait=None if portrait == layers else portrait,
        draws=clip.draws,
        moves=clip.moves,
    )


def _layers(clip: Clip, lacking: Container[Need], portrait: bool) -> Iterator[Data]:
    numbers = {name: number for number, name in enumerate(clip.back_to_front())}
    hidden, blends = hidden_layers(clip), dict[str | None, str]()
    tracks: dict[str, dict[str, dict[str, Track]]] = {}
    for text, track in clip.tracks.items():
        own = TrackName.of(text)
        tracks.setdefault(own.layer, {}).setdefault(own.property, {})[own.mark] = track
    for name in numbers:
        layer = clip.layers[name]
        blend = blends[name] = layer.blend or blends.get(layer.parent, "")
        mask = mask_of(layer, portrait)
        lacks_mask = bool(mask and mask.asset and Need("picture", mask.asset) in lacking)
        is_whole = not any(need in lacking for need in layer_needs(layer))
        yield present(
            name=name,
            parent=numbers.get(layer.parent or ""),
            hidden=name in hidden or lacks_mask or None,
            blend="" if blend == "normal" and not layer.emitter else blend,
            rest=[_rest(layer, each, portrait) for each in _SLOTS],
            channels=[_channel(layer, *each, portrait) for each in tracks.get(name, {}).items()],
            mask=None
            if mask is None or lacks_mask or name in hidden
            else fields_of(mask, "x", "y", "asset", "frame", "fit")
            | present(width=value_data(mask.width), height=value_data(mask.height)),
            **{field: getattr(layer, field) for field in ("on", "depth", "drives")},
            **(
                _content(layer, numbers, portrait) if is_whole and (layer.flies or name not in hidden) else {}
            ),
        )


def _rest(layer: ClipLayer, name: str, portrait: bool) -> object:
    if name in _SLOTS[_FIRST_OF_CONTENT:] and not property_of(layer, name):
        return 0
    value = rest_value(layer, name, portrait)
    return 0 if value is None else value_data(value, PROPERTIES[name].type)


def _content(layer: ClipLayer, numbers: dict[str, int], portrait: bool) -> Data:
    if picture := layer.picture:
        plain = fields_of(picture, "asset", "frames", "rate", "loop", "fit", "border", "blur")
        return {
            "picture": plain | present(frame=_rest(layer, "frame", portrait), is_body=layer.is_a_symbols_body)
        }
    if text := layer.text:
        pill = text.backing
        played = present(
            words=_rest(layer, "words", portrait),
            max_width=value_data(text.max_width),
            roll_from=value_data(text.roll_from),
            rolls_with=numbers.get(text.rolls_with or ""),
            backing=pill
            and fields_of(pill, "alpha", "per_character", "padding", "height")
            | {"color": value_data(pill.color, "colour")},
        )
        return {"text": fields_of(text, "font", "bold") | played}
    if solid := layer.solid:
        return {"solid": {"covers": solid.width is None, "radius": solid.radius}}
    if emitter := layer.emitter:
        target = emitter.fly_to
        flight = (
            present(fly_to_own=numbers[target.layer])
            if isinstance(target, OwnLayer)
            else present(fly_to=value_data(target, "place"))
        )
        return {"emitter": {"preset": emitter.preset, "flies": layer.flies} | flight}
    return {}


def _channel(layer: ClipLayer, name: str, tracks: dict[str, Track], portrait: bool) -> Data:
    own = PROPERTIES[name]
    return present(
        name=name,
        slot=_SLOTS.index(name) if name in _SLOTS else -1,
        type=own.type,
        joining=own.joining,
        limits=own.limits,
        rest=_rest(layer, name, portrait),
        tracks=[_track(layer, name, mark, tracks[mark], portrait) for mark in sorted(tracks)],
    )


def _track(layer: ClipLayer, name: str, mark: str, track: Track, portrait: bool) -> Data:
    own, keys = PROPERTIES[name], (portrait and track.portrait) or track.keys
    differs = portrait and name in layer.portrait and own.joining != "replace"
    is_carried = differs and keys is track.keys and not (mark or track.shake)
    return fields_of(track, "repeat", "yoyo", "snap") | present(
        mark=mark,
        times=[key.ms for key in keys],
        values=[value_data(key.value, own.type) for key in keys],
        eases=[ease_data(key) for key in keys],
        bends=[key.bend for key in keys] if own.type == "place" else None,
        shake=track.shake and fields_of(track.shake, "rate_hz", "wave"),
        usual=_rest(layer, name, False) if is_carried else None,
    )
