"""A capture with the values that it kept, to be held against other values."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path
from typing import NamedTuple

from studio.approval.media_cache import MediaCache
from studio.approval.viewing import Viewing
from studio.base.errors import InputError
from studio.base.time import Ticks
from studio.project.assets import Asset
from studio.project.edits import ABSENT
from studio.project.project import REFERENCES
from studio.project.timing import Timing
from studio.references.answer_cache import AnswerCache
from studio.references.fingerprint import Fingerprinter
from studio.references.kept_inputs import KEPT, KeptProjects, with_kept_media
from studio.references.project_values import Difference, Values, fewest
from studio.references.record import Captured

UNKEPT = f"{REFERENCES}/{KEPT}/none"
"""The file of an asset that a capture did not use. It does not exist, so today's cannot be taken for it."""
_FIRST_LANDMARKS = 24


class _Kept(NamedTuple):
    values: Values
    printer: Fingerprinter
    """Of the project as it was captured, with its scenario."""


class KeptCaptures:
    """Makes each `KeptCapture`, and holds what they share: most captures kept the same values as others."""

    def __init__(self, root: Path, timing: Timing, cache: AnswerCache) -> None:
        self.media, self.cache = MediaCache(root), cache
        self.viewings: dict[object, Viewing] = {}
        self._projects = KeptProjects(root, timing)
        self._kept: dict[object, _Kept] = {}
        self._printers: dict[str, Fingerprinter] = {}

    def of(self, name: str, captured: Captured) -> "KeptCapture":
        """Raises `InputError` if what the capture kept is missing or altered."""
        if (key := (captured.values, *sorted(captured.media.items()))) not in self._kept:
            self._kept[key] = self._read(name, captured)
        return KeptCapture(self, name, captured, self._kept[key])

    def has_same_inputs(self, captured: Captured) -> bool:
        """Whether this very release made the capture, from files that are still as they were."""
        if captured.values not in self._printers:
            project = self._projects.of(captured)
            self._printers[captured.values] = Fingerprinter(project, self.media.contents, self.cache)
        return self._printers[captured.values].inputs(captured.recipe) == captured.inputs

    def _read(self, name: str, captured: Captured) -> _Kept:
        frozen, contents = with_kept_media(self._projects.of(captured), captured), self.media.contents
        assets = dict(frozen.assets.assets)
        for key, asset in assets.items():
            if key not in captured.media:
                atlas = asset.atlas and UNKEPT
                assets[key] = Asset(
                    kind=asset.kind, file=UNKEPT, status=asset.status, atlas=atlas, facts=asset.facts
                )
            elif contents.of(asset) != captured.media[key]:
                cause = f"is missing or altered, and {name} was made from it"
                raise InputError(cause, contents.root / asset.file)
        values = Values.of(replace(frozen, assets=frozen.assets.model_copy(update={"assets": assets})))
        return _Kept(values, Fingerprinter(frozen, contents, self.cache))


class KeptCapture:
    def __init__(self, shared: KeptCaptures, name: str, captured: Captured, kept: _Kept) -> None:
        self.name, self.captured, self.values = name, captured, kept.values
        self._shared, self._media, self._printer = shared, shared.media, kept.printer
        play = captured.recipe.model_dump_json(exclude={"label": True, "replay": {"take": {"seed"}}})
        self.subject = kept.values, play, captured.size
        """Equal for captures that differ in nothing but their seeds."""

    def is_repeatable(self) -> bool:
        """Whether this release makes the capture from its own values."""
        captured = self.captured
        return (
            self._shared.has_same_inputs(captured)
            or self._printer.fingerprint(captured.recipe).digest == captured.fingerprint
        )

    @cached_property
    def viewing(self) -> Viewing:
        """Captures share one if their seeds make no difference to them."""
        if (key := (self.subject, self.captured.fingerprint)) not in (viewings := self._shared.viewings):
            viewings[key] = self.viewing_with(self.values)
        return viewings[key]

    def viewing_with(self, values: Values) -> Viewing:
        """Of its own round, whatever has become of that scenario."""
        project = replace(values.project, scenarios=self._printer.project.scenarios)
        return Viewing(self._media, project, self.captured.sized_recipe)

    def differences(self, values: Values) -> list[Difference]:
        """`old` is the capture's own value."""
        return [each for each in self.values.differences(values) if not self._is_moot(each, values)]

    def needs(self, values: Values) -> list[Difference]:
        """What must be undone in `values` for them to look and sound like the capture."""
        if not (every := self.differences(values)):
            return []
        stages = self.viewing.landmarks[:_FIRST_LANDMARKS], self.viewing.landmarks, self.viewing.times
        return fewest(every, *(partial(self._is_back, values, times) for times in stages))

    def holds_with(self, values: Values) -> bool:
        if not self.differences(values):
            return True
        return self._is_back(values, [*self.viewing.landmarks, *self.viewing.times], [])

    def _is_back(self, values: Values, times: Sequence[Ticks], undone: Sequence[Difference]) -> bool:
        with suppress(InputError):
            return self.viewing.is_like(self.viewing_with(values.undone(undone)), times)
        return False

    def _is_moot(self, difference: Difference, values: Values) -> bool:
        """An asset that the capture did not use, or that has the same content by another name."""
        if difference.path[0] != "assets" or ABSENT in (difference.old, difference.new):
            return False
        key = difference.path[-1]
        if key not in self.captured.media and difference.old.get("facts") != difference.new.get("facts"):
            return False  # The events of a skeleton that is out of sight may still start things.
        content = self._media.contents.of(values.project.assets.assets[key])
        return self.captured.media.get(key, content) == content
