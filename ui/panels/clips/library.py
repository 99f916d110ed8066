"""Ready clips: take one as a new clip, add it to the open one, or give its motion to the selected layers."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QAction

from studio.presets.clip_library import LibraryClip, clip_library
from studio.presets.library_clip_edits import as_new_clip, into_clip, onto_layer
from studio.project.changes.clip_layers import outermost
from studio.project.edits import Changes
from studio.project.project import Project
from ui.panels.clips.layer_actions import LayerActions
from ui.panels.clips.library_films import LibraryFilms
from ui.widgets.bars import add_action, add_stretch, panel_action
from ui.widgets.gallery import GalleryPanel, GalleryTile
from ui.workbench import Workbench

KEYS = {"Apply the motion, or add the effect": "Return"}
_ADVICE = "Double-click an effect to add it, or a motion to give it to the selected layer."


class LibraryPanel(GalleryPanel):
    keys = KEYS

    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self._editing, self._does = bench.clip_editing, LayerActions(bench)
        self.films = LibraryFilms(bench, self)
        self.show_gallery(self.films, "Library of clips")
        self.gallery.show_sections(
            {
                heading: [
                    GalleryTile(each.name, each.title)
                    for each in clip_library().values()
                    if each.is_motion == moves
                ]
                for heading, moves in (("EFFECTS", False), ("MOTIONS", True))
            }
        )
        self._apply = self._action(
            "Apply", "mdi6.check", "Give this motion to the selected layer", self._move_layers
        )
        self._add = self._action("Add", "mdi6.plus", "Add it to the open clip", self._add_to_clip)
        add_stretch(self.bar)
        self._new = self._action("New", "mdi6.movie-open-plus-outline", "Take it as a new clip", self._take)
        self.gallery.currentItemChanged.connect(self.refresh)
        self.gallery.itemDoubleClicked.connect(self._do_the_likeliest)
        self.gallery.apply_pressed.connect(self._do_the_likeliest)
        self._editing.changed.connect(self.refresh_if_seen)

    def refresh(self) -> None:
        entry = clip_library().get(self.gallery.chosen)
        self.films.set_running(self.in_view)
        self._apply.setEnabled(bool(entry and entry.is_motion and self._editing.layers))
        self._add.setEnabled(bool(entry and self._editing.clip))
        self._new.setEnabled(bool(entry))
        self.about.setText(entry.clip.about if entry else _ADVICE)

    def rest(self) -> None:
        self.films.set_running(False)

    def _action(self, title: str, glyph: str, about: str, work: Callable[[LibraryClip], None]) -> QAction:
        action = panel_action(
            self.gallery, title, lambda: work(clip_library()[self.gallery.chosen]), glyph, tip=about
        )
        add_action(self.bar, action, titled=True)
        self.bar.widgetForAction(action).setAccessibleName(about)
        return action

    def _do_the_likeliest(self) -> None:
        if action := next((each for each in (self._apply, self._add, self._new) if each.isEnabled()), None):
            action.trigger()

    def _start_ms(self) -> float:
        """A playhead that is running is nowhere in particular."""
        return 0 if self.bench.transport.playing else round(self._editing.key_ms)

    def _move_layers(self, entry: LibraryClip) -> None:
        document, ms = self.document, self._start_ms()
        assert self._editing.clip

        def apply(layer: str, project: Project, clip: str) -> Changes:
            return onto_layer(project, document.media, entry, clip, layer, ms)

        document.begin_drag()
        done = all(
            self._does.edit(f"Apply {entry.title}", partial(apply, layer))
            for layer in outermost(self._editing.clip, self._editing.layers)
        )
        document.end_drag(keep=done)
        if done:
            self.bench.notice.emit(f"{entry.title} starts at {ms:g} ms.")

    def _add_to_clip(self, entry: LibraryClip) -> None:
        media, ms = self.document.media, self._start_ms()
        if self._does.edit(
            f"Add {entry.title}", lambda project, clip: into_clip(project, media, entry, clip, ms)
        ):
            self.bench.notice.emit(f"{entry.title} starts at {ms:g} ms.")

    def _take(self, entry: LibraryClip) -> None:
        async def take() -> None:  # As a task, a folder that cannot be written is reported.
            name, changes = as_new_clip(self.document.project, self.document.media, entry)
            if self.document.edit(f"Add {name}", changes):
                self._editing.open(name)

        self.bench.tasks.start(take())
