"""Phaser cannot vary a preset by orientation, so an orientation that needs its own gets a second emitter."""

from studio.presets.preset_edits import duplicate
from studio.project.changes.cue_edits import rehung, with_rows
from studio.project.edits import Changes
from studio.project.names import unused_name
from studio.project.project import Project
from studio.project.settings import ORIENTATIONS, Orientation
from studio.project.timing import CueRow


def other_than(orientation: Orientation) -> Orientation:
    (other,) = set(ORIENTATIONS) - {orientation}
    return other


def plays_in(project: Project, layer: str, orientation: Orientation) -> bool:
    roots = project.timing.roots()
    return any(
        all(each.orientation in (None, orientation) for each in roots[row_id].conditions)
        for row_id in _starts(project, layer)
    )


def split_off(project: Project, layer: str, orientation: Orientation) -> tuple[str, Changes]:
    """The name of a twin with its own preset, and the changes that play it in `orientation` instead."""
    twin = unused_name(f"{layer}_{orientation}", project.layout.layers)
    preset, copying = duplicate(project, project.emitters()[layer])
    starts = _starts(project, layer)
    # A row takes on its anchor's condition, and the sounds that hang on a start must play in both.
    rows = [rehung(project, row, starts) for row in project.timing.cues]
    ids, copies = [row.id for row in rows], []
    for row in _only_in([row for row in rows if row.layer == layer], layer, orientation):
        ids.append(unused_name(f"{row.id}_{orientation}", ids))
        copies.append(row.model_copy(update={"id": ids[-1], "target": twin}))
    return twin, {
        **copying,
        ("layout", "layers", twin): project.layout.layers[layer].model_copy(update={"preset": preset}),
        **with_rows([*_only_in(rows, layer, other_than(orientation)), *copies]),
    }


def _starts(project: Project, layer: str) -> dict[str, CueRow]:
    return {row.id: row for row in project.timing.cues if row.layer == layer and row.begins}


def _only_in(rows: list[CueRow], layer: str, orientation: Orientation) -> list[CueRow]:
    """The rows, with the layer started in one orientation alone."""
    kept = []
    for row in rows:
        if row.layer != layer or not row.begins:
            kept.append(row)
        elif row.when.orientation in (None, orientation):
            when = row.when.model_copy(update={"orientation": orientation})
            kept.append(row.model_copy(update={"when": when}))
    return kept
