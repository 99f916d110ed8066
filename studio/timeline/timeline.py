"""A take, laid out: its phases, its cues, and the nodes at any time."""

from bisect import bisect_right
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from itertools import groupby
from operator import attrgetter, itemgetter

from studio.audio.cue import SoundCue
from studio.base.errors import InputError
from studio.base.time import NEVER, Ticks, frame_at, from_ms
from studio.particles.changes import aim
from studio.particles.preset import longest_life_ms
from studio.project.flow.common import FOCUS_LAYER
from studio.project.flow.steps import StepPath
from studio.project.flow.symbol_watch import note_symbols_told_apart
from studio.project.project import Project
from studio.timeline.clips.cued import ClipCue, CuedClip
from studio.timeline.clips.drawing import OnStage, watching
from studio.timeline.clips.phased import PhasedClip
from studio.timeline.clips.run import Stage
from studio.timeline.cues import Cues, EmitterCue
from studio.timeline.director import Staging
from studio.timeline.failed_assets import with_fallback
from studio.timeline.intervals import Intervals
from studio.timeline.layer_poses import LayerPoses
from studio.timeline.nodes import Node, Particles
from studio.timeline.phases import Completion, Phase
from studio.timeline.spots import Spot

_START = attrgetter("start")


class Timeline:
    def __init__(self, project: Project, staging: Staging, cues: Cues | None = None) -> None:
        """The staging and the cues may be those of a project that differs in nothing that they read."""
        director, shots, self.awaited = staging
        self.project = project
        self.take = director.take
        self.size = director.size
        self.spots = director.spots
        self.phases = [phase for phase in director.phases if not phase.passed_over]
        self.notices = list(dict.fromkeys([*director.notices, *map(str, director.faults)]))
        self.faults = director.faults
        self._trail = director.trail
        self.wagers = director.wagers
        self.start: Ticks = shots[0].start
        self.end: Ticks = director.now
        """`NEVER` while the take is open."""
        self.awaited_from: Ticks = shots[-1].start
        self.openings = director.openings
        if self.take.until is not None:
            self.end = max(self.take.until, self.awaited_from)
            self.phases[-1] = replace(self.phases[-1], end=self.end)
        self.flow_clips = [each for each in director.clips if each.legs]
        """Those that fill phases, such as the popups."""
        self._stage, self._given_cues = Stage(project, self.take.orientation, self.spots), cues
        self._every_phase, self._log = director.phases, director.log
        self._shots, self._flow_sounds = shots, director.sounds

    # What follows is worked out when it is first asked for, since an audit wants only the phases.

    @cached_property
    def cues(self) -> Cues:
        return self._given_cues or Cues(self._stage, self._every_phase, self._log, self.take)

    @cached_property
    def emitters(self) -> list[EmitterCue]:
        return self.cues.seen.emitters

    @cached_property
    def clips(self) -> list[CuedClip]:
        return [
            CuedClip(self._stage, cue, self.cue_spot(cue) if cue.name else None, f"{cue.clip}[{number}]")
            for number, cue in enumerate(self.cues.seen.clips)
        ]

    @cached_property
    def drawn_clips(self) -> list[CuedClip]:
        """Those that rows play, and that show something of their own."""
        return [
            each for each in self.clips if each.cue.row and each.run.clip.draws and not each.cue.overtaken
        ]

    @cached_property
    def layer_poses(self) -> LayerPoses:
        cued: list[EmitterCue | ClipCue] = [
            *self.emitters,
            *(each.cue for each in self.clips if self.is_entrance(each)),
        ]
        entrances = ((cue.name, cue.start) for cue in cued)
        drives = sorted((drive for each in self._every_clip for drive in each.drives), key=_START)
        return LayerPoses(self.project.layout, self.spots, drives, entrances, self.wagers)

    @property
    def _every_clip(self) -> list[CuedClip | PhasedClip]:
        return [*self.flow_clips, *self.clips]

    @cached_property
    def _live_clips(self) -> Intervals:
        return Intervals((each.cue.clip, each.start, each.end) for each in self.clips)

    @cached_property
    def _live_emitters(self) -> Intervals:
        return Intervals((cue.name, cue.start, self.gone_at(cue)) for cue in self.emitters)

    @cached_property
    def _unseen(self) -> Collection[str]:
        return self.project.layout.unseen()

    @cached_property
    def _coasting(self) -> dict[str, Ticks]:
        return {
            name: from_ms(longest_life_ms(self.project.presets[preset], self.project.settings.display_hz))
            for name, preset in self.project.emitters().items()
        }

    @cached_property
    def sounds(self) -> list[SoundCue]:
        note_symbols_told_apart()
        cues = self.cues.heard.sounds
        if of_flow := [heard for cue in self._flow_sounds() if (heard := self._unmuted(cue))]:
            cues = sorted([*cues, *of_flow], key=_START)
        if of_clips := [
            heard for each in self._every_clip for cue in each.sounds() if (heard := self._unmuted(cue))
        ]:
            cues = sorted([*cues, *of_clips], key=_START)
        return [cue for cue in cues if cue.key not in self.take.failed_assets]

    def _unmuted(self, cue: SoundCue) -> SoundCue | None:
        if self._log.switches_at(cue.start).silences("sound"):
            return None
        mutings = (each.at for each in self._log.switch_entries if each.switches.silences("sound"))
        return replace(cue, muted=next((time for time in mutings if time > cue.start), NEVER))

    @property
    def completions(self) -> list[Completion]:
        """The event of each phase that has ended, if its block names one, in order of time."""
        events = self.project.timing.completion_events()
        unfinished = self.phases[-1]
        return [
            Completion(phase.end, events[phase.name], phase.path)
            for phase in self.phases
            if phase.name in events and phase is not unfinished
        ]

    def phase_at(self, time: Ticks) -> Phase:
        return self.phases[max(bisect_right(self.phases, time, key=_START) - 1, 0)]

    def step_at(self, time: Ticks) -> StepPath | None:
        """The flow's step that is playing. None while the game opens or waits for the next round."""
        count = bisect_right(self._trail, time, key=itemgetter(0))
        return self._trail[count - 1][1] or None if count else None

    def find_phase(self, path_or_name: str) -> Phase:
        """The phase with this path, or the first with this name. `free_spin[3]` spans all of that spin."""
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
        note_symbols_told_apart()
        shot = self._shots[max(bisect_right(self._shots, time, key=_START) - 1, 0)]
        drawn = self.layer_poses.posed(shot.draw(max(time - shot.start, 0)), time)
        nodes = [*drawn, *self._clip_nodes(time), *self._emitter_nodes(time)]
        if self._log.switches_at(time).no_effects:
            nodes = [node for node in nodes if not isinstance(node.content, Particles)]
        if failed := self.take.failed_assets:
            fallback = self.project.timing.of(self.phase_at(time).name).fallback
            nodes = list(with_fallback(nodes, failed, fallback))
        return sorted((node for node in nodes if node.alpha > 0), key=attrgetter("depth"))

    def frame(self, time: Ticks) -> list[Node]:
        """What is drawn at `time`, back to front."""
        return [node for node in self.game_nodes(time) if node.layer not in self._unseen]

    def particles_of(self, cue: EmitterCue, time: Ticks) -> Particles:
        layer, rate = self.project.layout.layers[cue.name], self.project.settings.display_hz
        stop_step = None if cue.stop == NEVER else frame_at(cue.stop - cue.start, rate)
        changes = aim(0, self.cue_spot(cue).towards(self.spots[layer.fly_to])) if layer.fly_to else ()
        preset, step = self.project.presets[layer.preset or ""], frame_at(time - cue.start, rate)
        return Particles(preset, cue.seed, rate, stop_step, step, changes=changes)

    def _emitter_nodes(self, time: Ticks) -> Iterator[Node]:
        for number in self._live_emitters.at(time):
            cue = self.emitters[number]
            particles = self.particles_of(cue, time)
            yield from self._placed(cue, [self.cue_spot(cue).node(str(number), particles)], time)

    def clips_at(self, time: Ticks) -> list[CuedClip]:
        return [self.clips[number] for number in self._live_clips.at(time)]

    def drawings_at(self, time: Ticks) -> list[OnStage]:
        """Every clip on the stage, whether the flow or a cue row put it there, with its own time."""
        with watching() as seen:
            self.game_nodes(time)
        return seen

    def _clip_nodes(self, time: Ticks) -> Iterator[Node]:
        for played in self.clips_at(time):
            own = played.cue.name if self.is_entrance(played) else None
            for layer, nodes in groupby(played.nodes(time), attrgetter("layer")):
                is_own, run = layer == own, list(nodes)
                yield from (
                    self._placed(played.cue, run, time) if is_own else self.layer_poses.posed(run, time)
                )

    def _placed(self, cue: EmitterCue | ClipCue, nodes: Iterable[Node], time: Ticks) -> Iterable[Node]:
        spot, rest = self.cue_spot(cue), self.spots[cue.name]
        return self.layer_poses.posed(nodes, time, cue.start, complex(spot.x - rest.x, spot.y - rest.y))

    def is_entrance(self, played: CuedClip) -> bool:
        """Whether it brings on the layer that it is played on."""
        layer = self.project.layout.layers.get(played.cue.name)
        return bool(layer and layer.holds_clips and played.run.clip.draws and not played.cue.overtaken)

    def spot_at(self, layer: str, time: Ticks) -> Spot:
        """Where the layer's latest emitter or clip is, before any clip moves it."""
        cues: list[EmitterCue | ClipCue] = [
            *(self.emitters[number] for number in self._live_emitters.at(time)),
            *(each.cue for each in self.clips_at(time) if self.is_entrance(each)),
        ]
        return next((self.cue_spot(cue) for cue in reversed(cues) if cue.name == layer), self.spots[layer])

    def cue_spot(self, cue: EmitterCue | ClipCue) -> Spot:
        """Where its layer is, before clips move it. One that hangs on `focus` goes to its phase's focus."""
        spot = self.spots[cue.name]
        if cue.focus is None or FOCUS_LAYER not in self.project.layout.lineage(cue.name):
            return spot
        rest = self.spots[FOCUS_LAYER]
        return spot._replace(x=spot.x - rest.x + cue.focus[0], y=spot.y - rest.y + cue.focus[1])
