"""What is drawn when a take has an asset fail to load."""

from collections.abc import Collection, Iterable, Iterator

from studio.project.animations import Fallback
from studio.project.assets import LABEL_FONT
from studio.project.games.common import LAYERS
from studio.project.project import Project
from studio.timeline.nodes import Art, Label, Node, Particles


def asset_of(node: Node) -> str | None:
    match node.content:
        case Art(key=key):
            return key
        case Label(font=font):
            return font or LABEL_FONT
        case Particles(preset=preset):
            return preset.texture
    return None


def needs_failed(project: Project, phase: str, frame: Iterable[Node], failed: Collection[str]) -> bool:
    """Whether a frame of the phase, or one of its cue rows, needs a failed asset. The HUD's do not count."""
    textures = {layer: project.presets[preset].texture for layer, preset in project.emitters().items()}
    roots = project.timing.roots()
    cued = (
        textures[row.target] if row.subject == "emitter" else row.target
        for row in project.timing.cues
        if row.begins and roots[row.id].phase == phase
    )
    drawn = (asset_of(node) for node in frame if node.layer not in LAYERS)
    return any(key in failed for key in (*drawn, *cued))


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
            case Particles() as particles:
                preset = particles.preset.model_copy(update={"texture": lacking})
                yield node._replace(content=particles._replace(preset=preset))
