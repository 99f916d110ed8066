"""The Add menu: an effect goes on a phase with the rows that end it, and plays at once."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from studio.base.errors import InputError
from studio.presets.applying import Choice, add_as_emitter
from studio.project.changes.effects import add_picture, add_sound, add_tween
from studio.project.edits import Changes
from studio.project.intake.asset_changes import playing_order
from studio.project.library import library
from ui.panels.timing.menus import offer
from ui.panels.timing.table import ICONS
from ui.stage.show_effect import placed_for, play_row
from ui.style.theme import icon
from ui.workbench import Workbench


class AddMenu(QMenu):
    def __init__(self, bench: Workbench, parent: QWidget) -> None:
        super().__init__("Add", parent)
        self._bench, self._document = bench, bench.document
        self._phase = ""
        self.aboutToShow.connect(self._fill)

    def _fill(self) -> None:
        project, transport = self._document.project, self._bench.transport
        self._phase = self._bench.selection.phase or transport.game_phase
        for old in self.findChildren(QMenu):
            old.deleteLater()
        self.clear()
        self.addAction(f"Add to {self._phase}").setEnabled(False)
        emitters = self._submenu("Emitter", "emitter")
        for name in sorted(project.presets, key=str.casefold):
            offer(emitters, name, partial(self._add_emitter, name))
        emitters.addSeparator()
        for entry in library().values():
            offer(emitters, entry.title, partial(self._add_emitter, entry))
        for title, loop in (("Sound", False), ("Looping sound", True)):
            sounds = self._submenu(title, "sound")
            for key in sorted(project.asset_keys("sound"), key=str.casefold):
                offer(sounds, key, partial(self._add_sound, key, loop))
        images, animations = self._submenu("Image", "image"), self._submenu("Sprite animation", "image")
        for key in sorted(project.asset_keys("picture"), key=str.casefold):
            offer(images, key, partial(self._add_picture, key, animated=False))
            if len(self._document.media.sheet(key).frames) > 1:
                offer(animations, key, partial(self._add_picture, key, animated=True))
        animations.setEnabled(not animations.isEmpty())
        tweens, selected = self._submenu("Tween", "tween"), self._bench.selection.layer
        for layer in sorted(project.layout.layers, key=lambda name: (name != selected, name.casefold())):
            offer(tweens, layer, partial(self._add_tween, layer))

    def _submenu(self, title: str, subject: str) -> QMenu:
        return self.addMenu(icon(ICONS[subject]), title)

    def _add_emitter(self, choice: Choice) -> None:
        document, orientation = self._document, self._bench.programme.orientation
        self._add_layer(
            lambda: add_as_emitter(document.project, document.media, choice, self._phase, orientation)
        )

    def _add_sound(self, key: str, loop: bool) -> None:
        self._add(key, add_sound(self._document.project, key, self._phase, loop))

    def _add_picture(self, key: str, animated: bool) -> None:
        sheet = self._document.media.sheet(key)
        size, frames = (sheet.first.width, sheet.first.height), playing_order(sheet) if animated else []
        self._add_layer(lambda: add_picture(self._document.project, key, self._phase, size, frames))

    def _add_tween(self, layer: str) -> None:
        self._add(f"a tween of {layer}", add_tween(self._document.project, layer, self._phase))

    def _add_layer(self, make: Callable[[], tuple[str, Changes]]) -> None:
        project = self._document.project
        try:
            layer, changes = make()
            changes = placed_for(project, self._phase, layer, changes)
        except InputError as error:
            self._document.refused.emit(str(error))
        else:
            self._add(layer, changes)

    def _add(self, title: str, changes: Changes) -> None:
        first = len(self._document.project.timing.cues)
        if self._document.edit(f"Add {title}", changes):
            row = self._document.project.timing.cues[first].id
            self._bench.selection.select(cue=row)
            remark = "" if play_row(self._bench, row) else " It does not play in this round."
            self._bench.notice.emit(f"Added {title} to {self._phase}.{remark}")
