"""What really happens when a cue plays an emitter, found by simulating it. The first call loads numba."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from studio.base.time import MS, NEVER, Ticks, frame_at, from_ms
from studio.checks.emitters.subject import Subject
from studio.checks.finding import Finding, Fix
from studio.particles.keys import setting
from studio.particles.limits import frame_work
from studio.particles.preset import longest_life_ms
from studio.project.media import Media
from studio.timeline.cues import EmitterCue
from studio.timeline.timeline import Timeline

FADED_ALPHA = 0.1
MAX_STEPS = 20_000
MAX_UPDATES = 200_000_000
_MOST_SAMPLES = 60


@dataclass(frozen=True)
class Census:
    """How many particles are alive at each step from a cue's start, hidden or not."""

    cue: EmitterCue
    rate: int
    alive: NDArray[np.int64]
    findings: tuple[Finding, ...]


class _Run:
    def __init__(self, timeline: Timeline, cue: EmitterCue, media: Media) -> None:
        from studio.timeline.simulate import simulate

        project = timeline.project
        self.timeline, self.cue, self.rate = timeline, cue, project.settings.display_hz
        self.subject = Subject(project, project.emitters()[cue.name], media)
        preset = self.subject.preset
        self.life_ms = longest_life_ms(preset, self.rate)
        self.most_steps = min(MAX_STEPS, MAX_UPDATES // max(frame_work(preset.config), 1))
        particles = timeline.particles_of(replace(cue, focus=None), cue.start)
        self._node = timeline.spots[cue.name].node("", particles)
        sheet = media.sheet(preset.texture)
        self._radii = np.array([max(frame.pixels.shape[:2]) / 2 for frame in sheet.frames.values()])
        self.simulation = simulate(self._node, particles, sheet)

    def step(self, time: Ticks) -> int:
        return frame_at(time - self.cue.start, self.rate)

    def in_sight(self, step: int) -> int:
        """The particles that overlap the stage and have not faded or shrunk away."""
        state, node, stage = self.simulation.at(step), self._node, self.timeline.size
        size = np.minimum(abs(state.scale_x), abs(state.scale_y))
        radius = self._radii[state.frame] * size * node.zoom
        across = abs(node.x + state.x * node.zoom - stage.width / 2) < stage.width / 2 + radius
        down = abs(node.y + state.y * node.zoom - stage.height / 2) < stage.height / 2 + radius
        return int(np.count_nonzero(across & down & (state.alpha > FADED_ALPHA) & (radius > 0.5)))


def take_census(timeline: Timeline, cue: EmitterCue, media: Media) -> Census:
    """A very long or crowded run is followed only for `MAX_STEPS`, or `MAX_UPDATES` of a particle."""
    run = _Run(timeline, cue, media)
    last_birth = cue.start if setting(run.subject.config, "frequency") < 0 else min(cue.stop, cue.hide)
    if last_birth == NEVER:
        last_birth = (
            cue.start + from_ms(run.life_ms) if timeline.end == NEVER else max(timeline.end, cue.start)
        )
    steps = min(run.step(last_birth + from_ms(run.life_ms)) + 1, run.most_steps)
    alive = run.simulation.alive_counts(steps)
    wanted = "hidden-in-sight" not in run.subject.preset.accepted
    return Census(cue, run.rate, alive, tuple(_hidden_in_sight(run, steps)) if wanted else ())


def _hidden_in_sight(run: _Run, steps: int) -> Iterator[Finding]:
    cue, it, timing = run.cue, run.subject, run.timeline.project.timing
    hiding = [
        firing.row
        for firing in run.timeline.cues.seen.firings
        if (firing.time, firing.row.action, firing.row.target) == (cue.hide, "hide_emitter", cue.name)
        and firing.phase.skipped_at is None
    ]
    # A skip or a switch also hides an emitter, and is meant to be abrupt.
    if not hiding or (hidden := run.step(cue.hide)) > steps or not (count := run.in_sight(hidden)):
        return
    fixes = []
    stride = max(math.ceil((steps - hidden) / _MOST_SAMPLES), 1)
    clear = stride + max(step for step in range(hidden, steps + 1, stride) if run.in_sight(step))
    if not run.in_sight(clear):
        later_ms = math.ceil((clear - hidden) * 10 / run.rate) * 100
        path = ("timing", "cues", timing.cues.index(hiding[0]), "offset_ms")
        fixes.append(Fix(f"Hide {later_ms:,} ms later", {path: hiding[0].offset_ms + later_ms}))
    gap_ms = (cue.hide - cue.stop) / MS - 3000 / run.rate
    life_ms = int(gap_ms * setting(it.config, "timeScale") // 50 * 50)
    if life_ms > 0 and not it.config.keys() & {"delay", "hold"}:
        fixes.append(it.fix(f"Live {life_ms:,} ms", lifespan=life_ms))
    many = "1 particle is" if count == 1 else f"{count:,} particles are"
    message = f"{many} still in sight when {cue.name} is hidden, at {(cue.hide - cue.start) // MS:,} ms."
    yield it.finding("hidden-in-sight", "lifespan", message, *fixes, it.keep("Keep it", "hidden-in-sight"))
