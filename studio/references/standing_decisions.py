"""Which decisions stand. A decision overrules only those that its maker had seen, whatever the clocks say."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from graphlib import CycleError, TopologicalSorter

from studio.references.history import Decision, Verdict


class Standing:
    def __init__(
        self, decisions: Sequence[Decision], pictures: Mapping[int, str], withdrawn: Collection[str] = ()
    ) -> None:
        """Versions that look alike have equal `pictures`."""
        self._decisions, self._pictures = decisions, pictures
        self._withdrawn = withdrawn
        self._bit = {each.id: 1 << place for place, each in enumerate(decisions)}
        self._seen: dict[str, int] = {}
        """Sets of decisions as bits, so that a long history stays cheap."""
        overruled: dict[int, int] = defaultdict(int)
        for decision in _each_after_those_it_saw(decisions):
            seen = 0
            for other in self._seen.keys() & decision.seen:
                seen |= self._bit[other] | self._seen[other]
            self._seen[decision.id] = seen
            overruled[decision.version] |= self._bit[decision.id] if decision.id in withdrawn else seen
        self._last_words = [each for each in decisions if not self._bit[each.id] & overruled[each.version]]

    def has_seen(self, decision: Decision, other: Decision) -> bool:
        return bool(self._seen[decision.id] & self._bit[other.id])

    @property
    def latest_ids(self) -> tuple[str, ...]:
        """The `seen` of someone who knows every decision."""
        named = {other for each in self._decisions for other in each.seen}
        return tuple(each.id for each in self._decisions if each.id not in named)

    @property
    def objections(self) -> list[Decision]:
        """The requests for changes that nobody has overruled on their own version."""
        return [each for each in self._last_words if each.verdict == "changes-requested"]

    def verdict(self, number: int) -> Verdict | None:
        if self._objections_to(number):
            return "changes-requested"
        return "approved" if self._approvals_of(number) else None

    def dispute(self, number: int) -> list[Decision]:
        """Approvals and objections whose makers did not know of each other. Empty unless there are both."""
        approvals, objections = self._approvals_of(number), self._objections_to(number)
        return [*objections, *approvals] if approvals and objections else []

    def against(self, number: int) -> list[Decision]:
        """The objections that approving this version would overrule: to it, or to one that looks the same."""
        own = self._approvals_of(number)
        return [
            each
            for each in self.objections
            if self._pictures[each.version] == self._pictures[number]
            and not any(self.has_seen(approval, each) for approval in own)
        ]

    def overruled_by(self, decision: Decision) -> Decision | None:
        """The first contrary decision on its version by someone who had seen it."""
        if decision in self._last_words:
            return None
        later = (each for each in self._decisions if each.version == decision.version)
        contrary = (
            each for each in later if each.verdict != decision.verdict and each.id not in self._withdrawn
        )
        return next((each for each in contrary if self.has_seen(each, decision)), None)

    def approval(self, numbers: Iterable[int]) -> Decision | None:
        """Of several, the one whose maker knew most, and then the latest."""
        approved = (number for number in numbers if self.verdict(number) == "approved")
        rivals = [each for number in approved for each in self._approvals_of(number)]
        rivals = [each for each in rivals if not any(self.has_seen(other, each) for other in rivals)]
        informed = [each for each in rivals if not any(_had_more_choice(other, each) for other in rivals)]
        return max(informed or rivals, key=lambda each: (each.at, each.id), default=None)

    def _approvals_of(self, number: int) -> list[Decision]:
        return [each for each in self._last_words if (each.version, each.verdict) == (number, "approved")]

    def _objections_to(self, number: int) -> list[Decision]:
        """Two clones may each capture the same picture, and the one approve what the other sends back."""
        approvals = self._approvals_of(number)

        def is_missed(objection: Decision) -> bool:
            met = (self.has_seen(each, objection) or self.has_seen(objection, each) for each in approvals)
            return self._pictures[objection.version] == self._pictures[number] and not any(met)

        return [each for each in self.objections if each.version == number or (approvals and is_missed(each))]


def _each_after_those_it_saw(decisions: Sequence[Decision]) -> Sequence[Decision]:
    """A merge sorts by time, and clocks can be wrong."""
    by_id = {each.id: each for each in decisions}
    with suppress(CycleError):  # Only an edit by hand makes one.
        order = TopologicalSorter({each.id: each.seen for each in decisions}).static_order()
        return [by_id[name] for name in order if name in by_id]
    return decisions


def _had_more_choice(decision: Decision, other: Decision) -> bool:
    return other.version in decision.offered and decision.version not in other.offered
