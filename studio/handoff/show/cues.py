"""The timing table's rows, under the anchors that a game signals."""

from collections.abc import Container

from studio.handoff.show.needs import Need
from studio.handoff.show.values import Data, fields_of, present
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
    if row.subject == "emitter":
        need = Need("preset", project.emitters()[row.target])
    else:
        need = Need(row.subject, row.clip or row.target)
    ends_in_a_loop = bool(row.clip and project.clips[row.clip].sections[-1].fill == "loop")
    return {
        **fields_of(row, "id", "action", "subject", "begins", "target", "on_skip", "clip", "arguments"),
        **fields_of(row, "gain", "fade_in_ms", "fade_out_ms"),
        "tiers": sorted(set.intersection(*among)) if among else None,
        **present(
            mark=root.clip_mark or None,
            offset_ms=root.offset_ms,
            orientations=[
                own
                for own in ORIENTATIONS
                if all(each.orientation in (None, own) for each in root.conditions)
            ],
            goes_on=ends_in_a_loop or (row.target, row.clip) in stopped,
            rows=[],
            lacks=str(need) if need in lacking else None,
        ),
    }
