"""What a project still has of its template's own writing, which describes the sample and not this game."""

from studio.project.branches import active_phases
from studio.project.edits import ValuePath
from studio.project.project import Project
from studio.project.templates import template_project

_DESCRIPTIONS = ("trigger", "sequence", "final_state", "interaction", "comment")


def sample_texts(project: Project) -> dict[str, ValuePath]:
    """The first such text of each block that is in use and of document control, by the name of its place."""
    template = template_project(project.settings.stock)
    found: dict[str, ValuePath] = {}
    for phase in active_phases(project):
        own, sample = project.animations.of(phase), template.animations.of(phase)
        for key in () if own.out_of_scope or own.uses_standard else _DESCRIPTIONS:
            if getattr(own, key) == getattr(sample, key) != "":
                found.setdefault(phase, ("animations", "phases", phase, key))
    # Projects from Winstage 0.1 began with the sample's feature ID.
    control = {"feature_id": f"{template.settings.game_code}-FLOW", "sources": template.document.sources}
    for key, text in control.items():
        if key not in project.document.out_of_scope and getattr(project.document, key) == text:
            found.setdefault("document control", ("document", key))
    return found
