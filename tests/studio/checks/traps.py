"""All the emitter findings of a project, or of a timeline with its runs."""

from studio.checks.emitters.traps import hidden_in_sight
from studio.checks.rules.effects import emitter_traps


def emitter_findings(source, media):
    project = getattr(source, "project", source)
    runs = [] if source is project else hidden_in_sight([("", source)], media)
    return [*emitter_traps.run(project, media), *runs]
