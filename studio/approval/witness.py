"""A capture with the values that it kept, to be held against other values."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, partial

from studio.approval.material import Material
from studio.approval.sight import Sight
from studio.base.errors import InputError
from studio.base.time import Ticks
from studio.project.assets import Asset
from studio.project.edits import ABSENT
from studio.project.project import REFERENCES
from studio.references.record import Captured
from studio.references.saved_inputs import KEPT, with_kept_media
from studio.references.values import Difference, Values, fewest

UNKEPT = f"{REFERENCES}/{KEPT}/none"
"""The file of an asset that a capture did not use. It does not exist, so today's cannot be taken for it."""
_FIRST_LANDMARKS = 24


class Witness:
    """Raises `InputError` if what the capture kept is missing or altered."""

    def __init__(self, material: Material, name: str, captured: Captured) -> None:
        self.name, self.captured, self._material = name, captured, material
        self.frozen = with_kept_media(material.kept.of(captured), captured)
        assets = dict(self.frozen.assets.assets)
        for key, asset in assets.items():
            if key not in captured.media:
                atlas = asset.atlas and UNKEPT
                assets[key] = Asset(
                    kind=asset.kind, file=UNKEPT, status=asset.status, atlas=atlas, facts=asset.facts
                )
            elif material.contents.of(asset) != captured.media[key]:
                cause = f"is missing or altered, and {name} was made from it"
                raise InputError(cause, material.root / asset.file)
        if (kept := (captured.values, *sorted(captured.media.items()))) not in material.values:
            project = replace(self.frozen, assets=self.frozen.assets.model_copy(update={"assets": assets}))
            material.values[kept] = Values.of(project)
        self.values = material.values[kept]

    @cached_property
    def sight(self) -> Sight:
        return self.sight_with(self.values)

    def sight_with(self, values: Values) -> Sight:
        """Of its own round, whatever has become of that scenario."""
        project = replace(values.project, scenarios=self.frozen.scenarios)
        recipe = self.captured.recipe.model_copy(update={"size": self.captured.size})
        return Sight(self._material, project, recipe)

    def differences(self, values: Values) -> list[Difference]:
        """`old` is the capture's own value."""
        return [each for each in self.values.differences(values) if not self._is_moot(each, values)]

    def needs(self, values: Values) -> list[Difference]:
        """What must be undone in `values` for them to look and sound like the capture."""
        if not (every := self.differences(values)):
            return []
        stages = self.sight.landmarks[:_FIRST_LANDMARKS], self.sight.landmarks, self.sight.times
        return fewest(every, *(partial(self._is_back, values, times) for times in stages))

    def holds_with(self, values: Values) -> bool:
        if not self.differences(values):
            return True
        return self._is_back(values, [*self.sight.landmarks, *self.sight.times], [])

    def _is_back(self, values: Values, times: Sequence[Ticks], undone: Sequence[Difference]) -> bool:
        with suppress(InputError):
            return self.sight.is_like(self.sight_with(values.undone(undone)), times)
        return False

    def _is_moot(self, difference: Difference, values: Values) -> bool:
        """An asset that the capture did not use, or that has the same content by another name."""
        if difference.path[0] != "assets" or ABSENT in (difference.old, difference.new):
            return False
        key = difference.path[-1]
        if key not in self.captured.media and difference.old.get("facts") != difference.new.get("facts"):
            return False  # The events of a skeleton that is out of sight may still start things.
        content = self._material.contents.of(values.project.assets.assets[key])
        return self.captured.media.get(key, content) == content
