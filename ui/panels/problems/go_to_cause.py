"""Going to the cause of a finding: the playhead, the selection, the dock and the field."""

from studio.base.errors import InputError
from studio.blocks.field_words import BEHAVIOUR
from studio.checks.finding import Finding, Moment
from studio.project.edits import ValuePath, value_at
from studio.project.flow.files import Routine
from studio.project.flow.steps import AnyStep, Arm
from studio.project.project import Project
from studio.project.timing import CueRow
from studio.references.record import FOLDER
from studio.references.store import load_reference
from ui.workbench import Workbench

_DOCKS = {
    "settings": "Settings",
    "layout": "Layers",
    "timing": "Timing",
    "assets": "Assets",
    "presets": "Emitter",
    "animations": "Animation",
    "document": "Document",
}
"""Where each part of a project is edited."""


def go_to(bench: Workbench, finding: Finding) -> None:
    if finding.path[0] == FOLDER:
        _review(bench, finding.path[1:])
        return
    if finding.path[0] == "clips":
        bench.clip_editing.open(str(finding.path[1]))
        return
    if finding.moment:
        show_moment(bench, finding.moment)
    if finding.path[0] in ("flow", "modules"):
        _build(bench, finding.path)
        return
    _select(bench, path := _as_edited(bench.document.project, finding.path))
    # A sign-off is given where it is listed.
    if finding.rule != "sign-off" and (dock := _DOCKS.get(str(path[0]))):
        bench.panel_wanted.emit(dock)
        bench.value_wanted.emit(path)


def _build(bench: Workbench, path: ValuePath) -> None:
    """The innermost step or routine on the way to it, or else the setting."""
    ways = (path[:end] for end in range(len(path), 0, -1))
    found = (
        way for way in ways if isinstance(value_at(bench.document.project, way), AnyStep | Arm | Routine)
    )
    if step := next(found, None):
        bench.flow_editing.open(step)
    elif "scene" in path[1:3]:
        bench.panel_wanted.emit("Scene")
    else:
        bench.panel_wanted.emit("Settings")
        bench.value_wanted.emit(path)


def _as_edited(project: Project, path: ValuePath) -> ValuePath:
    """Some of the timing table's values have their field in a block, or among the popups."""
    match path:
        case ("timing", "phases", phase, "dismiss"):
            popups = project.vocabulary.popups
            return (
                "document",
                "popups",
                next(name for name in popups if phase in popups[name].phases),
                "dismiss",
            )
        case ("timing", "phases", phase, key) if key in BEHAVIOUR:
            return "animations", "phases", phase, key
    return path


def _review(bench: Workbench, ids: ValuePath) -> None:
    bench.panel_wanted.emit("Queue")
    for ref_id in ids:
        try:
            reference = load_reference(bench.document.root, str(ref_id))
        except InputError as error:
            bench.notice.emit(str(error))
        else:
            bench.review.choose(reference.state, reference)


def show_moment(bench: Workbench, moment: Moment) -> None:
    programme, transport = bench.programme, bench.transport
    if programme.by_hand:
        # Changing over would throw away the rounds played so far.
        bench.notice.emit(f"To see it happen, play the scenario {moment.scenario}.")
    elif moment.scenario in bench.document.project.scenarios:
        # The moment was found with effects, and a prompt server.
        programme.switch(fast=moment.fast, no_effects=False)
        programme.set_answer_delay(0)
        programme.set_orientation(moment.orientation)
        programme.play_scenario(moment.scenario)
        transport.set_loop(None, None)
        transport.pause()
        transport.seek(moment.time)


def _select(bench: Workbench, path: ValuePath) -> None:
    project, selection = bench.document.project, bench.selection
    match path:
        case ("presets", name, *_):
            playing = (layer for layer, preset in project.emitters().items() if preset == name)
            selection.select_layer(next(playing, None))
        case ("layout", "layers", str(layer), *_):
            selection.select_layer(layer)
        case ("animations", "phases", str(phase), *_):
            selection.select(phase=phase)
        case ("timing", "cues", _, *_) if isinstance(row := value_at(project, path[:3]), CueRow):
            selection.select(cue=row.id)
