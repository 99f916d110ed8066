"""The project's presets and the library's, to apply and manage."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QHideEvent
from PySide6.QtWidgets import QLabel, QMenu

from studio.base.errors import InputError
from studio.presets.art import library_sheet
from studio.presets.emitter_presets import Choice
from studio.presets.preset_edits import every_player
from studio.project.preset_library import library
from ui.panels.presets.actions import PresetActions
from ui.panels.presets.gallery import KEYS, Gallery, Tile
from ui.panels.presets.thumbnails import Subject, Thumbnails
from ui.style.theme import icon
from ui.widgets.bars import add_action, add_stretch, new_bar
from ui.widgets.panel import Panel
from ui.workbench import Workbench

_LIBRARY = "library/"
"""Starts the key of a library tile. No preset's name has a slash."""
_ABOUT_LINES = 3


class PresetsPanel(Panel):
    keys = KEYS

    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self._does = PresetActions(bench)
        self.thumbnails = Thumbnails(bench, self)
        self.gallery = Gallery(self.thumbnails)
        self.gallery.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.about = QLabel(objectName="hint", wordWrap=True, textFormat=Qt.TextFormat.PlainText)
        self.about.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.about.setContentsMargins(8, 2, 6, 2)
        self.about.setFixedHeight(_ABOUT_LINES * self.fontMetrics().lineSpacing() + 8)
        self._bar = new_bar("Preset actions")
        for widget in (self.gallery, self._bar, self.about):
            self.column.addWidget(widget)

        self._apply = self._action("Apply", "mdi6.check", self._apply_chosen, titled=True)
        self._add = self._action("New emitter", "mdi6.plus", self._offer_phases)
        self._add.setToolTip("Add it as a new emitter")
        self._phases = QMenu(self)
        add_stretch(self._bar)
        self._own_actions = (
            self._action("Duplicate preset", "mdi6.content-copy", self._duplicate),
            self._action("Rename preset", "mdi6.pencil-outline", lambda: bench.tasks.start(self._rename())),
            self._action("Delete preset", "mdi6.trash-can-outline", self._delete),
        )
        self.gallery.currentItemChanged.connect(self._describe)
        self.gallery.itemDoubleClicked.connect(self._apply.trigger)
        self.gallery.apply_pressed.connect(self._apply.trigger)
        bench.selection.changed.connect(self.refresh_if_seen)
        self._media_revision = -1
        bench.transport.moved.connect(self._follow_media)

    def refresh(self) -> None:
        project, media = self.document.project, self.document.media
        self._media_revision = media.revision
        playing = project.emitters().get(self._does.emitter or "")
        own = [Tile(name, name, name == playing) for name in sorted(project.presets, key=str.casefold)]
        offered = [Tile(_LIBRARY + name, entry.title) for name, entry in library().items()]
        self.gallery.show_sections({"IN THIS PROJECT": own, "LIBRARY": offered})
        pictures = project.asset_keys("picture")
        subjects = {
            name: Subject(preset, media.sheet(preset.texture))
            for name, preset in project.presets.items()
            if preset.texture in pictures
        }
        for name, entry in library().items():
            subjects[_LIBRARY + name] = Subject(entry.preset, library_sheet(entry))
        self.thumbnails.want(subjects)
        self._describe()

    def set_in_view(self, in_view: bool) -> None:
        super().set_in_view(in_view)
        if not in_view:
            self.thumbnails.want({})

    def hideEvent(self, event: QHideEvent) -> None:
        self.thumbnails.want({})

    def _follow_media(self) -> None:
        """A texture that is reloaded from disk changes no part of the project."""
        if self._media_revision != self.document.media.revision:
            self.refresh_if_seen()

    @property
    def _choice(self) -> Choice:
        key = self.gallery.chosen
        return library()[key.removeprefix(_LIBRARY)] if key.startswith(_LIBRARY) else key

    def _action(self, title: str, picture: str, work: Callable[[], object], titled: bool = False) -> QAction:
        action = QAction(icon(picture), title, self)
        action.triggered.connect(lambda: self._attempt(work))
        self.gallery.addAction(action)
        return add_action(self._bar, action, titled)

    def _attempt(self, work: Callable[[], object]) -> None:
        try:
            work()
        except InputError as error:
            self.document.refused.emit(str(error))

    def _describe(self) -> None:
        project, choice, emitter = self.document.project, self._choice, self._does.emitter
        self._apply.setEnabled(bool(choice and emitter))
        self._apply.setToolTip(f"Play it on {emitter} (double-click)" if emitter else "There is no emitter")
        self._add.setEnabled(bool(choice))
        for action in self._own_actions:
            action.setEnabled(isinstance(choice, str) and bool(choice))
        if not isinstance(choice, str):
            self.about.setText(choice.preset.about)
        elif choice:
            layers = ", ".join(every_player(project, choice)) or "no emitter"
            self.about.setText(f"Played by {layers}. {project.presets[choice].about}")
        else:
            advice = f"Double-click a preset to play it on {emitter}." if emitter else "Choose one, then +."
            self.about.setText(f"{advice} Point at one to see it move.")

    def _apply_chosen(self) -> None:
        self._does.apply(self._choice)

    def _offer_phases(self) -> None:
        """Those that have an emitter already come first."""
        project, choice = self.document.project, self._choice
        roots = project.timing.roots()
        busy = {roots[row.id].phase for row in project.timing.cues if row.action == "start_emitter"}
        self._phases.clear()
        for phase in sorted(project.vocabulary.phases, key=lambda phase: phase not in busy):
            self._phases.addAction(f"Play during {phase}").triggered.connect(
                lambda _=False, phase=phase: self._attempt(lambda: self._does.add_emitter(choice, phase))
            )
        button = self._bar.widgetForAction(self._add)
        self._phases.popup(button.mapToGlobal(button.rect().bottomLeft()))

    def _duplicate(self) -> None:
        self.gallery.choose(self._does.duplicate(self.gallery.chosen))

    async def _rename(self) -> None:
        self.gallery.choose(await self._does.rename(self, self.gallery.chosen))

    def _delete(self) -> None:
        self._does.delete(self.gallery.chosen)
