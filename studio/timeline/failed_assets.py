"""What is drawn when a take has an asset fail to load."""

from collections.abc import Collection, Iterable, Iterator

from studio.project.assets import LABEL_FONT
from studio.project.flow.common import ASSETS, OPENING_PHASES
from studio.project.project import Project
from studio.project.timing import CueRow, Fallback
from studio.skeletons.stance import Stance
from studio.timeline.nodes import Art, Label, Node, Particles


def asset_of(node: Node) -> str | None:
    match node.content:
        case Art(key=key) | Stance(key=key):
            return key
        case Label(font=font):
            return font or LABEL_FONT
        case Particles(preset=preset):
            return preset.texture
    return None


def own_assets(project: Project, phase: str, nodes: Iterable[Node]) -> list[str]:
    """What a phase's nodes and cue rows need. The background, logo and HUD belong to the opening."""
    drawn = (asset_of(node) for node in nodes if not (node.layer and project.layout.layers[node.layer].cued))
    roots = project.timing.roots()
    rows = (row for row in project.timing.cues if row.begins and roots[row.id].phase == phase)
    keys = [
        *(key for key in drawn if phase in OPENING_PHASES or ASSETS.get(key or "") != "picture"),
        *(key for row in rows for key in _cued_assets(project, row)),
    ]
    return [key for key in dict.fromkeys(keys) if key and (key != LABEL_FONT or key in project.assets.assets)]


def _cued_assets(project: Project, row: CueRow) -> Iterator[str]:
    """A row that moves a cued layer needs what that layer shows."""
    if row.layer is None:
        yield row.target
        return
    layer, clips = project.layout.layers[row.layer], [row.clip]
    if layer.preset:
        yield project.presets[layer.preset].texture
    if layer.holds_clips:
        clips += (each.clip for each in project.timing.cues if each.layer == row.layer)
    for clip in (project.clips[name] for name in dict.fromkeys(clips) if name):
        yield from (key for key, _ in clip.assets())
        yield from (project.presets[name].texture for name in clip.presets().values())


def with_fallback(
    nodes: Iterable[Node], failed: Collection[str], fallback: Fallback | None
) -> Iterator[Node]:
    """Text always stays, in the built-in face: an amount must never be lost with its font."""
    for node in nodes:
        if (key := asset_of(node)) not in failed:
            yield node
            continue
        # No asset can have a space in its key, so this one is drawn as a labelled tile.
        lacking = f"{key} failed"
        match node.content:
            case Label() as label:
                yield node._replace(content=label._replace(font=lacking))
            case _ if fallback in ("omit", "snap"):
                pass
            case Art() as art:
                yield node._replace(content=art._replace(key=lacking))
            case Stance() as stance:
                yield node._replace(content=stance._replace(key=lacking))
            case Particles() as particles:
                preset = particles.preset.model_copy(update={"texture": lacking})
                yield node._replace(content=particles._replace(preset=preset))
