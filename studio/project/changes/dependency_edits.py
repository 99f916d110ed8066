"""Bringing clips, layers, presets, assets and captions into a project, and taking out those left unused."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path

from studio.project.asset_files import Source, refuse_outside
from studio.project.assets import LABEL_FONT, Asset
from studio.project.changes.cue_edits import with_rows
from studio.project.changes.resize import resize_stage
from studio.project.dependencies import (
    KINDS,
    Use,
    file_uses,
    row_uses,
    symbol_uses,
    tables_of,
    with_their_needs,
)
from studio.project.edits import ABSENT, Edits, ValuePath
from studio.project.intake.importing import import_asset
from studio.project.layout import Placement
from studio.project.project import Project
from studio.project.settings import ORIENTATIONS, Settings
from studio.project.timing import CueRow


def brought(
    project: Project, root: Path, source: Project, uses: Iterable[Use], home_of: Callable[[str], Path]
) -> Edits:
    """Those of `uses` that the project lacks, from `source`. `home_of` gives the folder of an asset's file.

    Art and sounds are copied into `root` at once.
    """
    source = on_stages_of(source, project.settings)
    tables, changes = tables_of(source), Edits()
    soloing = any(layer.solo for layer in project.layout.layers.values())
    for kind, name in with_their_needs(source, uses, without=project):
        content = tables[kind][name]
        if kind == "assets":
            content = copied_asset(content, home_of(name), root)
        elif kind == "layers":
            content = content.model_copy(update={"solo": soloing})
        changes[*KINDS[kind], name] = content
    return changes


def copied_asset(asset: Asset, home: Path, root: Path) -> Asset:
    source = Source.of(home, asset)
    refuse_outside(home, source.named)
    refuse_outside(home, source.files())
    copy = import_asset(root, source, asset.facts)
    return asset.model_copy(update={"file": copy.file, "image": copy.image, "atlas": copy.atlas})


def on_stages_of(project: Project, settings: Settings) -> Project:
    """With its layers and presets fitted to other stages. It need not be whole."""
    for orientation in ORIENTATIONS:
        if (size := settings.stage(orientation)) == project.settings.stage(orientation):
            continue
        layers, presets = dict(project.layout.layers), dict(project.presets)
        for path, value in resize_stage(project, orientation, size).items():
            if path[0] == "layout":
                name = str(path[2])
                layers[name] = layers[name].model_copy(update={orientation: Placement(**value)})
            elif path[0] == "presets":
                presets[str(path[1])] = value
        project = replace(
            project,
            settings=project.settings.model_copy(update={orientation: size}),
            layout=project.layout.model_copy(update={"layers": layers}),
            presets=presets,
        )
    return project


def rows_lost(project: Project, after: Project) -> list[CueRow]:
    """Those that hang on a moment which the flow of `after` does not have."""
    roots, phases = project.timing.roots(), after.vocabulary.phases
    anchors = {phase: after.anchors(phase) for phase in phases}

    def is_lost(row: CueRow) -> bool:
        while (root := roots[row.id]).clip_row:
            row = next(each for each in project.timing.cues if each.id == root.clip_row)
        return root.mark not in anchors.get(root.phase, ())

    return [*filter(is_lost, project.timing.cues)]


def left_behind(project: Project, after: Project, uses: Iterable[Use]) -> Edits:
    """Takes out what has no place in the flow of `after`, and those of `uses` that nothing else needs."""
    words, lost = after.vocabulary, rows_lost(project, after)
    staying = [row for row in project.timing.cues if row not in lost]
    loose = with_their_needs(project, [*uses, *row_uses(lost)])
    needed = [
        *({(kind, name) for kind, table in tables_of(project).items() for name in table} - {*loose}),
        *(use for file in after.outline.files.values() for use in file_uses(file)),
        *(("clips", name) for name in words.clips),
        *(("layers", name) for name in words.layers),
        *(("assets", key) for key in (*words.assets, LABEL_FONT)),
        *row_uses(staying),
        *(symbol_uses(after) if after.reels else ()),
    ]
    kept = {*with_their_needs(project, needed)}
    gone: list[ValuePath] = [
        *((*KINDS[kind], name) for kind, name in loose if (kind, name) not in kept),
        *(("animations", "phases", name) for name in project.animations.phases if name not in words.phases),
        *(("document", "popups", name) for name in project.document.popups if name not in words.popups),
    ]
    return {**dict.fromkeys(gone, ABSENT), **(with_rows(staying) if lost else {})}
