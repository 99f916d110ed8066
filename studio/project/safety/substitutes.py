"""A project that plays although some of its files are broken."""

from collections.abc import Container, Iterator, Mapping
from pathlib import Path

from studio.base.errors import InputError
from studio.base.model import FileModel, validate
from studio.project.clips.clip import Clip
from studio.project.clips.stretches import sections_of
from studio.project.flow.files import Module
from studio.project.project import Project, file_of, part_of
from studio.project.settings import TEMPLATES, Settings, Template
from studio.project.symbols import SymbolTable
from studio.project.template_defaults import filled_in
from studio.project.templates import template_project
from studio.project.timing import Timing
from studio.project.upgrade.frozen_look import frozen_look

_ANY_PRESET, _ANY_SYMBOL = "coin_spill", "symbol_idle"
_SYMBOL = "a symbol"


def with_substitutes(
    root: Path, sound: Mapping[str, FileModel], broken: dict[str, InputError], last_good: Project | None
) -> Project:
    """A broken file's last good version stands in for it, or else the template's, or it is left out.

    Files that contradict the rest are treated likewise, and are added to `broken`.
    """
    files, unreadable = dict(sound), set(broken)
    known = last_good.files() if last_good else {}

    def spares() -> Mapping[str, FileModel]:
        return known or template_project(_template_of(sound)).files()

    def substitute(file: str) -> None:
        files.pop(file, None)
        if file in known or (not part_of(file)[1] and file in spares()):
            files[file] = spare = spares()[file]
            named = spare.named_clips() if isinstance(spare, SymbolTable) and file not in known else ()
            if any(file_of("clips", name) not in files for _, name in named):
                del files[file]  # With no table, each state plays its usual clip.

    for file in unreadable:
        substitute(file)
    while True:
        for name in Project.of_files(files).flow.modules:
            if (file := file_of("modules", name)) not in files:
                broken.setdefault(file, InputError("is missing, and the flow lists it", root / file))
                files[file] = known.get(file) or template_project(_template_of(sound)).modules.get(
                    name, Module()
                )
        for name in Project.of_files(files).every_emitter().values():
            if (file := file_of("presets", name)) not in files:
                cause = f"is missing: there is no preset {name!r}, which an emitter plays"
                broken.setdefault(file, InputError(cause, root / file))
                presets = template_project(_template_of(sound)).presets
                files[file] = known.get(file) or presets.get(name) or presets[_ANY_PRESET]
        for name, player in _clips_played(Project.of_files(files), broken):
            if (file := file_of("clips", name)) not in files:
                cause = f"is missing: there is no clip {name!r}, which {player} plays"
                broken.setdefault(file, InputError(cause, root / file))
                files[file] = known.get(file) or _spare_clip(name, player == _SYMBOL, files)
        if broken:
            files |= _with_wanted_marks(filled_in(Project.of_files(files)), broken)
        project = Project.of_files(files)
        try:
            filled_in(project).check()
            return project
        except InputError as error:
            file = Path(error.source).as_posix()
            if file not in broken:
                why = " while another file has a substitute" if broken and part_of(file)[0] != "clips" else ""
                broken[file] = InputError(error.cause + why, root / file, error.place)
                substitute(file)
            elif file == file_of("timing") and project.timing.cues and not last_good:
                files[file] = project.timing.model_copy(update={"cues": ()})
            else:
                break
    for file, content in files.items():
        if content is not spares().get(file):
            broken.setdefault(file, InputError("does not fit the substitute for another file", root / file))
    return Project.of_files(spares())


def _clips_played(project: Project, broken: Container[str]) -> Iterator[tuple[str, str]]:
    """Each with what plays it. One that the game needs and that is merely absent is filled in, unbroken."""
    yield from ((name, "the game") for name in project.vocabulary.clips if file_of("clips", name) in broken)
    yield from ((name, _SYMBOL) for _, name in project.symbols.named_clips() if name != _ANY_SYMBOL)
    yield from ((row.clip, f"the row {row.id}") for row in project.timing.cues if row.clip)


def _spare_clip(name: str, is_a_symbols: bool, files: Mapping[str, FileModel]) -> Clip:
    """The template's or format 1's, if the project has all that it needs, or else an empty one."""
    project = filled_in(Project.of_files(files))
    plain = frozen_look(template := project.settings.stock)
    frozen = plain.get(file_of("clips", name)) or plain.get(
        file_of("clips", _ANY_SYMBOL if is_a_symbols else "")
    )
    for clip in filter(None, (template_project(template).clips.get(name), frozen and validate(Clip, frozen))):
        if (
            {*clip.presets().values()} <= project.presets.keys()
            and all(key in project.assets.assets for key, _ in clip.assets())
            and all(layer in project.layout.layers for _, layer in clip.stage_layers())
        ):
            return clip
    return Clip()


def _with_wanted_marks(project: Project, broken: Container[str]) -> dict[str, Clip]:
    """The substitute for a phase's clip gains the marks that cue rows hang on, at the phase's start."""
    clips: dict[str, Clip] = {}
    for root in project.timing.roots().values():
        spec = project.vocabulary.phases.get(root.phase)
        if not (spec and spec.clips) or root.clip_mark or root.mark in project.anchors(root.phase):
            continue
        if name := next((each for each in spec.clips if file_of("clips", each) in broken), None):
            clip = clips.get(file := file_of("clips", name)) or project.clips[name]
            ms = clip.section_starts()[sections_of(clip, spec.stretch).start]
            clips[file] = clip.model_copy(update={"marks": clip.marks | {root.mark: ms}})
    return clips


def _template_of(files: Mapping[str, FileModel]) -> Template:
    if isinstance(settings := files.get(file_of("settings")), Settings):
        return settings.stock
    timing = files.get(file_of("timing"))
    phases = timing.phases.keys() if isinstance(timing, Timing) else set()
    return max(TEMPLATES, key=lambda template: len(phases & template_project(template).timing.phases.keys()))
