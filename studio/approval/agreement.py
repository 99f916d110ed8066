"""The one set of values that the approvals add up to."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count
from typing import NamedTuple

from studio.approval.kept_capture import KeptCapture, KeptCaptures
from studio.approval.objections import Approval, Objection, overlap
from studio.approval.shown_values import approvable, shown
from studio.approval.viewing import Viewing
from studio.base.errors import InputError
from studio.project.edits import ABSENT
from studio.references.answer_cache import AnswerCache
from studio.references.project_values import Difference, Place, Values
from studio.references.record import Reference, Version

Progress = Callable[[int, int], None]
_SEEDS_TRIED = 4
"""Of one range. A preset's value that none of them shows stays unapproved, which is the safe side."""


class Overruled(NamedTuple):
    by: str
    """The capture whose approval is the later one."""
    differences: list[Difference]


class SentBack(NamedTuple):
    by: str
    """The capture that was sent back."""
    places: list[Place]


class Unrepeatable(NamedTuple):
    """This release does not make the capture from its own values."""


@dataclass
class Agreement:
    values: Values
    newest: KeptCapture
    """What no approved capture shows is as it was when this one was made."""
    set_aside: dict[str, Overruled | SentBack | Unrepeatable] = field(default_factory=dict)
    """Approved captures that these values do not make, by name."""
    presets: dict[str, list[str]] = field(default_factory=dict)
    """Each with the approved captures that show it."""
    assets: dict[str, list[str]] = field(default_factory=dict)
    unapproved: dict[Place, str] = field(default_factory=dict)
    """Each with the capture in which it was sent back, if it was."""


def version_name(reference: Reference, version: Version) -> str:
    return f"{reference.id} v{version.number}"


def agree(
    captures: KeptCaptures,
    references: Sequence[Reference],
    progress: Progress,
    todays: Mapping[Place, object] = {},
) -> Agreement | None:
    """None if no capture of the studio's is approved. It depends on what versions kept, and no other file.

    `todays` values are taken too, unless they would change an approved capture.
    """
    approvals, objections = _decisions(captures, references)
    if not approvals:
        return None
    merger = _Agreeing(captures.cache, approvals, objections)
    ticks = count()

    def take_in_turn(step: Callable[[Approval], None]) -> None:
        for approval in approvals:
            progress(next(ticks), 3 * len(approvals))
            step(approval)

    take_in_turn(merger.hear)
    merger.begin()
    take_in_turn(merger.put_back)
    take_in_turn(merger.confirm)
    merger.take_if_harmless(todays)
    return merger.finish()


def _decisions(
    captures: KeptCaptures, references: Sequence[Reference]
) -> tuple[list[Approval], list[Objection]]:
    def capture(reference: Reference, number: int) -> KeptCapture | None:
        version = reference.version(number)
        name = version_name(reference, version)
        return captures.of(name, version.captured) if version.captured else None

    approvals, objections = list[Approval](), []
    for reference in references:
        decision = reference.approval
        approved = capture(reference, decision.version) if decision else None
        if decision and approved:
            approvals.append(Approval(decision, approved, reference.version(decision.version).at))
        for objection in {each.version: each for each in reference.standing.objections}.values():
            if objected := capture(reference, objection.version):
                objections.append(Objection(objection, objected, approved, approvals))
    approvals.sort(key=lambda each: (each.decision.at, each.captured_at))
    return approvals, objections


