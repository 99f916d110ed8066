"""Cues as Winstage 0.1 exported them. Its files have no checksum, and are known by writing them again."""

import math
from functools import cached_property

from studio.base.time import to_ms
from studio.exchange.plays import Play, PlayReader, moment_text
from studio.flow.build import build_timeline
from studio.play.scripts import scripted_log
from studio.project.timing import CueRow
from studio.timeline.firings import Firing, firings
from studio.timeline.log import Take


class FirstPlayReader(PlayReader):
    def end_elsewhere(self, play: Play, start: CueRow, end: CueRow, verb: str) -> None:
        when, gaps = moment_text(self.roots[end.id]), self._gaps(start, end)
        if len(gaps) != 1:
            play.about.append(f"If it is still running at {when}, call {verb}() on its handle.")
        elif min(gaps) >= 0:
            play.ends[verb] = min(play.ends.get(verb, math.inf), *gaps)
            play.about.append(
                f"Its {verb} is at {when}, as the project's scenarios time it. In a round where that "
                f"comes sooner or later, pass another {verb}Ms, or null and call {verb}() then."
            )

    def _gaps(self, start: CueRow, end: CueRow) -> set[float]:
        if self.roots[start.id].phase != self.roots[end.id].phase:
            return set()
        gaps = set()
        for fired in self._scenarios:
            for began in (each for each in fired if each.row is start):
                times = [each.time for each in fired if each.row is end and each.phase is began.phase]
                later = [time - began.time for time in times if time >= began.time]
                gaps.add(to_ms(min(later)) if later else -1)
        return gaps

    @cached_property
    def _scenarios(self) -> list[list[Firing]]:
        project = self.project
        logs = (scripted_log(project, each, 0, lambda _error: None) for each in project.scenarios.values())
        return [firings(project, build_timeline(project, Take(log=tuple(log))).phases) for log in logs]
