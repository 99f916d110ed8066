"""Effects that never end, and the emitter traps."""

from collections.abc import Iterator

from studio.base.time import NEVER, Ticks
from studio.checks.emitters.traps import hidden_in_sight, preset_findings
from studio.checks.finding import Finding, Fix, Moment
from studio.checks.rule import FILES, FLOW, STAGE, Findings, fault, rule
from studio.particles.keys import setting
from studio.play.played_scenarios import scenario_timelines
from studio.project.media import Media
from studio.project.project import Project
from studio.project.settings import ORIENTATIONS
from studio.project.timing import CUE_ANCHOR, CueRow
from studio.timeline.clip_marks import anchor_marks
from studio.timeline.timeline import Timeline

_ENDINGS = {"sound": "stop_sound", "emitter": "stop_emitter", "clip": "stop_clip"}
_AMBIENT_PHASES = ("splash", "loading", "ready")
"""What begins outside a round, such as music, is meant to go on."""


@rule("never-stopped", "effects are never stopped", (*FLOW, "layout", "presets"))
def never_stopped(project: Project, _: Media) -> Findings:
    rows, roots = {row.id: row for row in project.timing.cues}, project.timing.roots()
    found: dict[str, Finding] = {}
    for orientation in ORIENTATIONS:
        for name, timeline in scenario_timelines(project, orientation=orientation).items():
            for row_id, start in _left_running(timeline):
                row, phase = rows[row_id], roots[row_id].phase
                if row_id not in found and phase not in _AMBIENT_PHASES:
                    found[row_id] = fault(
                        ("timing", "cues", project.timing.cues.index(row)),
                        f"Nothing ends the {row.subject} {row.clip or row.target}, "
                        f"which {row.id} starts in {name}.",
                        _ending(project, row, phase),
                        moment=Moment(name, start, orientation),
                    )
    yield from found.values()


def _left_running(timeline: Timeline) -> Iterator[tuple[str, Ticks]]:
    project = timeline.project
    yield from ((cue.row, cue.start) for cue in timeline.sounds if cue.loop and cue.stop == NEVER)
    for cue in timeline.emitters:
        config = project.presets[project.emitters()[cue.name]].config
        ends_itself = (
            setting(config, "frequency") < 0 or setting(config, "duration") or setting(config, "stopAfter")
        )
        if min(cue.stop, cue.hide) == NEVER and not ends_itself:
            yield cue.row, cue.start
    for played in timeline.drawn_clips:
        if played.end >= NEVER:
            own = {node.id for node in played.nodes(timeline.end)}
            if any(node.id in own for node in timeline.game_nodes(timeline.end)):
                yield played.cue.row, played.start


def _ending(project: Project, row: CueRow, phase: str) -> Fix:
    cues, stem = project.timing.cues, f"end_{row.id}"[:56]
    taken = {each.id for each in cues}
    row_id = next(
        name for n in range(len(cues) + 1) if (name := f"{stem}_{n + 1}" if n else stem) not in taken
    )
    ending = {"id": row_id, "anchor": f"{phase}.end", "action": _ENDINGS[row.subject], "target": row.target}
    ending |= {"clip": row.clip} if row.clip else {}
    return Fix(f"End it with {phase}", {("timing", "cues", len(cues)): ending})


@rule("mark-missing", "rows hang on marks that their clips lack", ("settings", "timing", "clips"))
def missing_marks(project: Project, _: Media) -> Findings:
    rows = {row.id: row for row in project.timing.cues}
    for number, row in enumerate(project.timing.cues):
        name = rows[row.follows].clip if row.follows and row.clip_mark else None
        if name and row.clip_mark not in anchor_marks(project, name):
            path = ("timing", "cues", number, "anchor")
            message = f"{row.id} never acts: the clip {name} has no mark {row.clip_mark}."
            yield fault(
                path, message, Fix("Hang it on the clip's start", {path: f"{CUE_ANCHOR}.{row.follows}"})
            )


@rule("emitter-traps", "emitter findings", ("settings", "layout", "presets", "assets", "clips", FILES))
def emitter_traps(project: Project, media: Media) -> Findings:
    """Each trap has a key of its own."""
    for name in dict.fromkeys(project.every_emitter().values()):
        yield from preset_findings(project, name, media)


@rule("hidden-in-sight", "emitters are hidden with particles in sight", STAGE)
def hidden_early(project: Project, media: Media) -> Findings:
    played = [each for side in ORIENTATIONS for each in scenario_timelines(project, orientation=side).items()]
    yield from hidden_in_sight(played, media)