class _Agreeing:
    """Each approval in turn puts back what it shows, so the later one stands. Then each is checked."""

    def __init__(
        self, cache: AnswerCache, approvals: Sequence[Approval], objections: Sequence[Objection]
    ) -> None:
        self._approvals, self._objections = approvals, objections
        self._barred: dict[KeptCapture, list[Place]] = {}
        self._set_aside: dict[str, Overruled | SentBack | Unrepeatable] = {}
        self._held_with: dict[KeptCapture, Values] = {}
        self._newest = approvals[-1].capture
        self._values = self._newest.values
        self._cache = cache

    def hear(self, approval: Approval) -> None:
        capture = approval.capture
        if not capture.is_repeatable():
            self._set_aside[capture.name] = Unrepeatable()
        for objection in self._objections:
            if places := objection.bars(approval):
                self._barred.setdefault(capture, []).extend(places)
                self._set_aside[capture.name] = SentBack(objection.capture.name, places)

    def begin(self) -> None:
        """From the newest values, with each preset, clip and asset as in the last capture that used it."""
        by_age = [each.capture for each in sorted(self._approvals, key=lambda each: each.captured_at)]
        self._newest = next((each for each in reversed(by_age) if each not in self._barred), by_age[-1])
        values, latest = self._newest.values, dict[Place, object]()
        for capture in by_age:
            places: list[Place] = [("assets", "assets", key) for key in capture.captured.media]
            places += [("presets", name) for name in capture.viewing.presented.presets]
            places += [("clips", name) for name, _ in capture.viewing.presented.clip_layers]
            latest |= {
                place: capture.values[place] for place in places if not self._is_barred(capture, place)
            }
        for place, value in latest.items():
            with suppress(InputError):
                values = values if values[place] in (value, ABSENT) else values.changed({place: value})
        for objection in self._objections:
            values = objection.taken_from(values)
        self._values = values

    def put_back(self, approval: Approval) -> None:
        capture = approval.capture
        needed = capture.needs(self._values)
        with suppress(InputError):  # The rest may make no sense without what was sent back.
            if allowed := [each for each in needed if not self._is_barred(capture, each.path)]:
                self._values = self._values.undone(allowed)
        self._held_with[capture] = self._values

    def confirm(self, approval: Approval) -> None:
        capture, values = approval.capture, self._values
        if (
            capture.name in self._set_aside
            or self._held_with[capture] is values
            or capture.holds_with(values)
        ):
            return
        needed = capture.needs(values)
        restored = values.undone(needed)
        later = [each.capture for each in self._approvals[self._approvals.index(approval) + 1 :]]
        rivals = (each for each in reversed(later) if each.needs(restored) != each.needs(values))
        self._set_aside[capture.name] = Overruled(next(rivals, later[-1]).name, needed)

    def take_if_harmless(self, wanted: Mapping[Place, object]) -> None:
        if changes := {place: value for place, value in wanted.items() if self._values[place] != value}:
            values = self._values.changed(changes)
            standing = (each.capture for each in self._approvals if each.capture.name not in self._set_aside)
            if all(capture.holds_with(values) for capture in standing):
                self._values = values

    def finish(self) -> Agreement:
        values = self._values
        agreement, left = Agreement(values, self._newest, self._set_aside), approvable(values.project)
        seeds = Counter[object]()
        for capture in (each.capture for each in reversed(self._approvals)):
            if capture.name in self._set_aside:
                own, viewing = capture.values, capture.viewing
                void = [*(each.path for each in capture.differences(values)), *self._barred.get(capture, ())]
            else:
                own, void = values if capture.differences(values) else capture.values, []
                viewing = capture.viewing if own is capture.values else capture.viewing_with(own)
            self._credit(agreement, capture.name, viewing, void)
            counting = [place for place in left if not any(overlap(place, each) for each in void)]
            seeds[question := (capture.subject, own, *void)] += 1
            if seeds[question] > 1:
                # Another seed may bring other particles into view, and shows no more of anything else.
                is_worth_trying = seeds[question] <= _SEEDS_TRIED
                counting = [place for place in counting if place[0] == "presets" and is_worth_trying]
            approved = set(shown(viewing, own, counting, self._cache))
            left = [place for place in left if place not in approved]
        sent_back = [(each, place) for each in self._objections for place in each.held_by(values)]
        for place in left:
            names = (each.capture.name for each, suspect in sent_back if overlap(place, suspect))
            agreement.unapproved[place] = next(names, "")
        return agreement

    @staticmethod
    def _credit(agreement: Agreement, name: str, viewing: Viewing, void: Sequence[Place]) -> None:
        def counts(*place: str) -> bool:
            return not any(overlap(place, each) for each in void)

        for key in viewing.presented.assets:
            if counts("assets", "assets", key):
                agreement.assets.setdefault(key, []).append(name)
        for preset in viewing.presented.presets:
            if counts("presets", preset) and counts(
                "assets", "assets", viewing.project.presets[preset].texture
            ):
                agreement.presets.setdefault(preset, []).append(name)

    def _is_barred(self, capture: KeptCapture, place: Place) -> bool:
        return any(overlap(place, each) for each in self._barred.get(capture, ()))
