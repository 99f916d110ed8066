"""Offers back the edits that a window left unsaved."""

from PySide6.QtWidgets import QWidget

from studio.project.safety.drafts import Draft, Unsaved, left_behind
from studio.project.safety.merging import changed_files, merge
from studio.project.storage import open_stored
from ui.dialogs import choose
from ui.review.words import when
from ui.safety.autosave import Autosave
from ui.safety.questions import listed, reconciled
from ui.window.project_files import may_leave
from ui.workbench import Workbench

_RECOVER, _DISCARD = "Recover", "Discard"


async def offer_drafts(window: QWidget, bench: Workbench, autosave: Autosave, of_any_project: bool) -> None:
    """Until one is recovered or put off."""
    document = bench.document
    for draft, unsaved in left_behind():
        try:
            is_open = unsaved.folder == document.root.resolve()
            if not (is_open or (of_any_project and (unsaved.folder or draft.sample).is_dir())):
                continue
            if is_open and _holds_nothing_new(bench, unsaved):
                draft.discard()
                continue
            question = f"Winstage closed with unsaved edits to “{unsaved.name}”. Recover them?"
            detail = f"{unsaved.folder or 'A sample'}, {when(unsaved.at)}"
            detail += f"\n\n{listed(list(unsaved.edits))}"
            choice = await choose(window, question, detail, [_RECOVER, _DISCARD], "Later")
            if choice == _DISCARD:
                draft.discard()
                continue
            recovered = choice == _RECOVER and await _recover(window, bench, draft, unsaved, is_open)
            if recovered and autosave.keep_now() and draft is not document.draft:
                draft.discard()
            return
        finally:
            if draft is not document.draft:
                draft.release()


def _holds_nothing_new(bench: Workbench, unsaved: Unsaved) -> bool:
    """As when the window was killed just after saving."""
    saved = bench.document.saved_project
    return not changed_files(saved, merge(*unsaved.projects(), saved, mine_wins=True).project)


async def _recover(window: QWidget, bench: Workbench, draft: Draft, unsaved: Unsaved, is_open: bool) -> bool:
    document, root = bench.document, unsaved.folder or draft.sample
    saved, edited = unsaved.projects()
    if not is_open:
        if not await may_leave(window, bench):
            return False
        document.open(root, open_stored(root), None if unsaved.folder else draft)
    if (project := await reconciled(window, saved, edited, document.project)) is None:
        return False
    document.put("Recover unsaved edits", project)
    bench.notice.emit("Recovered the edits. They are still unsaved.")
    return True
