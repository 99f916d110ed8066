"""The values that a capture approves: those that would look or sound different in it, were they different."""

import math
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from itertools import chain
from typing import Any

from studio.approval.viewing import Viewing
from studio.base.errors import InputError
from studio.base.time import Ticks
from studio.particles.cues import played
from studio.project.branches import active_phases
from studio.project.clips.clip import Clip
from studio.project.clips.layers import ClipLayer
from studio.project.clips.tracks import Track, TrackName
from studio.project.edits import ABSENT
from studio.project.project import Project
from studio.project.settings import ORIENTATIONS
from studio.references.answer_cache import AnswerCache, engine
from studio.references.hashing import hash_data
from studio.references.project_values import Place, Values

SKIP = "skippable_after_ms"
"""It stands for all that a skip does in the phase."""
_ANSWERS = (False, True, None)
_NUDGE = 1.25
_LEAST_NUDGE_MS = 100


def approvable(project: Project) -> list[Place]:
    """Every value of the look and the sound. A cue row, an asset and a layer's place each count as one."""
    active, roots = active_phases(project), project.timing.roots()
    places: list[Place] = []
    for name in dict.fromkeys(project.every_emitter().values()):
        preset = project.presets[name]
        keys = (key for key in played(preset, None)[0].config if key != "emitting")
        places += [("presets", name, "config", key) for key in keys]
        places += [("presets", name, key) for key in ("anims", "gravity_wells") if getattr(preset, key)]
    places += [("timing", "cues", row.id) for row in project.timing.cues if roots[row.id].phase in active]
    for name in active:
        places += [
            ("timing", "phases", name, "durations", key) for key in project.timing.phases[name].durations
        ]
    for name, clip in project.clips.items():
        for part in ("layers", "tracks", "sounds"):
            places += [
                ("clips", name, part, key) for key in getattr(clip, part) if not _is_a_drive(clip, part, key)
            ]
        if any(
            each.portrait for each in chain[ClipLayer | Track](clip.layers.values(), clip.tracks.values())
        ):
            places.append(("clips", name, "portrait"))
    places += [("assets", "assets", key) for key in project.used_assets()]
    places += [("layout", "layers", name, side) for side in ORIENTATIONS for name in project.layout.layers]
    for name in active:
        spec = project.vocabulary.phases[name]
        if project.timing.phases[name].skippable_after_ms is not None and not (
            spec.waits or spec.awaits_result
        ):
            places.append(("timing", "phases", name, SKIP))
    return places


def _is_a_drive(clip: Clip, part: str, key: str) -> bool:
    """Such a layer has nothing of its own but its tracks."""
    return part == "layers" and clip.layers[key].kind == "stage"


def shown(
    viewing: Viewing, values: Values, among: Collection[Place], cache: AnswerCache | None = None
) -> list[Place]:
    """`values` are those of the viewing's project.

    Give a cache only for values that versions kept, in which a file's path stands for its content.
    """
    probe = _Probe(viewing, values, cache)
    return [place for place in among if probe.shows(place)]


