"""Whether a version still shows what the project would."""

from dataclasses import replace
from pathlib import Path

from studio.base.errors import InputError
from studio.project.project import Project
from studio.references.answer_cache import AnswerCache
from studio.references.content_hashes import Contents
from studio.references.fingerprint import Fingerprinter
from studio.references.kept_inputs import project_as_it_was
from studio.references.record import Captured, Version


class Judge:
    """For one state of a project, saved or not, and of its files. Not for the GUI thread."""

    def __init__(self, root: Path, project: Project) -> None:
        self.root, self.project = root, project
        self.contents, self.cache = Contents(root), AnswerCache(root)
        self._own = Fingerprinter(project, self.contents, self.cache)

    def is_stale(self, version: Version | None) -> bool:
        """An outside file or address owes nothing to the project, so it is never stale."""
        if version is None or version.captured is None:
            return False
        try:
            return not self.shows(self.with_its_round(version.captured), version.captured)
        except InputError:
            return True

    def shows(self, project: Project, captured: Captured) -> bool:
        """Whether `project` would make that capture. Raises `InputError` if it cannot play the range."""
        if project is self.project and self._own.inputs(captured.recipe) == captured.inputs:
            return True
        return self.printer(project).fingerprint(captured.recipe).digest == captured.fingerprint

    def printer(self, project: Project) -> Fingerprinter:
        return self._own if project is self.project else Fingerprinter(project, self.contents, self.cache)

    def with_its_round(self, captured: Captured) -> Project:
        """The project, with the version's scenario under its old name if renamed, or as kept if deleted."""
        name = captured.recipe.replay.scenario
        if name is None or name in self.project.scenarios:
            return self.project
        renamed = next((each for each in self.project.scenarios.values() if name in each.formerly), None)
        kept = (
            {name: renamed.model_copy(update={"formerly": ()})}
            if renamed
            else project_as_it_was(self.root, captured).scenarios
        )
        return replace(self.project, scenarios={**self.project.scenarios, **kept})
