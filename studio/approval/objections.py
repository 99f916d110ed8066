"""Which values were sent back, and which approved captures show them all the same."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from functools import cached_property
from typing import NamedTuple

from studio.approval.kept_capture import UNKEPT, KeptCapture
from studio.approval.shown_values import approvable, shown
from studio.base.errors import InputError
from studio.project.edits import ABSENT
from studio.references.history import Decision
from studio.references.project_values import ROW_ORDER, Difference, Place, Values


class Approval(NamedTuple):
    decision: Decision
    capture: KeptCapture
    captured_at: datetime


class Objection:
    """`approved` is the capture of the same reference that is approved, if there is one."""

    def __init__(
        self,
        decision: Decision,
        capture: KeptCapture,
        approved: KeptCapture | None,
        approvals: Sequence[Approval],
    ) -> None:
        self.decision, self.capture = decision, capture
        self._approved, self._approvals = approved, approvals

    @cached_property
    def suspects(self) -> list[Place]:
        """What it shows and the approved version does not, less what is approved in other phases."""
        own = self.capture
        if self._approved:
            found = [each for each in own.needs(self._approved.values) if each.path[-1] != ROW_ORDER]
            changed = [each for each in found if not _is_unkept(each)] or found
            places = [each.path for each in changed]
        else:
            places = shown(own.viewing, own.values, approvable(own.values.project))
        left = places
        for other in (each.capture for each in self._approvals):
            if left and not self._shares_a_phase(other):
                cleared = self._shown_in(other, left)
                left = [place for place in left if place not in cleared]
        return left or places

    def bars(self, approval: Approval) -> list[Place]:
        """The values of an approved capture that cannot count as approved."""
        decision, other = approval.decision, approval.capture
        if other is self._approved or not self._is_near(other):
            return []
        barred = self._shown_in(other, self.suspects)
        # With no approved version to tell what was wrong, an earlier approval of a part of it stands.
        is_earlier = decision.at < self.decision.at
        return [] if not self._approved and is_earlier and len(barred) < len(self.suspects) else barred

    def taken_from(self, values: Values) -> Values:
        """With the approved version's values in place of those that were sent back."""
        if self._approved and self.capture.differences(self._approved.values):
            with suppress(InputError):
                return values.changed({place: self._approved.values[place] for place in self.held_by(values)})
        return values

    def held_by(self, values: Values) -> list[Place]:
        differing = [each.path for each in self.capture.differences(values)]
        return [place for place in self.suspects if not any(overlap(place, each) for each in differing)]

    def _is_near(self, other: KeptCapture) -> bool:
        if self._approved:
            return True
        own, others = (each.captured.recipe.replay.take.orientation for each in (self.capture, other))
        return own == others and self._shares_a_phase(other)

    def _shares_a_phase(self, other: KeptCapture) -> bool:
        own, others = ({phase.name for phase in each.viewing.phases} for each in (self.capture, other))
        return not own.isdisjoint(others)

    def _shown_in(self, other: KeptCapture, places: Sequence[Place]) -> list[Place]:
        """Those that `other` shows with the very values that were sent back."""
        differing = [each.path for each in self.capture.differences(other.values)]
        same = [place for place in places if not any(overlap(place, each) for each in differing)]
        if not (same and self._approved):
            return shown(other.viewing, other.values, same)
        needed = {each.path for each in other.needs(self._approved.values)}
        return [place for place in same if place in needed]


def overlap(one: Place, other: Place) -> bool:
    """Whether the one is the other, or a part of it, or holds it."""
    return one[: len(other)] == other[: len(one)]


def _is_unkept(difference: Difference) -> bool:
    """The approved version did not use the asset, so nobody knows whether it has changed."""
    return (
        difference.path[0] == "assets" and difference.new is not ABSENT and difference.new["file"] == UNKEPT
    )
