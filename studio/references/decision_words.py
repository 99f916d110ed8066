"""Decisions and disputes in words, for the command line and the window alike."""

from studio.references.history import MAX_PROSE, Decision
from studio.references.record import Reference

_BRIEF = 160


def decision_in_words(decision: Decision, longest: int = MAX_PROSE) -> str:
    comment = " ".join(decision.comment.split())
    comment = comment if len(comment) <= longest else f"{comment[:longest]}…"
    did = "approved" if decision.verdict == "approved" else "requested changes to"
    return f"{decision.by} {did} v{decision.version}" + (f": “{comment}”" if comment else "")


def disputes_in_words(reference: Reference) -> list[str]:
    return [
        f"v{number} is disputed: {'; '.join(decision_in_words(each, _BRIEF) for each in dispute)}. "
        "They did not know of each other, so it is not approved until someone decides again."
        for number, dispute in reference.disputes.items()
    ]


def fate_of(reference: Reference, decision: Decision) -> str:
    """What has become of a decision. Empty for one that simply stands."""
    standing, approval = reference.standing, reference.approval
    if decision.id in reference.withdrawn:
        return "withdrawn"
    if overruling := standing.overruled_by(decision):
        return f"overruled by {overruling.by}"
    if any(decision in dispute for dispute in reference.disputes.values()):
        return "disputed"
    if decision.verdict != "approved" or reference.version(decision.version) in reference.evidence:
        return ""
    if approval is None or approval.version == decision.version:
        return ""
    if standing.has_seen(approval, decision):
        return f"replaced by {approval.by}'s approval of v{approval.version}"
    return f"concurrent with {approval.by}'s approval of v{approval.version}, which stands"
