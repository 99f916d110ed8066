"""A take, laid out: its phases, its cues, and the nodes at any time."""

from bisect import bisect_right
from collections.abc import Iterator
from operator import attrgetter

from studio.base.errors import InputError
from studio.base.time import NEVER, Ticks, frame_at, from_ms
from studio.particles.preset import longest_life_ms
from studio.project.games.common import FOCUS_LAYER
from studio.timeline.cues import CueSheet, EmitterCue
from studio.timeline.director import Awaited, Director
from studio.timeline.nodes import Node, Particles
from studio.timeline.phases import Phase
from studio.timeline.spots import Spot

_START = attrgetter("start")


class Timeline:
    def __init__(self, director: Director, awaited: Awaited) -> None:
        self.project = director.project
        self.take = director.take
        self.size = director.size
        self.spots = director.spots
        self.phases = [phase for phase in director.phases if not phase.passed_over]
        self.notices = list(dict.fromkeys(director.notices))
        self.wagers = director.wagers
        self.start: Ticks = director.shots[0].start
        self.end: Ticks = director.now
        """`NEVER` while the take is open."""
        self.awaited = awaited
        self.awaited_from: Ticks = director.shots[-1].start
        cues = CueSheet(self.project.timing, director.phases, director.log, self.take.seed)
        self.sounds = cues.sounds
        self.emitters = cues.emitters
        self._shots = director.shots
        self._unseen = self.project.layout.unseen()
        self._coasting = {
            name: from_ms(longest_life_ms(self.project.presets[preset], self.project.settings.display_hz))
            for name, preset in self.project.emitters().items()
        }

    def phase_at(self, time: Ticks) -> Phase:
        return self.phases[max(bisect_right(self.phases, time, key=_START) - 1, 0)]

    def find_phase(self, path_or_name: str) -> Phase:
        """The phase with this path, or else the first with this name. `free_spin[3]` spans all of that spin."""
        for key in ("path", "name"):
            for phase in self.phases:
                if getattr(phase, key) == path_or_name:
                    return phase
        for scope in (f"{path_or_name}/", f"{path_or_name}[1]/"):
            if inside := [phase for phase in self.phases if phase.path.startswith(scope)]:
                return Phase(inside[0].name, scope[:-1], inside[0].start, inside[-1].end)
        names = ", ".join(dict.fromkeys(phase.name for phase in self.phases))
        raise InputError(f"this round has no phase {path_or_name!r}; it has {names}")

    def gone_at(self, cue: EmitterCue) -> Ticks:
        """When the emitter is hidden, or its last particle has surely died."""
        return min(cue.hide, cue.stop + self._coasting[cue.name])

    def game_nodes(self, time: Ticks) -> list[Node]:
        """All that the game shows at `time`, back to front, whatever the layers panel hides."""
        shot = self._shots[max(bisect_right(self._shots, time, key=_START) - 1, 0)]
        nodes = [*shot.draw(max(time - shot.start, 0)), *self._emitter_nodes(time)]
        return sorted((node for node in nodes if node.alpha > 0), key=attrgetter("depth"))

    def frame(self, time: Ticks) -> list[Node]:
        """What is drawn at `time`, back to front."""
        return [node for node in self.game_nodes(time) if node.layer not in self._unseen]

    def _emitter_nodes(self, time: Ticks) -> Iterator[Node]:
        rate = self.project.settings.display_hz
        for number, cue in enumerate(self.emitters):
            if cue.start <= time < self.gone_at(cue):
                preset = self.project.presets[self.project.layout.layers[cue.name].preset or ""]
                stop_step = None if cue.stop == NEVER else frame_at(cue.stop - cue.start, rate)
                particles = Particles(preset, cue.seed, rate, stop_step, frame_at(time - cue.start, rate))
                yield self.emitter_spot(cue).node(str(number), particles)

    def emitter_spot(self, cue: EmitterCue) -> Spot:
        spot = self.spots[cue.name]
        if cue.focus is None or self.project.layout.layers[cue.name].anchor != FOCUS_LAYER:
            return spot
        rest = self.spots[FOCUS_LAYER]
        return spot._replace(x=spot.x - rest.x + cue.focus[0], y=spot.y - rest.y + cue.focus[1])
