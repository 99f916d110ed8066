"""What Phaser will really do with an emitter, where that is not what its config seems to say."""

from studio.checks import emitter_art, emitter_motion, emitter_values
from studio.checks.emitter_runs import take_census
from studio.checks.emitter_subject import Subject
from studio.checks.finding import Finding
from studio.project.edits import ValuePath
from studio.project.media import Media
from studio.project.project import Project
from studio.timeline.timeline import Timeline

_RULES = (*emitter_art.RULES, *emitter_motion.RULES, *emitter_values.RULES)


def preset_findings(project: Project, name: str, media: Media) -> list[Finding]:
    """All that the data alone shows, with no simulation."""
    it = Subject(project, name, media)
    return [found for rule in _RULES for found in rule(it) if found.rule not in it.preset.accepted]


def emitter_findings(source: Timeline | Project, media: Media) -> list[Finding]:
    """For each preset that a layer plays. A timeline's emitters are simulated too, which loads numba."""
    project = source.project if isinstance(source, Timeline) else source
    names = dict.fromkeys(project.emitters().values())
    simulated: dict[ValuePath, Finding] = {}
    if isinstance(source, Timeline):
        for cue in source.emitters:
            for found in take_census(source, cue, media).findings:
                simulated.setdefault(found.path, found)
    return [
        *(found for name in names for found in preset_findings(project, name, media)),
        *simulated.values(),
    ]
