"""How many particles an emitter layer of a clip has alive. The first call loads numba."""

from studio.base.time import NEVER, SECOND, Ticks, frame_at
from studio.checks.emitters.runs import MAX_STEPS, MAX_UPDATES, Census
from studio.particles.limits import frame_work
from studio.project.media import Media
from studio.timeline.clips.run import Run
from studio.timeline.cues import EmitterCue
from studio.timeline.nodes import Node, Particles

_OF_AN_ENDLESS_ONE = 10 * SECOND


def emission_cue(run: Run, layer: str, own_time: Ticks, start: Ticks) -> EmitterCue | None:
    """Its last emission to begin by `own_time`, or else the first, in a clip that starts at `start`."""
    if not (emissions := run.emitter(layer).emissions):
        return None
    found = next((each for each in emissions[::-1] if each.start <= own_time), emissions[0])
    return EmitterCue(f"{run.name}/{layer}", found.seed, start + found.start, min(start + found.stop, NEVER))


def take_clip_census(run: Run, cue: EmitterCue, media: Media) -> Census:
    from studio.timeline.simulate import simulate

    layer = run.emitter(cue.name.partition("/")[2])
    emission = next(each for each in layer.emissions if each.seed == cue.seed)
    end = min(emission.stop + layer.coasting, run.length)
    steps = frame_at(end - emission.start if end < NEVER else _OF_AN_ENDLESS_ONE, layer.rate) + 1
    steps = min(steps, MAX_STEPS, MAX_UPDATES // max(frame_work(layer.preset.config), 1))
    changes = layer.changes(emission, steps)
    particles = Particles(layer.preset, cue.seed, layer.rate, emission.stop_step, 0, changes=changes)
    node = Node("", "", 0, particles, run.at.x, run.at.y, run.at.scale)
    simulation = simulate(node, particles, media.sheet(layer.preset.texture))
    return Census(cue, layer.rate, simulation.alive_counts(steps), ())
