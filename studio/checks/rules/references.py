"""Each state with behaviour of its own has a visual reference that is approved, current and moving."""

from collections.abc import Sequence

from studio.base.errors import InputError
from studio.blocks.block import blocks
from studio.checks.finding import Moment
from studio.checks.rule import FILES, FLOW, STAGE, Findings, fault, rule, told
from studio.checks.rules.writing import block_path
from studio.play.played_scenarios import showing_of
from studio.project.branches import active_phases
from studio.project.media import Media
from studio.project.project import Project
from studio.references.record import FOLDER, Version
from studio.references.store import load_references, require_intact
from studio.references.summary import ReferenceSummary, summaries

_SAMPLES = 5


@rule("reference-awaited", "states await an approved reference", STAGE, "references")
def awaited(project: Project, media: Media) -> Findings:
    return awaited_among(project, summaries(media.root, project))


def awaited_among(project: Project, references: Sequence[ReferenceSummary]) -> Findings:
    for block in blocks(project, references):
        # A stale approval with nothing to take its place is an error of its own.
        approved = [each for each in block.references if each.approved_version]
        if block.exemption or any(each.stale or not each.approved_stale for each in approved):
            continue
        if candidate := next((each for each in block.references if each.version), None):
            message = f"{candidate.id}, the reference of {block.phase}, awaits approval."
            yield fault((FOLDER, candidate.id), message, severity="note")
        else:
            shown = showing_of(project, block.phase)
            moment = shown and Moment(shown.scenario, shown.phase.start)
            message = f"{block.phase} awaits a reference: capture one, and have it approved."
            yield fault(block_path(block.phase, "reference"), message, severity="note", moment=moment)


@rule("reference-stale", "approved references are stale", STAGE, "references")
def stale(project: Project, media: Media) -> Findings:
    for each in summaries(media.root, project):
        if each.approved_stale and each.stale:
            message = f"{each.id} was approved, and {each.state} has changed since. Capture it again."
            yield fault((FOLDER, each.id), message)


@rule("reference-broken", "references cannot be read", (FILES,), "references")
def broken(_: Project, media: Media) -> Findings:
    listing = load_references(media.root)
    for error in listing.broken:
        yield fault((FOLDER,), f"A reference cannot be read: {told(error, media)}.")
    for reference in listing.references:
        try:
            if reference.approved:
                require_intact(media.root, reference.approved)
        except InputError as error:
            yield fault((FOLDER, reference.id), f"The approved capture is lost: {told(error, media)}.")


@rule("standard-state", "states borrow from one that has no treatment", FLOW, "references")
def standard_states(project: Project, _: Media) -> Findings:
    active = active_phases(project)
    for phase in active:
        chain, written = [phase], project.animations.of(phase)
        while (other := project.animations.of(chain[-1]).uses_standard) in active and other not in chain:
            chain.append(other)
        if other and not written.out_of_scope:
            why = "in a circle" if other in chain else "which is not a state of this game"
            message = f"{' uses '.join([*chain, other])}, {why}."
            yield fault(block_path(phase, "uses_standard"), message)


@rule("reference-still", "moving states have only a still reference", STAGE, "motion")
def stills(project: Project, media: Media) -> Findings:
    references = load_references(media.root, timing=project.timing).references
    for block in blocks(project):
        own = [each for each in references if each.state == block.phase and each.versions]
        versions = [each.approved for each in own if each.approved] or [each.version() for each in own]
        if (
            own
            and not block.exemption
            and not any(map(_moves, versions))
            and _has_motion(project, block.phase)
        ):
            message = (
                f"{block.phase} moves, and its reference {own[0].id} does not. Give it a video or a GIF."
            )
            yield fault((FOLDER, own[0].id), message)


def _moves(version: Version) -> bool:
    return version.type != "storyboard" and (version.captured is None or version.captured.frames > 1)


def _has_motion(project: Project, phase: str) -> bool:
    """Assumed, where no scenario shows the phase."""
    if (shown := showing_of(project, phase)) is None:
        return True
    start, length = shown.phase.start, shown.phase.end - shown.phase.start
    first, *others = (
        shown.timeline.game_nodes(start + length * part // _SAMPLES) for part in range(_SAMPLES)
    )
    return any(frame != first for frame in others)
