"""What is asked before one version of a value or a file takes the place of another."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from studio.project.project import Project
from studio.project.safety.journal import SET_ASIDE
from studio.project.safety.merging import changed_files, merge
from studio.project.stored import Stored
from studio.project.template_defaults import filling_notice
from ui.dialogs import choose
from ui.workbench import Workbench

_MINE, _THEIRS, _REPLACE = "Keep My Edits", "Use the Files’ Values", "Replace"
_MOST_LISTED = 8


def listed(items: Sequence[str], between: str = "\n") -> str:
    more = len(items) - _MOST_LISTED
    return between.join([*items[:_MOST_LISTED], *([f"and {more} more"] if more > 0 else [])])


async def reconciled(window: QWidget, base: Project, mine: Project, theirs: Project) -> Project | None:
    """Both sides' changes. Where they clash the user chooses, or puts it off, which gives None."""
    project, clashes = merge(base, mine, theirs)
    if not clashes:
        return project
    question = "The project’s files have changed where you have unsaved edits."
    detail = f"{listed(clashes)}\n\nEither way, every change that is not listed here is kept."
    choice = await choose(window, question, detail, [_MINE, _THEIRS], "Decide Later")
    return merge(base, mine, theirs, choice == _MINE).project if choice in (_MINE, _THEIRS) else None


async def settle(window: QWidget, bench: Workbench, found: Stored) -> bool:
    """Take in what the folder holds now. False if that has been put off."""
    document = bench.document
    base, mine = document.stored, document.project
    project = await reconciled(window, base.project, mine, found.project)
    if project is None or document.stored is not base or document.project is not mine:
        return False
    mended = [file for file in base.broken if file not in found.broken and file in found.contents]
    lacking = [file for file in found.gaps if found.gaps[file] != base.gaps.get(file)]
    if files := list(dict.fromkeys([*mended, *lacking, *changed_files(base.project, found.project)])):
        document.follow(found, project)
        kept = " Your unsaved edits are kept." if document.modified else ""
        bench.notice.emit(f"Reloaded {listed(files, ', ')}.{kept} {filling_notice(found.gaps)}".rstrip())
    else:
        document.stored = found
    return True


async def may_replace(window: QWidget, files: Sequence[str]) -> bool:
    question = "Replace what could not be read with what this window shows?"
    detail = f"{listed(files)}\n\nThe old file stays in the folder, with {SET_ASIDE} added to its name."
    return await choose(window, question, detail, [_REPLACE], "Cancel") == _REPLACE
