"""What Phaser will really do with an emitter, where that is not what its config seems to say."""

from collections.abc import Iterable
from dataclasses import replace

from studio.base.time import from_ms
from studio.checks.emitters import art, motion, values
from studio.checks.emitters.runs import take_census
from studio.checks.emitters.subject import Subject
from studio.checks.finding import Finding, Moment
from studio.particles.preset import longest_life_ms
from studio.project.media import Media
from studio.project.project import Project
from studio.timeline.timeline import Timeline

_RULES = (*art.RULES, *motion.RULES, *values.RULES)


def preset_findings(project: Project, name: str, media: Media) -> list[Finding]:
    """All that the data alone shows, with no simulation."""
    it = Subject(project, name, media)
    return [found for rule in _RULES for found in rule(it) if found.rule not in it.preset.accepted]


def hidden_in_sight(played: Iterable[tuple[str, Timeline]], media: Media) -> list[Finding]:
    """The first for each layer. A run whose particles may outlive it is simulated, which loads numba."""
    found: dict[str, Finding] = {}
    tried = set()
    for scenario, timeline in played:
        project, orientation = timeline.project, timeline.take.orientation
        for cue in timeline.emitters:
            preset = project.presets[project.emitters()[cue.name]]
            life = from_ms(longest_life_ms(preset, project.settings.display_hz))
            run = (cue.row, orientation, cue.focus, cue.stop - cue.start, cue.hide - cue.start)
            settled = cue.name in found or run in tried or "hidden-in-sight" in preset.accepted
            if not settled and cue.hide < min(cue.stop, cue.hide) + life and cue.hide <= timeline.end:
                tried.add(run)
                for finding in take_census(timeline, cue, media).findings:
                    message = f"In {orientation}, {finding.message}"
                    moment = Moment(scenario, cue.hide - 1, orientation)
                    found[cue.name] = replace(finding, message=message, moment=moment)
    return list(found.values())
