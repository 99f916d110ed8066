"""The timing table's rows, under the anchors that a game signals."""

from collections.abc import Container

from studio.base.time import from_ms
from studio.handoff.show.needs import Need
from studio.handoff.show.values import Data, fields_of, present
from studio.project.clips.timing import END
from studio.project.cue_terms import returns_allowed
from studio.project.project import Project
from studio.project.settings import ORIENTATIONS
from studio.project.timing import CueRow, Root


def cues_data(project: Project, lacking: Container[Need]) -> dict[str, list[Data]]:
    """Every anchor is there, so that the runtime can tell one with no rows from a misspelt one."""
    cues: dict[str, list[Data]] = {
        f"{phase}.{mark}": [] for phase in project.vocabulary.phases for mark in project.anchors(phase)
    }
    roots, rows = project.timing.roots(), project.timing.cues
    stopped = {(row.target, row.clip) for row in rows if row.action == "stop_clip"}
    made = {row.id: _row(project, row, roots[row.id], stopped, lacking) for row in rows}
    for name, row in made.items():
        root = roots[name]
        (made[root.clip_row]["rows"] if root.clip_mark else cues[f"{root.phase}.{root.mark}"]).append(row)
    return cues


def _row(
    project: Project,
    row: CueRow,
    root: Root,
    stopped: Container[tuple[str, str | None]],
    lacking: Container[Need],
) -> Data:
    among = [set(each.tiers) for each in root.conditions if each.tiers]
    returns = returns_allowed(root.conditions, project.settings.subdues_losses)
    if row.subject == "emitter":
        need = Need("preset", project.emitters()[row.target])
    else:
        need = Need(row.subject, row.clip or row.target)
    ends_in_a_loop = bool(row.clip and project.clips[row.clip].sections[-1].fill == "loop")
    clip = project.clips[row.clip] if row.clip and need not in lacking else None
    layer = project.layout.layers.get(row.target)
    anchor, offset = f"{root.phase}.{root.mark}", from_ms(root.offset_ms)
    outer = root.clip_mark and next(each.clip for each in project.timing.cues if each.id == root.clip_row)
    return {
        **fields_of(row, "id", "action", "subject", "begins", "target", "on_skip", "clip", "arguments"),
        **fields_of(row, "gain", "fade_in_ms", "fade_out_ms"),
        "tiers": sorted(set.intersection(*among)) if among else None,
        **present(
            mark=root.clip_mark or None,
            offset=offset,
            at_or_below_stake=None
            if None in returns
            else [each for each in (False, True) if each in returns],
            cuts=row.on_skip == "cut",
            outlasts=(root.clip_mark or root.mark) == END and offset >= 0,
            is_owed=bool(outer and not row.begins and root.clip_mark in project.clips[outer].marks),
            moves=bool(clip and clip.moves),
            brings_on=bool(layer and layer.cued and not layer.preset),
            needs=[
                (name, f'"{anchor}" needs {name}, in whole minor units, for the clip "{row.clip}"')
                for name in ("amount", "bet")
                if clip and row.begins and name in clip.parameters and name not in row.arguments
            ],
            orientations=[
                own
                for own in ORIENTATIONS
                if all(each.orientation in (None, own) for each in root.conditions)
            ],
            goes_on=ends_in_a_loop or (row.target, row.clip) in stopped,
            rows=[],
            warning=f'the row "{row.id}" is left out, since its {need} is not approved'
            if need in lacking
            else None,
        ),
    }
