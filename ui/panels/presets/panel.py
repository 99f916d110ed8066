"""The project's presets and the library's, to apply and manage."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QAction

from studio.presets.art import library_sheet
from studio.presets.emitter_presets import Choice
from studio.presets.preset_edits import every_player
from studio.project.preset_library import library
from ui.panels.presets.actions import PresetActions
from ui.panels.presets.thumbnails import Subject, Thumbnails
from ui.widgets.bars import add_action, add_stretch, panel_action
from ui.widgets.gallery import GalleryPanel, GalleryTile
from ui.widgets.menus import pop_up_under
from ui.workbench import Workbench

_LIBRARY = "library/"
"""Starts the key of a library tile. No preset's name has a slash."""
KEYS = {"Play the preset on the emitter": "Return"}


class PresetsPanel(GalleryPanel):
    keys = KEYS

    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self._does = PresetActions(bench)
        self.thumbnails = Thumbnails(bench, self)
        self.show_gallery(self.thumbnails, "Presets")
        self._apply = self._action("Apply", "mdi6.check", self._apply_chosen, titled=True)
        self._add = self._action("New emitter", "mdi6.plus", self._offer_phases)
        self._add.setToolTip("Add it as a new emitter")
        add_stretch(self.bar)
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
        own = [GalleryTile(name, name, name == playing) for name in sorted(project.presets, key=str.casefold)]
        offered = [GalleryTile(_LIBRARY + name, entry.title) for name, entry in library().items()]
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

    def rest(self) -> None:
        self.thumbnails.want({})

    def _follow_media(self) -> None:
        """A texture that is reloaded from disk changes no part of the project."""
        if self._media_revision != self.document.media.revision:
            self.refresh_if_seen()

    @property
    def _choice(self) -> Choice:
        key = self.gallery.chosen
        return library()[key.removeprefix(_LIBRARY)] if key.startswith(_LIBRARY) else key

    def _action(self, title: str, glyph: str, work: Callable[[], object], titled: bool = False) -> QAction:
        action = panel_action(self.gallery, title, partial(self.document.attempt, work), glyph)
        return add_action(self.bar, action, titled)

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
        offers = {
            f"Play during {phase}": partial(
                self.document.attempt, partial(self._does.add_emitter, choice, phase)
            )
            for phase in sorted(project.vocabulary.phases, key=lambda phase: phase not in busy)
        }
        pop_up_under(self.bar.widgetForAction(self._add), lambda menu: menu.offer(offers))

    def _duplicate(self) -> None:
        self.gallery.choose(self._does.duplicate(self.gallery.chosen))

    async def _rename(self) -> None:
        self.gallery.choose(await self._does.rename(self, self.gallery.chosen))

    def _delete(self) -> None:
        self._does.delete(self.gallery.chosen)
