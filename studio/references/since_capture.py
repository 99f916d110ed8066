"""Which of the values that have changed since a capture it depends on."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property, partial
from itertools import islice, zip_longest

from studio.base.errors import InputError
from studio.project.changes.flow_names import with_phases_named_as
from studio.project.project import Project
from studio.references.kept_inputs import frozen_project
from studio.references.project_values import Difference, Values, fewest
from studio.references.record import Captured
from studio.references.staleness import Judge

_FIRST_GLIMPSES = 40
"""About one of each kind of phase."""


class SinceCapture:
    def __init__(self, judge: Judge, captured: Captured) -> None:
        self._judge, self._captured, self._recipe = judge, captured, captured.recipe
        scenario = captured.recipe.replay.scenario
        self._now = Values.of(judge.with_its_round(captured), scenario)
        unchanged = {
            ("assets", "assets", key)
            for key, asset in judge.project.assets.assets.items()
            if key not in captured.media or captured.media[key] == judge.contents.of(asset)
        }
        kept = with_phases_named_as(frozen_project(judge.root, captured), judge.project.timing)
        then = Values.of(kept, scenario)
        self._every = [each for each in then.differences(self._now) if each.path not in unchanged]

    @cached_property
    def evident(self) -> list[Difference]:
        """Those that show in the range's phases, sounds and landmarks. Quick, however long it is."""
        wanted = list(self._judge.printer(self.undone(self._every)).glimpses(self._recipe))

        def agree(count: int | None, undone: Sequence[Difference]) -> bool:
            with suppress(InputError):
                glimpses = self._judge.printer(self.undone(undone)).glimpses(self._recipe)
                return all(own == other for own, other in islice(zip_longest(glimpses, wanted), count))
            return False

        return fewest(self._every, partial(agree, _FIRST_GLIMPSES), partial(agree, None))

    @cached_property
    def needed(self) -> list[Difference]:
        """With these undone, and no others, the capture comes back. This walks through every frame."""
        if self._digest(self.evident) == self._captured.fingerprint:
            return self.evident
        wanted = self._digest(self._every)
        return fewest(self._every, lambda undone: self._digest(undone) == wanted, known=self.evident)

    def undone(self, differences: Sequence[Difference]) -> Project:
        """Today's project, with only the capture's scenario, and with these values as they were."""
        return self._now.undone(differences).project

    def _digest(self, undone: Sequence[Difference]) -> str | None:
        with suppress(InputError):
            return self._judge.printer(self.undone(undone)).fingerprint(self._recipe).digest
        return None
