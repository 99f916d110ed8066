"""Saving, replacing, renaming and deleting the project's scenarios. Each is one undo step."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from studio.base.errors import InputError
from studio.project.changes.scenarios import delete_scenario, keep_scenario, rename_scenario
from studio.project.edits import Changes, edited
from studio.project.scenario import Scenario
from ui.dialogs import ask_text, choose
from ui.workbench import Workbench

_REPLACE = "Replace"
_REPLACED = "References of it will then show the new round, so they go stale until captured again."


async def save_scenario(parent: QWidget, bench: Workbench, scenario: Scenario, what: str, name: str) -> str:
    """Asks for a name for `what`, starting from `name`. Gives it, or nothing if the user gave up."""
    document = bench.document

    def changes(name: str) -> Changes:
        return keep_scenario(document.project, name, scenario)

    while name := await _usable_name(
        parent, bench, "Save as a scenario", f"A name for {what}:", name, changes
    ):
        if name not in document.project.scenarios:
            document.edit(f"Save scenario {name}", changes(name))
            bench.notice.emit(f"{name} is now in the Scenario list.")
            break
        question = f"There is a scenario {name} already. Replace it?"
        if await choose(parent, question, _REPLACED, [_REPLACE], "Choose Another Name") == _REPLACE:
            _replace(bench, name, scenario)
            break
    return name


async def replace_scenario(parent: QWidget, bench: Workbench, scenario: Scenario, what: str) -> None:
    names = list(bench.document.project.scenarios)
    if name := await ask_text(parent, "Replace a scenario", f"The one to replace with {what}:", "", names):
        _replace(bench, name, scenario)


async def rename_playing(parent: QWidget, bench: Workbench) -> None:
    document, old = bench.document, bench.programme.own_scenario

    def changes(name: str) -> Changes:
        if old is None or old not in document.project.scenarios:
            raise InputError("it is no longer in the project")
        return rename_scenario(document.project, old, name)

    if old and (name := await _usable_name(parent, bench, "Rename", f"A new name for {old}:", old, changes)):
        document.edit(f"Rename scenario {old}", changes(name))


def delete_playing(bench: Workbench) -> None:
    if (name := bench.programme.own_scenario) and bench.document.edit(
        f"Delete scenario {name}", delete_scenario(name)
    ):
        bench.notice.emit(f"Deleted {name}; Undo brings it back. Its references keep their own copy.")


def _replace(bench: Workbench, name: str, scenario: Scenario) -> None:
    if bench.document.edit(f"Replace scenario {name}", keep_scenario(bench.document.project, name, scenario)):
        bench.notice.emit(f"Replaced {name}. {_REPLACED}")


async def _usable_name(
    parent: QWidget, bench: Workbench, title: str, question: str, name: str, changes: Callable[[str], Changes]
) -> str:
    prompt = question
    while name := "-".join((await ask_text(parent, title, prompt, name)).split()):
        try:
            edited(bench.document.project, changes(name))
            break
        except InputError as error:
            prompt = f"Not saved: {error}.\n{question}"
    return name
