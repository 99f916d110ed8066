"""Keeps the rounds that have unsaved markers in a draft, so that a crash does not lose them."""

from pathlib import Path
from typing import TypeAlias

from PySide6.QtWidgets import QWidget

from studio.recordings.file import MAX_ROUNDS
from studio.recordings.session import Excerpt
from studio.recordings.unsaved_markers import MARKERS, MarkedRounds, UnsavedMarkers
from ui.safety.draft_keeper import DraftKeeper
from ui.workbench import Workbench

Marked: TypeAlias = list[tuple[Path, Excerpt]]


def autosave_markers(window: QWidget, bench: Workbench) -> None:
    def in_hand() -> Marked:
        return [
            (media.root, session.excerpt(rounds))
            for session, media in bench.programme.sessions.marked
            for rounds in session.marked_rounds(MAX_ROUNDS)
        ]

    keeper = DraftKeeper(window, bench.document, MARKERS, in_hand, _packed)
    for signal in (bench.programme.changed, bench.document.saved):
        signal.connect(keeper.fall_due)
    bench.tasks.start(keeper.run())


def _packed(marked: Marked) -> UnsavedMarkers:
    return UnsavedMarkers.of([MarkedRounds.of(*each) for each in marked])
