"""Giving an emitter another preset. The one that it had stays in the project."""

from dataclasses import replace

from studio.particles.preset import Preset
from studio.particles.retexture import with_anims_named_after
from studio.presets.art import dressed, library_sheet
from studio.presets.emitter_placement import fitted, moves
from studio.project.changes.emitters import add_emitter
from studio.project.edits import Changes, Edits, edited
from studio.project.intake.importing import import_asset
from studio.project.media import Media
from studio.project.names import unused_name
from studio.project.preset_library import LibraryPreset
from studio.project.project import Project
from studio.project.settings import Orientation

Choice = str | LibraryPreset
"""One of the project's presets, by name, or one of the library's."""


def apply(project: Project, media: Media, layer: str, choice: Choice, orientation: Orientation) -> Changes:
    """A library preset is copied in, with its texture if need be, and fitted for `orientation`."""
    changes: Edits = {}
    if isinstance(choice, str):
        name, preset = choice, project.presets[choice]
    else:
        preset, changes = _brought_in(choice, project, media, layer)
        sheet = library_sheet(choice) if changes else media.sheet(preset.texture)
        name, preset = _named(fitted(preset, sheet, project, layer, orientation), choice.name, project)
        changes["presets", name] = preset
    return {**changes, **moves(project, layer, preset), ("layout", "layers", layer, "preset"): name}


def add_as_emitter(
    project: Project, media: Media, choice: Choice, phase: str, orientation: Orientation
) -> tuple[str, Changes]:
    """The new layer's name, and the changes that make it play throughout `phase`."""
    layer = unused_name(choice if isinstance(choice, str) else choice.name, project.layout.layers)
    if isinstance(choice, str):
        name, draft = choice, project
    else:
        # The rows are timed, and the emitter placed, on a draft that holds the preset as the library has it.
        name = unused_name("draft", project.presets)
        preset, texture = _brought_in(choice, project, media, None)
        draft = edited(project, {**texture, ("presets", name): preset})
    rows = add_emitter(draft, layer, name, phase)
    draft = edited(draft, rows)
    if not isinstance(choice, str):
        draft = replace(draft, assets=project.assets)
    return layer, {**rows, **apply(draft, media, layer, choice, orientation)}


def for_a_clip(project: Project, media: Media, choice: Choice) -> tuple[str, Changes]:
    """The preset's name in the project, and the changes that bring it in. The clip's layer places it."""
    if isinstance(choice, str):
        return choice, {}
    preset, changes = _brought_in(choice, project, media, None)
    name, preset = _named(preset, choice.name, project)
    return name, {**changes, ("presets", name): preset}


def _brought_in(
    entry: LibraryPreset, project: Project, media: Media, layer: str | None
) -> tuple[Preset, Edits]:
    if preset := dressed(entry, project, media, layer):
        return preset, {}
    key = unused_name(entry.preset.texture, project.assets.assets)
    asset = import_asset(media.root, entry.texture_file)
    return entry.preset.model_copy(update={"texture": key}), {("assets", "assets", key): asset}


def _named(preset: Preset, wanted: str, project: Project) -> tuple[str, Preset]:
    """An untouched copy that the project has already is used again; a tuned one is left alone."""
    for name, existing in project.presets.items():
        if name.startswith(wanted) and existing == with_anims_named_after(preset, name):
            return name, existing
    name = unused_name(wanted, project.presets)
    return name, with_anims_named_after(preset, name)
