"""Adding and removing emitters in the window."""

from studio.base.time import MS
from studio.project.changes.emitters import add_emitter, remove_emitter, starter_preset
from studio.project.edits import Changes, edited
from studio.project.names import unused_name
from ui.stage.chosen_emitter import chosen_emitter, nearest_cue
from ui.stage.show_effect import placed_for
from ui.workbench import Workbench

_UNDER_WAY = 600 * MS


def new_emitter(bench: Workbench) -> None:
    project, transport = bench.document.project, bench.transport
    name = unused_name("emitter", [*project.layout.layers, *project.presets])
    phase = transport.game_phase
    preset: Changes = {("presets", name): starter_preset(project, chosen_emitter(bench))}
    changes = {**preset, **add_emitter(edited(project, preset), name, name, phase)}
    if bench.document.edit("Add Emitter", placed_for(project, phase, name, changes)):
        bring_on(bench, name)
        bench.notice.emit(f"{name} plays through the {phase} phase. Its cues are in the Timing panel.")


def bring_on(bench: Workbench, layer: str) -> None:
    """Select an emitter, and move the playhead if it has nothing to show there."""
    bench.selection.select_layer(layer)
    transport = bench.transport
    if cue := nearest_cue(transport.timeline, layer, transport.time):
        gone = transport.timeline.gone_at(cue)
        first = cue.start if transport.playing else min(cue.start + _UNDER_WAY, (cue.start + gone) // 2)
        if not first <= transport.time < gone:
            transport.seek(first)


def can_remove_emitter(bench: Workbench) -> bool:
    project, layer = bench.document.project, bench.selection.layer
    return layer in project.emitters() and layer not in project.vocabulary.layers


def remove_selected_emitter(bench: Workbench) -> None:
    if (layer := bench.selection.layer) and can_remove_emitter(bench):
        bench.selection.select_layer(None)
        bench.document.edit(f"Remove {layer}", remove_emitter(bench.document.project, layer))
