"""Notes, decisions and Restore. Each is about the version on screen, whatever has been captured since."""

import asyncio
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from studio.base.plurals import counted
from studio.project.edits import Changes
from studio.project.project import Project
from studio.references import review
from studio.references.history import Note, Verdict
from studio.references.record import Reference, Version
from ui.dialogs import Button, answer, ask
from ui.review.decision_dialog import DecisionDialog
from ui.review.new_versions import has_a_home, recapture
from ui.review.reviewer import ask_name, remember_name, remembered_name
from ui.review.words import version_name
from ui.review_state.desk import Unfinished
from ui.workbench import Workbench

_DISPUTED = "disputed, by a decision that came meanwhile"


async def record(parent: QWidget, bench: Workbench, write: Callable[..., Reference], *given: object) -> bool:
    """Call `write(root, *given)` off the GUI thread, since another process may hold the lock."""
    if not await has_a_home(parent, bench):
        return False
    await asyncio.to_thread(write, bench.document.root, *given)
    await bench.review.watch.read_records()
    return True


async def write_note(parent: QWidget, bench: Workbench) -> bool:
    desk = bench.review
    desk.player.pause()
    if not ((note := desk.in_hand()) and await _add(parent, bench, note)):
        return False
    desk.view.take_pen("")
    desk.player.set_loop(None, None)
    return True


async def may_lose_notes(parent: QWidget, bench: Workbench) -> bool:
    """Whether to go on, once the user has had a say about the notes that they have begun."""
    bench.review.player.pause()
    notes = bench.review.unfinished
    question = f"Save {counted(len(notes), 'half-written note')} before closing?"
    listed = "\n".join(note.summary for note in notes)
    choice = await ask(parent, question, Button.Save | Button.Discard | Button.Cancel, listed)
    for note in notes if choice == Button.Save else ():
        if not await _add(parent, bench, note):
            return False
    return choice in (Button.Save, Button.Discard)


async def _add(parent: QWidget, bench: Workbench, note: Unfinished) -> bool:
    if not (name := remembered_name() or await ask_name(parent)):
        return False
    await bench.review.watch.read_records()
    # A merge may have renumbered the capture since the note was begun.
    homes = (
        (reference.id, version.number)
        for reference in bench.review.watch.references.values()
        for version in reference.versions
        if version.identity == note.version.identity
    )
    ref_id, number = next(homes, (note.ref_id, note.version.number))
    given = ref_id, name, note.words.strip(), *note.frames, note.strokes, number
    if written := await record(parent, bench, review.add_note, *given):
        bench.review.drop(note)
    return written


async def resolve(parent: QWidget, bench: Workbench, ref_id: str, note: Note, resolved: bool) -> bool:
    name = remembered_name() or await ask_name(parent)
    return bool(name) and await record(parent, bench, review.resolve_note, ref_id, note.id, name, resolved)


async def decide(parent: QWidget, bench: Workbench, verdict: Verdict) -> None:
    desk = bench.review
    desk.player.pause()
    await desk.watch.read_records()
    reference, version = desk.reference, desk.version
    if not (reference and version):
        return
    cautions = []
    if version in reference.evidence:
        cautions.append("This is evidence. Deciding on it leaves the studio's captures as they are.")
    elif version != reference.proposals[-1] and not version.option:
        cautions.append(f"There is a newer version, v{reference.proposals[-1].number}.")
    if verdict == "approved" and desk.shown_is_stale and not version.option:
        cautions.append("The project has changed since this capture, so it will be approved and stale.")
    if desk.view.has_note:
        cautions.append("The note that you were writing is added too.")
    subject = f"{reference.id} {version_name(version)}"
    dialog = DecisionDialog(parent, verdict, subject, [(reference, version)], " ".join(cautions))
    if verdict == "approved" and version.option:
        dialog.offer_to_apply()
    if signed := await _signed(dialog):
        applying = dialog.apply.isChecked()
        if desk.view.has_note and not await write_note(parent, bench):
            return
        given = reference.id, *signed, version.number, reference
        if await record(parent, bench, partial(review.decide, verdict), *given):
            disputed = _is_disputed(bench, reference.id, version)
            bench.notice.emit(f"{subject}: {_DISPUTED if disputed else verdict.replace('-', ' ')}.")
            if applying and not disputed:
                await restore_values(bench, reference, version)


async def approve_together(
    parent: QWidget, bench: Workbench, references: Sequence[Reference], afresh: bool = False
) -> None:
    """With `afresh`, each is captured again first, and the new capture is what is approved."""
    listed = ", ".join(reference.id for reference in references)
    caution = "Each is captured again with today's values, and approved unseen.\n" if afresh else ""
    stale = [each.id for each in references if bench.review.watch.is_stale(each, each.current)]
    if stale and not afresh:
        caution = f"The project has changed, so these will be approved and stale: {', '.join(stale)}.\n"
    subject = counted(len(references), "reference")
    chosen = [(each, each.version()) for each in references]
    if signed := await _signed(DecisionDialog(parent, "approved", subject, chosen, caution + listed)):
        if afresh:
            # The captures are new, but the decisions that were seen are those of the dialog.
            shown = {each.id: each for each in references}
            chosen = [
                (shown[made.id].model_copy(update={"versions": made.versions}), made.versions[-1])
                for made in await recapture(parent, bench, references)
            ]
        for reference, version in chosen:
            given = reference.id, *signed, version.number, reference
            if not await record(parent, bench, review.approve, *given):
                return
        disputed = [each.id for each, version in chosen if _is_disputed(bench, each.id, version)]
        others = f" {', '.join(disputed)}: {_DISPUTED}." if disputed else ""
        bench.notice.emit(f"Approved {counted(len(chosen) - len(disputed), 'reference')}.{others}")


def _is_disputed(bench: Workbench, ref_id: str, version: Version) -> bool:
    reference = bench.review.watch.references.get(ref_id)
    return reference is not None and version.number in reference.disputes


async def restore_values(bench: Workbench, reference: Reference, version: Version) -> None:
    document, media = bench.document, bench.document.media
    while media is document.media:
        project = document.project
        edit = await asyncio.to_thread(_restoring, document.root, project, version)
        if project is document.project:
            subject = f"{reference.id} {version_name(version)}"
            if edit and document.edit(f"Restore {subject}", edit):
                bench.notice.emit(f"The project has the values of {subject}. Undo takes them back.")
            return


def _restoring(root: Path, project: Project, version: Version) -> Changes:
    from studio.references.restore import restore
    from studio.references.staleness import Judge

    return restore(Judge(root, project), version)


async def _signed(dialog: DecisionDialog) -> tuple[str, str] | None:
    if not await answer(dialog):
        return None
    remember_name(name := dialog.name.text().strip())
    return name, dialog.comment.toPlainText().strip()
