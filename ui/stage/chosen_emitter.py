"""The emitter that the stage's tools are about, and the run of it that they show."""

from dataclasses import replace

from studio.base.time import Ticks
from studio.timeline.cues import EmitterCue
from studio.timeline.nodes import Node, Particles
from studio.timeline.timeline import Timeline
from ui.workbench import Workbench


def chosen_emitter(bench: Workbench) -> str | None:
    """The selected layer if that is an emitter, or else the one that was last selected, or else the first."""
    # The timeline may be an edit behind, or a recording's, so the emitter has to be in both.
    played = bench.transport.timeline.project.emitters()
    emitters = [name for name in bench.document.project.emitters() if name in played]
    wanted = bench.selection.layer, bench.stage.last_emitter, *emitters
    bench.stage.last_emitter = next((name for name in wanted if name in emitters), None)
    return bench.stage.last_emitter


def emitter_to_tune(bench: Workbench) -> str | None:
    """In Animate it is one of the open clip's, as `CLIP/LAYER`, if that has any."""
    editing = bench.clip_editing
    if editing.on_show and editing.clip and (own := editing.clip.presets()):
        return f"{editing.name}/{next(name for name in (*editing.layers, *own) if name in own)}"
    return chosen_emitter(bench)


def nearest_cue(timeline: Timeline, layer: str, time: Ticks) -> EmitterCue | None:
    """The last one to start by `time`, or else the first to come."""
    cues = [cue for cue in timeline.emitters if cue.name == layer]
    return next((cue for cue in reversed(cues) if cue.start <= time), cues[0] if cues else None)


def whole_run(timeline: Timeline, layer: str, time: Ticks) -> tuple[Node, Particles]:
    """The emitter at its start, even if this round never plays it."""
    cue = nearest_cue(timeline, layer, time) or EmitterCue(layer, timeline.take.seed, 0)
    particles = timeline.particles_of(replace(cue, stop=min(cue.stop, cue.hide), focus=None), cue.start)
    return timeline.spots[layer].node("run", particles), particles
