"""Duplicating, renaming and deleting a project's presets, as changes for `edited`."""

from studio.base.errors import InputError
from studio.particles.retexture import with_anims_named_after
from studio.project.edits import ABSENT, Changes, Edits
from studio.project.names import unused_name
from studio.project.project import Project


def players(project: Project, name: str) -> list[str]:
    """The emitters that play the preset."""
    return [layer for layer, preset in project.emitters().items() if preset == name]


def clip_players(project: Project, name: str) -> list[tuple[str, str]]:
    """The clips that play the preset, each with its emitter layer."""
    layers = ((clip, *each) for clip, content in project.clips.items() for each in content.presets().items())
    return [(clip, layer) for clip, layer, preset in layers if preset == name]


def every_player(project: Project, name: str) -> list[str]:
    return [
        *players(project, name),
        *dict.fromkeys(f"the clip {clip}" for clip, _ in clip_players(project, name)),
    ]


def duplicate(project: Project, name: str) -> tuple[str, Changes]:
    """The copy's name, and the changes that add it."""
    copy = unused_name(name, project.presets)
    return copy, {("presets", copy): with_anims_named_after(project.presets[name], copy)}


def rename(project: Project, name: str, new_name: str) -> Changes:
    if new_name == name:
        return {}
    if new_name in project.presets:
        raise InputError(f"there is a preset called {new_name!r} already")
    if new_name.casefold() == name.casefold():
        # Saving writes the new file and then removes the old one.
        raise InputError(f"{new_name!r} and {name!r} would be one file on Windows and macOS")
    preset = project.presets[name]
    # The old name is free again, and the next preset to take it will name its animations after it.
    if preset.anims == with_anims_named_after(preset, name).anims:
        preset = with_anims_named_after(preset, new_name)
    changes: Edits = {("presets", name): ABSENT, ("presets", new_name): preset}
    for clip, layer in clip_players(project, name):
        changes["clips", clip, "layers", layer, "emitter", "preset"] = new_name
    return changes | {("layout", "layers", layer, "preset"): new_name for layer in players(project, name)}


def delete(project: Project, name: str) -> Changes:
    if layers := every_player(project, name):
        raise InputError(f"{name} is played by {', '.join(layers)}: apply another preset there first")
    return {("presets", name): ABSENT}
