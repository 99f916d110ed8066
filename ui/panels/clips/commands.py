"""The Clip menu."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from studio.project.changes.clips import delete_clip, duplicate_clip, rename_clip
from studio.project.changes.effects import add_clip
from studio.project.clips.clip import Clip
from studio.project.names import as_name, unused_name
from ui.commands import Command, Groups
from ui.dialogs import ask_text
from ui.workbench import Workbench

_NAME = "Name (letters, digits, _ and -)"


def clip_menu(window: QWidget, bench: Workbench) -> Groups:
    editing = bench.clip_editing

    def on_the_clip(name: str, title: str, work: Callable[[QWidget, Workbench, str], object]) -> Command:
        return Command(
            f"{name}_clip",
            title,
            lambda: work(window, bench, editing.name or ""),
            enabled=lambda: editing.on_show,
        )

    def switch(
        name: str, title: str, keys: str, glyph: str, about: str, flip: Callable[[], object] | None = None
    ) -> Command:
        def is_on() -> bool:
            return bool(getattr(editing, name))

        flip = flip or (lambda: editing.switch(**{name: not is_on()}))
        return Command(
            name, title, flip, keys, f"mdi6.{glyph}", "", about, is_on, visible=lambda: editing.on_show
        )

    return [
        [
            Command("new_clip", "&New Clip…", partial(_new, window, bench), icon="mdi6.plus"),
            on_the_clip("cue", "&Play It on a Phase…", _cue),
            on_the_clip("rename", "&Rename Clip…", _rename),
            on_the_clip("duplicate", "D&uplicate Clip", _duplicate),
            on_the_clip("delete", "&Delete Clip", _delete),
        ],
        [
            switch(
                "auto_key",
                "&Auto-key",
                "Shift+K",
                "record-circle-outline",
                "Each change sets a key at the playhead",
            ),
            switch(
                "onion_skin",
                "&Onion Skin",
                "Shift+O",
                "animation-outline",
                "While paused, show ghosts of the moments before and after",
            ),
            switch(
                "motion_paths",
                "&Motion Path",
                "Shift+P",
                "vector-curve",
                "Show the way that the selected layer takes",
            ),
            switch(
                "in_place",
                "&In the Round",
                "Shift+I",
                "play-box-outline",
                "See the clip in place, in a round that plays it",
                partial(_flip_place, bench),
            ),
        ],
    ]


async def _new(window: QWidget, bench: Workbench) -> None:
    clips = bench.document.project.clips
    if not (name := as_name(await ask_text(window, "New clip", _NAME, unused_name("clip", clips)))):
        return
    if name in clips:
        bench.document.refused.emit(f"there is a clip called {name!r} already")
    elif bench.document.edit(f"Add {name}", {("clips", name): Clip()}):
        bench.clip_editing.open(name)
        bench.clip_editing.seek_key(0)


async def _cue(window: QWidget, bench: Workbench, name: str) -> None:
    phases = list(bench.document.project.vocabulary.phases)
    likely = next(each for each in ("big_win", "win", phases[0]) if each in phases)
    phase = await ask_text(window, f"Play {name}", "It starts with the phase", likely, phases)
    project = bench.document.project
    layer = next((row.target for row in project.timing.cues if row.clip == name), None)
    if phase and bench.document.edit(f"Play {name} on {phase}", add_clip(project, name, phase, layer)[1]):
        seen = "" if bench.clip_editing.show_in_place() else " No scenario comes to that phase."
        bench.notice.emit(f"{name} starts with {phase}. Its cue is in the Timing panel, in Tune.{seen}")


async def _rename(window: QWidget, bench: Workbench, name: str) -> None:
    if new_name := as_name(await ask_text(window, "Rename clip", _NAME, name)):
        bench.document.edit(f"Rename {name}", rename_clip(bench.document.project, name, new_name))


def _duplicate(window: QWidget, bench: Workbench, name: str) -> None:
    copy, changes = duplicate_clip(bench.document.project, name)
    if bench.document.edit(f"Duplicate {name}", changes):
        bench.clip_editing.open(copy)


async def _delete(window: QWidget, bench: Workbench, name: str) -> None:
    if bench.document.edit(f"Delete {name}", delete_clip(bench.document.project, name)):
        bench.notice.emit(f"Deleted {name}. Undo brings it back.")


def _flip_place(bench: Workbench) -> None:
    editing = bench.clip_editing
    if not editing.set_alone(not editing.alone):
        bench.notice.emit(f"No scenario plays {editing.name} yet. Choose Clip > Play It on a Phase.")
