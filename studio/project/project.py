"""A whole project as one immutable value, and the rules that span its files."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from itertools import chain, islice
from operator import attrgetter
from pathlib import Path
from typing import Any

from studio.base.errors import InputError
from studio.base.model import FileModel
from studio.particles.preset import Preset
from studio.project.assets import LABEL_FONT, Asset, Assets
from studio.project.captions import Captions
from studio.project.clips.clip import Clip
from studio.project.clips.parameters import mentioned, misfit
from studio.project.clips.skeletons import event_mark
from studio.project.clips.stretches import counts_in, marks_in, sections_of
from studio.project.clips.timing import COUNTED, REACHED, TIER_UP
from studio.project.cue_terms import FORMAT_1_TIERS
from studio.project.document import FlowDocument
from studio.project.flow.derivation import vocabulary_of
from studio.project.flow.files import Flow, Module
from studio.project.flow.outline import Outline
from studio.project.flow.parts.reels import REEL_CLIPS, ReelSettings
from studio.project.flow.parts.registry import REELS
from studio.project.flow.values import ByName
from studio.project.flow.vocabulary import Vocabulary
from studio.project.layout import Layout
from studio.project.missing_parts import with_trusted_rows
from studio.project.scenario import Scenario
from studio.project.settings import Settings
from studio.project.symbols import STATES, SymbolTable
from studio.project.timing import CueRow, Timing
from studio.project.win_tiers import BELOW_BIG_WIN
from studio.project.written_blocks import WrittenBlocks

SINGLE_FILES: dict[str, tuple[str, type[FileModel]]] = {
    "settings": ("winstage.json", Settings),
    "flow": ("flow.json", Flow),
    "layout": ("layout.json", Layout),
    "timing": ("timing.json", Timing),
    "assets": ("assets.json", Assets),
    "symbols": ("symbols.json", SymbolTable),
    "animations": ("animations.json", WrittenBlocks),
    "document": ("document.json", FlowDocument),
    "captions": ("captions.json", Captions),
}
"""The parts of a project that are one file each."""
OPTIONAL_FILES = ("symbols", "animations", "document", "captions")
"""Those that a project plays without. They are written once they hold something."""
FOLDERS: dict[str, type[FileModel]] = {
    "presets": Preset,
    "scenarios": Scenario,
    "clips": Clip,
    "modules": Module,
}
"""The parts that are a folder, with a file for each name."""
ROUNDS = "rounds"
"""The folder of the rounds that play by hand deals, which are not part of a `Project`."""
REFERENCES = "references"
"""The folder of the visual references, which are not part of a `Project`."""

_LINKED = attrgetter("settings", "layout", "assets", "presets", "scenarios", "clips", "symbols")


def file_of(part: str, name: str = "") -> str:
    return f"{part}/{name}.json" if part in FOLDERS else SINGLE_FILES[part][0]


def part_of(file: str) -> tuple[str, str]:
    """The reverse of `file_of`."""
    folder, _, name = file.partition("/")
    if name:
        return folder, name.removesuffix(".json")
    return next(part for part in SINGLE_FILES if file_of(part) == file), ""


def model_of(file: str) -> type[FileModel]:
    part, name = part_of(file)
    return FOLDERS[part] if name else SINGLE_FILES[part][1]


def _links_of(clip: Clip) -> tuple[dict[str, str], list[tuple[str, str]], list[tuple[str, str]]]:
    return clip.presets(), [*dict.fromkeys(clip.assets())], [*clip.stage_layers()]


@dataclass(frozen=True)
class Project:
    settings: Settings
    layout: Layout
    timing: Timing
    assets: Assets
    presets: Mapping[str, Preset]
    scenarios: Mapping[str, Scenario]
    animations: WrittenBlocks = field(default_factory=WrittenBlocks)
    document: FlowDocument = field(default_factory=FlowDocument)
    clips: Mapping[str, Clip] = field(default_factory=dict)
    captions: Captions = field(default_factory=Captions)
    symbols: SymbolTable = field(default_factory=SymbolTable)
    flow: Flow = field(default_factory=Flow)
    modules: Mapping[str, Module] = field(default_factory=dict)

    @property
    def outline(self) -> Outline:
        return self.flow.derived("outline", self.modules, Outline, self.flow, self.modules)

    @property
    def vocabulary(self) -> Vocabulary:
        outline, timing = self.outline, self.timing
        words = self.flow.derived("vocabulary", outline, vocabulary_of, outline, self.flow.parts)
        if words.lacking_a_part:
            return timing.derived("vocabulary", words, with_trusted_rows, words, timing)
        return words

    @property
    def reels(self) -> ReelSettings | None:
        """None in a game without reels."""
        return self.flow.parts.get(REELS)

    @property
    def is_slot(self) -> bool:
        return (
            self.reels is not None if self.settings.game_type == "auto" else self.settings.game_type == "slot"
        )

    @property
    def least_game_ms(self) -> int:
        """From one wager to the next, by its market. 0 with no such rule."""
        return market.least_ms(self.is_slot) if (market := self.settings.market) else 0

    def has_on(self, module: str) -> bool:
        return module in self.outline.modules and self.modules[module].on

    def facts(self) -> dict[str, Any]:
        """What an expression can read before any round."""
        has = ByName(big_win=self.settings.big_win.plays, subdued_losses=self.settings.subdues_losses)
        if reels := self.reels:
            has["anticipation"] = reels.anticipation.enabled
            has["hit"] = bool(self.symbols.clips_for("hit", self.clips))
            has["miss"] = bool(self.symbols.clips_for("miss", self.clips))
        return self.outline.constants | {"has": has}

    def flow_assets(self) -> list[str]:
        """Those of the flow's parts and clips."""
        clips = (self.clips[name] for name in self.vocabulary.clips if name in self.clips)
        return [
            *dict.fromkeys((*self.vocabulary.assets, *(key for clip in clips for key, _ in clip.assets())))
        ]

    def flow_layers(self) -> list[str]:
        """The stage layers that the flow's parts and clips are on."""
        clips = (self.clips[name] for name in self.vocabulary.clips if name in self.clips)
        named = (layer for clip in clips for _, layer in clip.stage_layers())
        return [*dict.fromkeys((*self.vocabulary.layers, *named))]

    def files(self) -> dict[str, FileModel]:
        """Each file's content, by its path within the project."""
        files = {file_of(part): getattr(self, part) for part in SINGLE_FILES}
        if not self.reels and self.symbols == SymbolTable():
            del files[file_of("symbols")]
        for part in FOLDERS:
            files |= {file_of(part, name): model for name, model in getattr(self, part).items()}
        return files

    @classmethod
    def of_files(cls, files: Mapping[str, FileModel]) -> "Project":
        """The reverse of `files`. It is not checked."""
        parts: dict[str, Any] = {part: {} for part in FOLDERS}
        for file, content in files.items():
            part, name = part_of(file)
            if name:
                parts[part][name] = content
            else:
                parts[part] = content
        return cls(**parts)

    @property
    def win_tiers(self) -> tuple[str, ...]:
        """Those that a result can be in, from the lowest up."""
        return (*BELOW_BIG_WIN, *self.settings.big_win.tiers)

    @property
    def condition_tiers(self) -> tuple[str, ...]:
        """Those that a cue row may name. Format 1 let a card game's name the slot's, which never come."""
        return (*self.win_tiers, *FORMAT_1_TIERS) if self.settings.bets_in_stages else self.win_tiers

    def anchors(self, phase: str) -> tuple[str, ...]:
        """The moments of a phase that a cue can be anchored on: its own, and its clips' marks."""
        spec, marks = self.vocabulary.phases[phase], []
        for clip in (self.clips[name] for name in spec.clips if name in self.clips):
            marks += marks_in(clip, sections := sections_of(clip, spec.stretch))
            marks += self.event_marks(clip) if sections else ()
            if counts_in(clip, sections):
                tiers = self.settings.big_win.tiers
                marks += (*(REACHED + tier for tier in tiers), TIER_UP, COUNTED)
        return tuple(dict.fromkeys((*spec.anchors[:-1], *marks, spec.anchors[-1])))

    def dismissed_by_press(self) -> set[str]:
        """The phases that end a popup, and wait for a press before it leaves."""
        last_phases = (spec.phases[-1] for spec in self.vocabulary.popups.values())
        return {name for name in last_phases if self.timing.of(name).dismiss == "press"}

    def event_marks(self, clip: Clip) -> list[str]:
        """Those of its skeletons."""
        assets = {name: self.assets.assets.get(each.asset) for name, each in clip.skeletons().items()}
        events = {name: each.facts.events for name, each in assets.items() if each and each.facts}
        return [event_mark(name, event) for name, own in events.items() for event in own]

    def emitters(self) -> dict[str, str]:
        """Each emitter layer's preset."""
        return {name: layer.preset for name, layer in self.layout.layers.items() if layer.preset}

    def every_emitter(self) -> dict[str, str]:
        """The stage's, and the clips' as `CLIP/LAYER`."""
        own = {
            f"{name}/{layer}": preset
            for name, clip in self.clips.items()
            for layer, preset in clip.presets().items()
        }
        return self.emitters() | own

    def reel_clips(self) -> set[str]:
        """Those that a slot's symbols and reels may play."""
        played = (name for state in STATES for name in self.symbols.clips_for(state, self.clips))
        return {*REEL_CLIPS, *played} & self.clips.keys()

    def cue_targets(self, subject: str) -> list[str]:
        """What a cue row with this subject may act on."""
        if subject == "sound":
            return self.asset_keys("sound")
        return [*(self.emitters() if subject == "emitter" else self.layout.layers)]

    def moved_by(self, row: CueRow) -> set[str]:
        """The stage layers that a row's clip drives."""
        layers = self.clips[row.clip].layers.values() if row.clip else ()
        return {layer.drives or row.target for layer in layers if layer.drives is not None}

    def shows_clip(self, row: CueRow) -> bool:
        """Whether the row plays a clip that draws something."""
        return row.action == "play_clip" and self.clips[row.clip or ""].draws

    def asset_keys(self, kind: str) -> list[str]:
        return [key for key, asset in self.assets.assets.items() if asset.kind == kind]

    def used_assets(self) -> dict[str, Asset]:
        """Those that the flow, a cue row, a clip or an emitter can draw or play."""
        keys = {
            LABEL_FONT,
            *self.vocabulary.assets,
            *(row.target for row in self.timing.cues if row.subject == "sound"),
            *(self.presets[name].texture for name in self.every_emitter().values()),
            *(key for clip in self.clips.values() for key, _ in clip.assets()),
        }
        return {key: asset for key, asset in self.assets.assets.items() if key in keys}

    def require_textures(self) -> None:
        """Raise `InputError` if an emitter would draw a placeholder: for output that must not hold one."""
        for layer, preset in self.every_emitter().items():
            if (texture := self.presets[preset].texture) not in self.asset_keys("picture"):
                cause = f"the project has no picture {texture!r}, which the emitter {layer!r} draws"
                raise InputError(cause, file_of("presets", preset), "texture")

    def check(self, root: Path = Path()) -> None:
        """Raise `InputError` if the files contradict one another or lack something that the flow needs."""
        for file, place, cause in chain(self._missing_words(), self._first_broken_link()):
            raise InputError(cause, root / file, place)

    def _first_broken_link(self) -> Iterator[tuple[str, str, str]]:
        """No link reads a phase's timing, so dragging a duration follows none of them again."""
        read = (*_LINKED(self), self.timing.cues, self.vocabulary)
        links = chain(self._broken_links(), self._clips_broken_links())
        yield from self.flow.derived("broken link", read, list, islice(links, 1))

    def _missing_words(self) -> Iterator[tuple[str, str, str]]:
        words, needed = self.vocabulary, "is missing, and the flow needs it"
        yield from (
            (file_of("modules", name), "", needed) for name in self.flow.modules if name not in self.modules
        )
        for layer in words.essential_layers:
            if layer not in self.layout.layers:
                yield file_of("layout"), f"layers.{layer}", needed
        yield from (
            (file_of("clips", name), "", needed) for name in words.essential_clips if name not in self.clips
        )
        for key, caption in words.captions.items():
            for name in set(mentioned(self.captions.words.get(key, ""))) - {*caption.mentions}:
                known = ", ".join(f"{{{each}}}" for each in caption.mentions) or "nothing"
                yield file_of("captions"), f"words.{key}", f"mentions {{{name}}}; it can mention {known}"
        for key, kind in words.assets.items():
            if key not in self.asset_keys(kind):
                yield file_of("assets"), f"assets.{key}", f"{needed} as a {kind}"
        for phase in self.animations.phases.keys() - words.phases:
            yield file_of("animations"), f"phases.{phase}", "is not a phase of this game"
        for popup in self.document.popups.keys() - words.popups:
            yield file_of("document"), f"popups.{popup}", "is not a popup of this game"
        wanted = {f"{name}.durations.{key}" for name, spec in words.phases.items() for key in spec.durations}
        given = {
            f"{name}.durations.{key}" for name, phase in self.timing.phases.items() for key in phase.durations
        }
        for place in sorted({*wanted, *words.phases} ^ {*given, *self.timing.phases}):
            is_needed = place in wanted or place in words.phases
            yield file_of("timing"), f"phases.{place}", needed if is_needed else "is not a known key"

    def _broken_links(self) -> Iterator[tuple[str, str, str]]:
        emitters = self.emitters()
        for name, preset in emitters.items():
            if preset not in self.presets:
                yield file_of("layout"), f"layers.{name}", f"there is no preset {preset!r}"
        targets = {each: set(self.cue_targets(each)) for each in {row.subject for row in self.timing.cues}}
        for name, scenario in self.scenarios.items():
            if cause := scenario.misfit(self.settings):
                yield file_of("scenarios", name), "round", cause
        roots, anchors = self.timing.roots(), cache(self.anchors)
        for row in self.timing.cues:
            phase, mark, *_ = roots[row.id]
            # A mark that a row's clip lacks is left to the checks, so that a broken clip spares the table.
            is_known = phase in self.vocabulary.phases and mark in anchors(phase)
            if not (is_known or roots[row.id].clip_mark):
                yield file_of("timing"), f"cue {row.id}", f"the flow has no anchor '{phase}.{mark}'"
            for tier in (each for each in row.when.tiers if each not in self.condition_tiers):
                cause = f"there is no tier {tier!r}; the project has {', '.join(self.win_tiers)}"
                yield file_of("timing"), f"cue {row.id}", cause
            if row.target not in targets[row.subject]:
                kind = "layer" if row.clip else row.subject
                yield file_of("timing"), f"cue {row.id}", f"there is no {kind} {row.target!r}"

    def _clips_broken_links(self) -> Iterator[tuple[str, str, str]]:
        assets = self.assets.assets
        for steps, name in self.symbols.named_clips():
            if name not in self.clips:
                yield file_of("symbols"), ".".join(map(str, steps)), f"there is no clip {name!r}"
        for name, clip in self.clips.items():
            file = file_of("clips", name)
            presets, used, stage_layers = clip.derived("links", None, _links_of, clip)
            for layer, preset in presets.items():
                if preset not in self.presets:
                    yield file, f"layers.{layer}", f"there is no preset {preset!r}"
            for key, kind in used:
                if key not in assets or assets[key].kind != kind:
                    yield file, "", f"there is no {kind} {key!r}"
            for place, layer in stage_layers:
                if layer not in self.layout.layers:
                    yield file, place, f"there is no stage layer {layer!r}"
        for row in self.timing.cues:
            if row.clip and row.clip not in self.clips:
                yield file_of("timing"), f"cue {row.id}", f"there is no clip {row.clip!r}"
            for key, value in row.arguments.items():
                # A row may give more than the clip asks for, so that a parameter can be removed.
                if row.clip and (own := self.clips[row.clip].parameters.get(key)):
                    lacking = (
                        own.type == "place" and isinstance(value, str) and value not in self.layout.layers
                    )
                    if cause := "is not a stage layer" if lacking else misfit(own.type, value):
                        yield file_of("timing"), f"cue {row.id}", f"{key} {cause}"
