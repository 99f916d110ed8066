"""What the Presets dock does to the project. Each action is one undo step."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from studio.base.errors import InputError
from studio.particles.preset import Preset
from studio.presets import preset_edits
from studio.presets.emitter_placement import caveat
from studio.presets.emitter_presets import Choice, add_as_emitter, apply
from studio.project.edits import ABSENT
from studio.project.names import as_name
from studio.project.preset_library import library
from studio.project.project import Project
from ui.dialogs import ask_text
from ui.stage.chosen_emitter import chosen_emitter
from ui.stage.show_effect import placed_for, play_emitter
from ui.widgets.menus import Offers
from ui.workbench import Workbench


def title_of(choice: Choice) -> str:
    return choice if isinstance(choice, str) else choice.title


def preset_offers(project: Project, take: Callable[[Choice], object]) -> tuple[Offers, Offers]:
    """For a menu: the project's own, and the library's."""
    own = {name: partial(take, name) for name in sorted(project.presets, key=str.casefold)}
    return own, {entry.title: partial(take, entry) for entry in library().values()}


class PresetActions:
    """Methods raise `InputError` with the reason when they cannot be done."""

    def __init__(self, bench: Workbench) -> None:
        self._bench, self._document = bench, bench.document
        self._tried: dict[str, Preset] = {}
        bench.document.opened.connect(self._tried.clear)

    @property
    def emitter(self) -> str | None:
        return chosen_emitter(self._bench)

    def apply(self, choice: Choice) -> None:
        project, layer = self._document.project, self.emitter
        if layer is None:
            raise InputError("there is no emitter to apply it to: use New emitter")
        before = project.emitters()[layer]
        changes = dict(apply(project, self._document.media, layer, choice, self._bench.programme.orientation))
        name = changes["layout", "layers", layer, "preset"]
        kept = ""
        if name != before and self._was_only_tried(before, layer):
            changes["presets", before] = ABSENT
        elif name != before:
            kept = f"{before} is still in the project."
        if self._document.edit(f"Apply {title_of(choice)}", changes):
            if name not in project.presets:
                self._tried[name] = self._document.project.presets[name]
            self._show(layer, choice, kept)

    def add_emitter(self, choice: Choice, phase: str) -> None:
        document, orientation = self._document, self._bench.programme.orientation
        layer, changes = add_as_emitter(document.project, document.media, choice, phase, orientation)
        if document.edit(f"Add {title_of(choice)}", placed_for(document.project, phase, layer, changes)):
            self._show(layer, choice)

    def duplicate(self, name: str) -> str:
        copy, changes = preset_edits.duplicate(self._document.project, name)
        return copy if self._document.edit(f"Duplicate {name}", changes) else name

    async def rename(self, parent: QWidget, name: str) -> str:
        typed = await ask_text(parent, "Rename preset", "Name (letters, digits, _ and -)", name)
        if not (new_name := as_name(typed)):
            return name
        changes = preset_edits.rename(self._document.project, name, new_name)
        return new_name if self._document.edit(f"Rename {name}", changes) else name

    def delete(self, name: str) -> None:
        if self._document.edit(f"Delete {name}", preset_edits.delete(self._document.project, name)):
            self._bench.notice.emit(f"Deleted {name}. Undo brings it back.")

    def _was_only_tried(self, name: str, layer: str) -> bool:
        """Trying one library preset after another should not leave a copy of each behind."""
        project = self._document.project
        untouched = self._tried.get(name) == project.presets[name]
        saved = name in self._document.saved_project.presets
        return untouched and not saved and preset_edits.every_player(project, name) == [layer]

    def _show(self, layer: str, choice: Choice, remark: str = "") -> None:
        bench, project = self._bench, self._document.project
        bench.selection.select_layer(layer)
        if not play_emitter(bench, layer):
            remark = "It does not start in this round: choose a scenario in which it does."
        elif layer in project.layout.unseen():
            remark = "It is hidden in Layers."
        elif not isinstance(choice, str):
            remark = caveat(choice.preset.place, bench.programme.orientation) or remark
        bench.notice.emit(f"{layer} now plays {title_of(choice)}. {remark}".strip())
