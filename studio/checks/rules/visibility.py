"""Layers that a popup or a state needs, and that the player never sees."""

from collections.abc import Iterator, Sequence

from studio.checks.finding import Finding, Fix, listed
from studio.checks.rule import FLOW, Findings, fault, rule
from studio.play.played_scenarios import scenario_timelines
from studio.project.branches import active_phases, active_popups
from studio.project.edits import Changes
from studio.project.media import Media
from studio.project.project import Project
from studio.project.settings import ORIENTATIONS, Orientation
from studio.timeline.nodes import Fill, Node
from studio.timeline.spots import resolve_spots

_LOOKS = 12
"""How often a phase is looked at, where a clip moves the layer."""


@rule("popup-unseen", "layers of popups are never seen", (*FLOW, "layout"), "popups")
def unseen_in_popups(project: Project, _: Media) -> Findings:
    popups = [
        spec for name, spec in active_popups(project).items() if not project.document.popup(name).out_of_scope
    ]
    phases = [phase for spec in popups for phase in spec.phases]
    for layer, what in _popup_layers(project).items():
        # A picture of the project's own may stand in for the plate.
        needing = [each for each in phases if what != "plate" or not _shows_a_picture(project, each)]
        yield from _unseen(project, layer, what, needing)


@rule("layer-unseen", "layers that states need are never seen", (*FLOW, "layout"))
def unseen_in_states(project: Project, _: Media) -> Findings:
    in_scope = [each for each in active_phases(project) if not project.animations.of(each).out_of_scope]
    for layer, need in project.vocabulary.needs.items():
        if layer in project.layout.layers:
            yield from _unseen(project, layer, need.what, [each for each in need.phases if each in in_scope])
    roots, started = project.timing.roots(), dict[str, list[str]]()
    for row in project.timing.cues:
        if (row.action == "start_emitter" or project.shows_clip(row)) and roots[row.id].phase in in_scope:
            started.setdefault(row.target, []).append(roots[row.id].phase)
    for layer, phases in started.items():
        if found := switched_off(project, layer):
            cause, fix = found
            message = (
                f"{layer} is started in {listed([*dict.fromkeys(phases)])} and never seen, since {cause}."
            )
            yield fault(("layout", "layers", layer, "hidden"), message, fix, severity="warning")


def switched_off(project: Project, layer: str) -> tuple[str, Fix] | None:
    """Why hide or solo keeps the layer off the stage, if one does."""
    if layer not in project.layout.unseen():
        return None
    solos: Changes = {
        ("layout", "layers", name, "solo"): False for name, each in project.layout.layers.items() if each.solo
    }
    fix = Fix("Show it", {**solos, ("layout", "layers", layer, "hidden"): False})
    return "another layer is solo" if solos else "its layer is hidden", fix


def _shows_a_picture(project: Project, phase: str) -> bool:
    popup = next(spec.phases for spec in project.vocabulary.popups.values() if phase in spec.phases)
    roots, unseen = project.timing.roots(), project.layout.unseen()
    return any(
        project.shows_clip(row) and roots[row.id].phase in popup and row.target not in unseen
        for row in project.timing.cues
    )


def _unseen(project: Project, layer: str, what: str, phases: Sequence[str]) -> Iterator[Finding]:
    def lack(step: str, lacking: Sequence[str], cause: str, *fixes: Fix) -> Finding:
        message = f"In {listed(list(lacking))}, nobody sees the {what} ({layer}), since {cause}."
        return fault(("layout", "layers", layer, step), message, *fixes)

    if not phases:
        return
    if found := switched_off(project, layer):
        yield lack("hidden", phases, *found)
    elif cover := _cover(project, layer):
        depth: Changes = {("layout", "layers", layer, "depth"): project.layout.layers[cover].depth + 1}
        yield lack("depth", phases, f"it lies behind {cover}", Fix(f"Put it in front of {cover}", depth))
    else:
        for orientation in ORIENTATIONS:
            if lacking := [
                each for each in phases if not _comes_into_sight(project, layer, each, orientation)
            ]:
                how = (
                    "off the stage, faded out or shrunk away"
                    if _is_moved(project, layer)
                    else "off the stage"
                )
                yield lack(orientation, lacking, f"it is {how} in {orientation}")


def _popup_layers(project: Project) -> dict[str, str]:
    """What each stage layer that the popups share shows."""
    named = ((f"{kind}_{part}", part) for kind in ("popup", "win") for part in ("plate", "title", "amount"))
    used = project.flow_layers()
    return {layer: part for layer, part in named if layer in used and layer in project.layout.layers}


def _cover(project: Project, layer: str) -> str:
    """The background covers the whole stage, and a popup's plate the words that stand on it."""
    layers, parts = project.layout.layers, _popup_layers(project)
    covers = ["background"]
    if layer in parts:
        covers += [
            name for name, what in parts.items() if what == "plate" and name in project.layout.lineage(layer)
        ]
    shown = [name for name in covers if name not in project.layout.unseen()]
    return next((name for name in shown if layers[name].depth > layers[layer].depth), "")


def _is_moved(project: Project, layer: str) -> bool:
    lineage = set(project.layout.lineage(layer))
    return any(row.begins and project.moved_by(row) & lineage for row in project.timing.cues)


def _comes_into_sight(project: Project, layer: str, phase: str, orientation: Orientation) -> bool:
    stage = project.settings.stage(orientation)
    resting = resolve_spots(project.layout, orientation)[layer].node("centre", Fill(1, 1, 0))

    def in_sight(node: Node) -> bool:
        on_stage = 0 <= node.x <= stage.width and 0 <= node.y <= stage.height
        return on_stage and node.alpha > 0 and node.scale_x > 0

    if not _is_moved(project, layer):
        return in_sight(resting)
    looks = [
        (timeline, each.start + (each.end - each.start) * look // _LOOKS)
        for timeline in scenario_timelines(project, orientation=orientation).values()
        for each in timeline.phases
        if each.name == phase
        for look in range(_LOOKS)
    ]
    return not looks or any(
        in_sight(node) for timeline, time in looks for node in timeline.layer_poses.posed([resting], time)
    )