class _Probe:
    def __init__(self, viewing: Viewing, values: Values, cache: AnswerCache | None) -> None:
        self._viewing, self._values, self._cache = viewing, values, cache
        self._rows = {row.id: row for row in viewing.project.timing.cues}
        self._frame_ms = 1000 / viewing.recipe.fps

    @cached_property
    def _clip_layers(self) -> dict[str, set[str]]:
        return self._with_parents(self._viewing.presented.clip_layers)

    @cached_property
    def _drawn(self) -> dict[Ticks, dict[str, set[str]]]:
        """The clips' layers at each landmark."""
        return {
            time: self._with_parents({node.origin for node in self._viewing.frame(time) if node.origin})
            for time in self._viewing.landmarks
        }

    def _with_parents(self, layers: Iterable[tuple[str, str]]) -> dict[str, set[str]]:
        """By clip."""
        seen: dict[str, set[str]] = {}
        for clip, layer in layers:
            link: str | None = layer
            while link:
                seen.setdefault(clip, set()).add(link)
                link = self._viewing.project.clips[clip].layers[link].parent
        return seen

    @cached_property
    def _clips(self) -> set[str]:
        """Also those that draw nothing, and may yet move the stage or be heard."""
        viewing = self._viewing
        return {
            *self._clip_layers,
            *(each.cue.clip for each in viewing.timeline.clips if each.start < viewing.end),
        }

    def _shows_track(self, name: str, track: str) -> bool:
        """Its first key and its last."""
        clip, layer = self._viewing.project.clips[name], TrackName.of(track).layer
        if layer not in self._clip_layers.get(name, ()) and clip.layers[layer].kind != "stage":
            return False
        upright = self._viewing.timeline.take.orientation == "portrait" and clip.tracks[track].portrait
        keys = self._values[place := ("clips", name, "tracks", track, "portrait" if upright else "keys")]

        def shows_key(index: int) -> bool:
            others = ([*keys[:index], other, *keys[index + 1 :]] for other in _other_keys(keys[index]))
            return next((differs for each in others if (differs := self._differs(place, each))), False)

        # A first key may be one at which nothing is seen yet, or that has no value of its own.
        return shows_key(len(keys) - 1) and any(map(shows_key, range(min(len(keys), 2))))

    def shows(self, place: Place) -> bool:
        viewing = self._viewing
        match place:
            case ("layout", _, name, side):
                lineages = map(viewing.project.layout.placers, viewing.presented.layers)
                return side == viewing.timeline.take.orientation and any(name in each for each in lineages)
            case ("assets", _, key):
                is_sound = viewing.project.assets.assets[key].kind == "sound"
                return key in viewing.presented.assets and (not is_sound or viewing.hears_all_of(key))
            case ("clips", name, "portrait"):
                return viewing.timeline.take.orientation == "portrait" and name in self._clip_layers
            case ("clips", name, "layers", layer):
                return layer in self._clip_layers.get(name, ())
            case ("clips", name, "tracks", track):
                return name in self._clips and self._shows_track(name, track)
            case ("clips", name, "sounds", sound):
                own = viewing.project.clips[name].sounds[sound]
                heard = name in self._clips and own.key in viewing.presented.assets
                return heard and bool(self._differs((*place, "gain"), own.gain / 2, by_ear=True))
            case ("presets", name, *_):
                return name in viewing.presented.presets and self._shows_setting(place)
            case ("timing", "cues", row):
                return self._shows_row(row)
            case ("timing", _, name, "durations", _):
                return any(each.name == name for each in viewing.phases) and self._shows_later(place)
            case _:
                skips = (each.skipped_at for each in viewing.phases if each.name == place[2])
                return any(time is not None for time in skips) and bool(self._differs(place, None))

    def _shows_row(self, name: str) -> bool:
        viewing, row = self._viewing, self._rows[name]
        heard = row.subject == "sound"
        if heard:
            near = any(cue.key == row.target for cue in viewing.heard)
        else:
            near = bool(row.clip) or any(
                row.target in viewing.project.layout.lineage(each) for each in viewing.presented.layers
            )
        fired = (viewing.timeline.cues.heard if heard else viewing.timeline.cues.seen).firings
        if not (near and any(each.row.id == name and each.time < viewing.end for each in fired)):
            return False
        return self._shows_later(("timing", "cues", name, "offset_ms"), by_ear=heard)

    def _shows_later(self, place: Place, by_ear: bool = False) -> bool:
        """Were it sooner, even a moment that lies beyond the range might come into it."""
        length = self._values[place]
        nudge = max(abs(length) * (_NUDGE - 1), _LEAST_NUDGE_MS, self._frame_ms)
        return bool(self._differs(place, length + nudge, by_ear))

    def _shows_setting(self, place: Place) -> bool:
        """The first change that Phaser accepts decides."""
        own = self._values[place]
        for other in _variations(own):
            if other != own and (differs := self._differs(place, other)) is not None:
                return differs
        return False

    def _differs(self, place: Place, value: Any, by_ear: bool = False) -> bool | None:
        """None if the project would not play with that value."""
        if self._cache is None:
            return self._tried(place, value, by_ear)
        key = hash_data(self._inputs, place, "absent" if value is ABSENT else [value], by_ear)
        return _ANSWERS[
            self._cache.recall(key, int, lambda: _ANSWERS.index(self._tried(place, value, by_ear)))
        ]

    @cached_property
    def _inputs(self) -> str:
        recipe = self._viewing.recipe
        played = recipe.model_dump_json(), self._viewing.timeline.take.model_dump_json()
        return hash_data("shown", engine(), self._values.plain, *played)

    def _tried(self, place: Place, value: Any, by_ear: bool) -> bool | None:
        viewing = self._viewing
        with suppress(InputError):
            project = replace(
                viewing.media.varied(self._values, place, value), scenarios=viewing.project.scenarios
            )
            other = Viewing(viewing.media, project, viewing.recipe, viewing)
            return not viewing.is_like(other, () if by_ear else self._likeliest_first(place))
        return None

    def _likeliest_first(self, place: Place) -> list[Ticks]:
        """The landmarks. A change to a track is looked for where its clip is drawn, and first its layer."""
        if place[0] != "clips":
            return self._viewing.landmarks
        clip, layer, drawn = place[1], TrackName.of(place[3]).layer, self._drawn
        drives = any(each.kind == "stage" for each in self._viewing.project.clips[clip].layers.values())
        times = (time for time in drawn if drives or clip in drawn[time])
        return sorted(times, key=lambda time: layer not in drawn[time].get(clip, ()))


def _other_keys(key: dict[str, Any]) -> Iterator[dict[str, Any]]:
    match value := key["value"]:
        case bool():
            yield key | {"value": not value}
        case int() | float():
            yield from (key | {"value": value + step} for step in (-0.25, 0.25))
        case str() | list() | dict():
            # A colour, words, a place or a parameter: whichever of these fits the track.
            yield from (key | {"value": other} for other in ("#123456", [-77, -77], 0.77, False))


def _variations(setting: Any) -> Iterator[Any]:
    numbers = list(_numbers(setting))
    # Shares, such as alphas, can rise no further.
    yield _scaled(setting, 1 / _NUDGE if numbers and 0 < max(map(abs, numbers)) <= 1 else _NUDGE)
    yield ABSENT


def _numbers(value: Any) -> Iterator[float]:
    if isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _numbers(each)
    elif isinstance(value, int | float) and not isinstance(value, bool):
        yield value


def _scaled(value: Any, factor: float) -> Any:
    if isinstance(value, dict):
        return {key: _scaled(each, factor) for key, each in value.items()}
    if isinstance(value, list):
        return [_scaled(each, factor) for each in value]
    if isinstance(value, bool):
        return not value
    if isinstance(value, int | float):
        return (math.ceil(value * factor) or 1) if factor > 1 else value * factor
    return value
