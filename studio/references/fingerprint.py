"""A hash of all that a range shows and plays. Nothing is rendered for it."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict, replace
from functools import cached_property
from typing import Any, NamedTuple

from studio.audio.cue import SoundCue
from studio.audio.decode import read_sound
from studio.audio.samples import SAMPLE
from studio.base.time import NEVER, Ticks
from studio.flow.build import build_timeline
from studio.particles.keys import setting
from studio.particles.preset import longest_life_ms
from studio.project.project import FOLDERS, SINGLE_FILES, Project
from studio.references.answer_cache import AnswerCache, engine
from studio.references.content_hashes import UNREADABLE, Contents, preset_content
from studio.references.hashing import hash_data
from studio.references.landmarks import landmarks
from studio.references.outline import (
    LEAST_RATE,
    Outline,
    Spelling,
    effects_in,
    outline_of,
    shape_of,
    sounds_in,
)
from studio.references.record import Recipe
from studio.references.redrawn_since_0_1 import has_other_scripts, is_redrawn


class Fingerprint(NamedTuple):
    digest: str
    media: dict[str, str]
    """The content of each asset that the range uses, by its key."""
    presets: tuple[str, ...]


class Fingerprinter:
    """For one state of a project and its files. A range that cannot be played raises `InputError`."""

    def __init__(self, project: Project, contents: Contents, cache: AnswerCache) -> None:
        self.project, self._contents, self._cache = project, contents, cache
        self._rounds: dict[str | None, str] = {}
        self._by_key: dict[str, str] = {}

    def inputs(self, recipe: Recipe) -> str:
        """Quick. While this is unchanged, so is the fingerprint."""
        return hash_data(self._outline_key(recipe), self._all_content)

    def fingerprint(self, recipe: Recipe) -> Fingerprint:
        outline = self._cache.recall(self._outline_key(recipe), Outline, lambda: self._outline(recipe))
        presets = [self.project.every_emitter()[layer] for layer in outline.emitters]
        heard = [cue for each in outline.sounds if (cue := self._as_heard(each))]
        keys = [*outline.assets, *(self.project.presets[name].texture for name in presets)]
        names = [self.project.settings.name, recipe.label, *outline.layers, *(cue.key for cue in heard)]
        redrawn = any(self._is_redrawn(key, outline) for key in outline.assets) or (
            recipe.is_lettered and has_other_scripts("".join(names))
        )
        digest = hash_data(
            outline.digest,
            [self._content(key) for key in keys],
            [self._presets[name] for name in presets],
            sorted(hash_data(asdict(self._unnamed(cue))) for cue in heard),
            recipe.is_lettered and (self.project.settings.name, outline.layers, [cue.key for cue in heard]),
            *(["redrawn"] if redrawn else []),
        )
        used = sorted({*keys, *(cue.key for cue in heard)} & self.project.assets.assets.keys())
        return Fingerprint(digest, {key: self._content(key) for key in used}, (*dict.fromkeys(presets),))

    def glimpses(self, recipe: Recipe) -> Iterator[object]:
        """Parts of the fingerprint, cheapest first, for a comparison that stops at the first difference."""
        timeline = build_timeline(self.project, recipe.replay.take_in(self.project))
        start, end = recipe.span.times_in(timeline)
        yield shape_of(timeline, start, end)
        heard = [cue for each in sounds_in(timeline, start, end, recipe.fps) if (cue := self._as_heard(each))]
        yield Counter(map(self._unnamed, heard))
        if recipe.is_lettered:
            yield self.project.settings.name, effects_in(timeline, start, end), [cue.key for cue in heard]
        spelling, emitters = Spelling(), self.project.every_emitter()
        for time in landmarks(timeline, start, end, LEAST_RATE):
            frame = spelling.frame(timeline.frame(start + time))
            presets = [emitters[layer] for layer in spelling.emitters]
            keys = [*spelling.assets, *(self.project.presets[name].texture for name in presets)]
            yield time, frame, [*map(self._content, keys)], [self._presets[name] for name in presets]

    def _is_redrawn(self, key: str, outline: Outline) -> bool:
        shown = outline.frames.get(key, []), outline.characters.get(key, "")
        return bool(
            self._cache.recall(
                hash_data(engine(), self._content(key), shown),
                int,
                lambda: int(is_redrawn(self._contents.root, self.project.assets.assets.get(key), *shown)),
            )
        )

    def _outline(self, recipe: Recipe) -> Outline:
        timeline = build_timeline(self.project, recipe.replay.take_in(self.project))
        return outline_of(timeline, *recipe.span.times_in(timeline), recipe.fps)

    def _outline_key(self, recipe: Recipe) -> str:
        if (name := recipe.replay.scenario) not in self._rounds:
            scenario = self.project.scenarios.get(name or "")
            self._rounds[name] = scenario.model_dump_json(exclude={"about", "formerly"}) if scenario else ""
        return hash_data(
            self._flow_values, self._rounds[name], recipe.model_dump_json(include={"replay", "span", "fps"})
        )

    @cached_property
    def _flow_values(self) -> str:
        """Everything but the rounds, the files' bytes, and what in a preset cannot move a node or a cue."""
        project = self.project
        parts: dict[str, Any] = {part: getattr(project, part).model_dump_json() for part in SINGLE_FILES}
        for part in FOLDERS.keys() - {"presets", "scenarios"}:
            parts[part] = {name: each.model_dump_json() for name, each in getattr(project, part).items()}
        for layer, name in project.every_emitter().items():
            preset = project.presets[name]
            life_ms = longest_life_ms(preset, project.settings.display_hz)
            parts[f"/{layer}"] = life_ms, preset.texture, setting(preset.config, "frequency") < 0
        for clip in project.clips.values():
            # Tracks and sounds hang on the arrivals, which almost any key can move.
            flying = (name for layer, name in clip.presets().items() if clip.layers[layer].flies)
            parts |= {f"flying/{name}": project.presets[name].model_dump_json() for name in flying}
        return hash_data(engine(), parts)

    @cached_property
    def _presets(self) -> dict[str, str]:
        return {
            name: preset_content(self.project.presets[name]) for name in self.project.every_emitter().values()
        }

    @cached_property
    def _all_content(self) -> str:
        media = {key: self._content(key) for key in self.project.assets.assets}
        return hash_data(self._presets, media)

    def _content(self, key: str) -> str:
        if key not in self._by_key:
            self._by_key[key] = self._contents.of(self.project.assets.assets.get(key))
        return self._by_key[key]

    def _unnamed(self, cue: SoundCue) -> SoundCue:
        return replace(cue, key=self._content(cue.key), row="", gain=round(float(cue.gain), 9))

    def _as_heard(self, cue: SoundCue) -> SoundCue | None:
        """None if it was over before the range began. A stop after the file's end stops nothing."""
        if cue.loop or (cue.start >= 0 and cue.stop == NEVER):
            return cue
        over = cue.start + self._sound_length(cue.key)
        return None if over <= 0 else replace(cue, stop=NEVER) if cue.stop >= over else cue

    def _sound_length(self, key: str) -> Ticks:
        if (content := self._content(key)) == UNREADABLE:
            return NEVER // 2
        path = self._contents.root / self.project.assets.assets[key].file
        return self._cache.recall(engine() + content, int, lambda: len(read_sound(path)) * SAMPLE)
