"""The selected asset: where it came from, where it is used, its status, and what can be done with it."""

from pathlib import Path
from typing import get_args

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QPushButton, QSizePolicy, QVBoxLayout, QWidget

from studio.base.errors import InputError
from studio.blocks.asset_uses import Use
from studio.project.assets import LABEL_FONT, Status
from studio.project.edits import ABSENT
from studio.project.intake.asset_changes import asset_path
from studio.skeletons.rig import Rig
from studio.skeletons.runtimes import NoRuntimeError
from ui.panels.assets.importing import choose_and_import, relink
from ui.panels.assets.listen_button import ListenButton
from ui.panels.assets.skeleton_import import find_runtime
from ui.widgets.chooser import Chooser
from ui.widgets.forms import hint, side_by_side
from ui.widgets.thumbnails import summary
from ui.workbench import Workbench

_USE_TITLES = {
    "layer": "Layers",
    "preset": "Presets",
    "clip": "Clips",
    "cue": "Cue rows",
    "game": "Needed by the game",
}
_MOST_NAMES = 4


class AssetDetails(QWidget):
    def __init__(self, bench: Workbench) -> None:
        super().__init__()
        self._bench, self._key = bench, ""
        self._facts, self._problem = hint(""), hint("")
        self._facts.setAccessibleName("Asset facts")
        self._problem.setObjectName("error")
        for label in (self._facts, self._problem):
            # A long file name must not widen the dock.
            label.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
            label.setWordWrap(True)
            label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._status = Chooser("Asset status")
        self._status.addItems(get_args(Status))
        self._status.textActivated.connect(
            lambda status: bench.document.edit("Asset status", {(*asset_path(self._key), "status"): status})
        )
        self._listen = ListenButton(bench)
        replace, self._relink, self._remove, self._update = (
            QPushButton(text, accessibleName=text.rstrip("…"))
            for text in ("Replace…", "Relink…", "Remove", "Update from the original")
        )
        replace.clicked.connect(lambda: bench.tasks.start(choose_and_import(self.window(), bench, self._key)))
        self._relink.clicked.connect(lambda: bench.tasks.start(relink(self.window(), bench, self._key)))
        self._update.clicked.connect(lambda: bench.tasks.start(bench.art.update([self._key])))
        self._remove.clicked.connect(
            lambda: bench.document.edit(f"Remove {self._key}", {asset_path(self._key): ABSENT})
        )
        self._version = ""
        self._find = QPushButton("Find the Spine runtime…", accessibleName="Find the Spine runtime")
        self._find.clicked.connect(lambda: bench.tasks.start(self._find_runtime()))
        self._status_row = side_by_side(QLabel("Status"), self._status)
        self._status.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        column = QVBoxLayout(self)
        column.setContentsMargins(8, 6, 8, 8)
        column.setSpacing(4)
        for widget in (
            self._problem,
            self._facts,
            self._status_row,
            self._listen,
            self._relink,
            self._find,
            self._update,
        ):
            column.addWidget(widget)
        column.addWidget(side_by_side(replace, self._remove))

    async def _find_runtime(self) -> None:
        await find_runtime(self.window(), self._bench, self._version)

    def show_asset(self, key: str, uses: list[Use], uses_are_current: bool) -> None:
        self._key, document = key, self._bench.document
        asset, media = document.project.assets.assets.get(key), document.media
        content = media.peek(key)
        problem = media.problems.get(key) or (content.obstacle if isinstance(content, Rig) else None)
        self._version = problem.version if isinstance(problem, NoRuntimeError) else ""
        self._find.setVisible(bool(self._version))
        facts = [] if content is None else [summary(content)]
        if asset:
            facts.append(f"File: {asset.file}" + (f", frame {asset.frame}" if asset.frame else ""))
            if original := self._bench.art.original(asset):
                facts.append(f"From: {original.source.path}".replace("/", "/\u200b"))
            if asset.facts:
                facts.append(f"Animations: {_some([*asset.facts.animations]) or 'none'}")
            self._status.setCurrentText(asset.status)
        self._facts.setText("\n".join([*facts, *(_describe(uses) if uses or uses_are_current else [])]))
        self._problem.setText(
            str(InputError(problem.cause, Path(problem.source).name, problem.place))
            if problem
            else "A preset draws this picture, and the project has none yet. Drop one on its row."
        )
        self._problem.setVisible(bool(problem) or not asset)
        self._status_row.setVisible(bool(asset))
        self._relink.setVisible(bool(problem) and not self._version)
        self._update.setVisible(key in self._bench.art.outdated)
        self._listen.offer(
            media.sound(key) if asset and asset.kind == "sound" and content is not None else None
        )
        removable = (uses_are_current and not uses) or key == LABEL_FONT
        self._remove.setEnabled(removable)
        self._remove.setToolTip("" if removable else "Only an asset that nothing uses can be removed.")


def _describe(uses: list[Use]) -> list[str]:
    lines = []
    for kind, title in _USE_TITLES.items():
        if names := [use.name for use in uses if use.kind == kind]:
            lines.append(f"{title}: {_some(names)}")
    return lines or ["Not used"]


def _some(names: list[str]) -> str:
    more = f" and {len(names) - _MOST_NAMES} more" if len(names) > _MOST_NAMES else ""
    return ", ".join(names[:_MOST_NAMES]) + more
