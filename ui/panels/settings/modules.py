"""The page for the project's modules, in the order in which they run."""

import asyncio
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFormLayout, QToolButton

from studio.base.errors import InputError
from studio.project.changes.event_module import module_of_events
from studio.project.changes.modules import drop_module, kept_in_its_place, move_module, take_module, why_not
from studio.project.flow.files import Module
from studio.project.module_library import (
    MODULE_FILE,
    LibraryModule,
    modules_in,
    personal_folder,
    read_module,
    shipped_folder,
)
from studio.project.module_saving import holds_a_module, save_module
from ui.dialogs import answer, ask_text, choose, file_to_open, path_to_save
from ui.panels.settings.events_dialog import EventsDialog
from ui.panels.settings.page import Page, drop_down, plain_label, plain_tip
from ui.widgets.forms import hint
from ui.widgets.menus import LiveMenu
from ui.widgets.pieces import button, row, text, tool_button


class ModulesPage(Page):
    title = "Modules"

    def rows(self) -> object:
        modules = [
            (
                name,
                each.title,
                each.about,
                {key: (one.title, one.choices) for key, one in each.switches.items()},
            )
            for name, each in self.project.outline.modules.items()
        ]
        return modules, bool(self.project.flow.events)

    def build(self, form: QFormLayout) -> None:
        modules = self.project.outline.modules
        make = button(self.panel.bench.tasks, "Make from events…", self._make)
        make.setEnabled(bool(self.project.flow.events))
        make.setToolTip(
            "Turn routines that you have given to events into a module, which other projects can take in"
        )
        form.addRow(row(drop_down("Add a module", self._offer), make, None))
        empty = "A module is a feature, such as free spins, that comes with its own phases, clips and sounds."
        form.addRow(hint("Where several act at one moment, they run from the top." if modules else empty))
        for position, (name, module) in enumerate(modules.items()):
            self._add_module(form, name, module, position)

    def _add_module(self, form: QFormLayout, name: str, module: Module, position: int) -> None:
        title, path = module.title or name, ("modules", name, "on")
        box = self.editors[path] = self.box(title, path)
        box.setText(plain_label(title).text().replace("&", "&&"))
        box.setStyleSheet("font-weight: bold")
        box.setToolTip("While it is off, the project keeps it and rounds play without it")
        moves = []
        for way, goal in (("up", position - 1), ("down", position + 1)):
            move = partial(self.change, f"Move {title}", partial(move_module, name=name, position=goal))
            moves.append(tool_button(f"Move {title} {way}", move, f"mdi6.arrow-{way}", tip=f"Move {way}"))
            moves[-1].setEnabled(0 <= goal < len(self.project.flow.modules))
        more = QToolButton(text="More", objectName="drop_down", accessibleName=f"More for {title}")
        more.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        more.setMenu(LiveMenu(more, partial(self._more, name=name, title=title)))
        form.addRow(line := row(box, None, *moves, more))
        line.setContentsMargins(0, 8, 0, 0)
        if module.about:
            form.addRow(text(module.about, "hint"))
        self.add_switches(form, module, ("modules", name))

    def _more(self, menu: LiveMenu, name: str, title: str) -> None:
        if first := next(self.project.modules[name].every_routine(), None):
            menu.entry(
                "Edit Its Steps", partial(self.panel.bench.flow_editing.open, ("modules", name, *first[0]))
            )
        start = self.panel.bench.tasks.start
        menu.entry("Change Title…", lambda: start(self._reword(name, "title")))
        menu.entry("Change Description…", lambda: start(self._reword(name, "about")))
        menu.addSeparator()
        menu.entry("Save to My Library", lambda: start(self._save(name, personal_folder() / name)))
        menu.entry("Save to a Folder…", lambda: start(self._save_as(name)))
        menu.addSeparator()
        menu.entry("Drop", partial(self._drop, name, title))

    def _offer(self, menu: LiveMenu) -> None:
        for folder in (shipped_folder(), personal_folder()):
            for name, entry in modules_in(folder).items():
                if isinstance(entry, InputError):
                    menu.entry(f"{name} (cannot be read)", partial(self.document.refused.emit, str(entry)))
                else:
                    cause = why_not(self.project, entry)
                    action = menu.entry(entry.title, partial(self._take, entry), usable=not cause)
                    action.setToolTip(plain_tip(cause or entry.module.about))
            menu.addSeparator()
        menu.entry("From a File…", lambda: self.panel.bench.tasks.start(self._take_from_file()))

    def _take(self, entry: LibraryModule) -> None:
        before = self.project
        if self.change(f"Add {entry.title}", partial(take_module, root=self.document.root, entry=entry)):
            kept = ", ".join(kept_in_its_place(before, entry))
            note = f" It plays the project's own clips of the same name: {kept}." if kept else ""
            self.panel.bench.notice.emit(f"{entry.title} is added.{note}")

    async def _take_from_file(self) -> None:
        if path := await file_to_open(self.panel, "Add a module", f"Modules ({MODULE_FILE})"):
            self._take(await asyncio.to_thread(read_module, path))

    def _drop(self, name: str, title: str) -> None:
        if self.change(f"Drop {title}", partial(drop_module, name=name)):
            self.panel.bench.notice.emit(
                f"{title} is dropped, with all that only it used. Undo brings it back."
            )

    async def _reword(self, name: str, field: str) -> None:
        label = "Title" if field == "title" else "Description"
        if words := await ask_text(self.panel, "Module", label, getattr(self.project.modules[name], field)):
            self.edit(f"Module's {label.lower()}", ("modules", name, field), words)

    async def _save_as(self, name: str) -> None:
        suggestion = Path.home() / name
        if folder := await path_to_save(self.panel, "Save the module as a folder", suggestion):
            await self._save(name, folder.parent if folder.name == MODULE_FILE else folder)

    async def _save(self, name: str, folder: Path) -> None:
        question = f"Replace the module that is saved as {folder.name}?"
        if (
            holds_a_module(folder)
            and await choose(self.panel, question, str(folder), ["Replace"], "Cancel") != "Replace"
        ):
            return
        await asyncio.to_thread(save_module, self.project, self.document.root, name, folder)
        self.panel.bench.notice.emit(f"The module is saved in {folder}")

    async def _make(self) -> None:
        dialog = EventsDialog(self.panel, [*self.project.flow.events])
        if await answer(dialog):
            title, events = dialog.title.text().strip(), dialog.chosen()
            self.change("Make a module", lambda project: module_of_events(project, title, events))
