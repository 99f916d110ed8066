"""Shows what was dropped, and asks what it is for."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialogButtonBox,
    QGridLayout,
    QHBoxLayout,
    QLineEdit,
    QRadioButton,
    QVBoxLayout,
    QWidget,
)

from studio.art.frame_runs import runs_of
from studio.art.picture import Sheet
from studio.project.assets import LABEL_FONT
from studio.project.branches import active_phases
from studio.project.changes.symbol_edits import lines_of
from studio.project.intake.asset_changes import playing_order, size_ratio
from studio.project.intake.asset_keys import replaceable_keys
from studio.project.names import check_name, unused_name
from ui.panels.assets.frame_views import FrameMap
from ui.panels.assets.preview import FilePreview
from ui.widgets.forms import dialog_buttons, heading, hint
from ui.widgets.tab_order import OrderlyDialog
from ui.workbench import Workbench


class ImportDialog(OrderlyDialog):
    def __init__(
        self,
        parent: QWidget,
        bench: Workbench,
        preview: FilePreview,
        asked: dict[str, list[str]],
        key: str | None,
        font_notices: dict[str, list[str]],
    ) -> None:
        """`asked` has the frames that the game asks of each asset. `key` is proposed for replacing.

        `font_notices` has what to say of a font, by the asset that it would replace, or "" for none.
        """
        super().__init__(parent)
        project, source = bench.document.project, preview.source
        self.setWindowTitle(f"Import {source.path.name}")
        self.preview, self._bench, self._asked = preview, bench, asked
        self._font_notices = font_notices
        self.for_particles = QRadioButton("The particles of", accessibleName="For particles")
        self.for_replacing = QRadioButton("Replacing", accessibleName="For replacing")
        self.for_new = QRadioButton("A new asset called", accessibleName="For a new asset")
        self.for_effect = QRadioButton("An effect, shown in", accessibleName="For an effect")
        self.for_symbol = QRadioButton("The symbol", accessibleName="For a symbol")
        has_symbols = project.reels and source.kind == "picture"
        self.symbol_rows = [*filter(None, lines_of(project))] if has_symbols else []
        self.symbol = QComboBox(accessibleName="Symbol", maxVisibleItems=20)
        self.symbol.addItems([row.title for row in self.symbol_rows])
        self.phase = QComboBox(accessibleName="Phase of the effect", maxVisibleItems=20)
        self.phase.addItems([*active_phases(project)] if source.kind == "picture" else [])
        self.phase.setCurrentText(bench.selection.phase or bench.transport.game_phase)
        self.layer = QComboBox(accessibleName="Emitter layer")
        self.layer.addItems([*project.emitters()] if source.kind == "picture" else [])
        self.layer.setCurrentText(bench.selection.layer or "")
        self.target = QComboBox(accessibleName="Asset to replace", maxVisibleItems=20)
        for each in replaceable_keys(project, source.kind):
            self.target.addItem("the small labels' font" if each == LABEL_FONT else each, each)
        self.target.setCurrentIndex(max(self.target.findData(key), 0))
        self.name = QLineEdit(unused_name(source.name, project.assets.assets), accessibleName="Asset name")
        self.motion = QComboBox(accessibleName="Frames of a particle")
        self.motion.addItems(["Each spins through the frames", "Each keeps one frame, at random"])
        self._motion_is_chosen = False
        self.motion.activated.connect(self._keep_motion)
        self._keep_size = QCheckBox(accessibleName="Keep the particles' size", checked=True)
        self.frame_map = FrameMap(preview.grid)
        self._note, self._font_faults = hint(""), hint("")
        self._font_faults.setObjectName("error")
        buttons, self._import = dialog_buttons(self, "Import")
        self._lay_out(buttons)
        self.finished.connect(preview.stop)
        purposes = (
            (self.for_particles, self.layer),
            (self.for_symbol, self.symbol),
            (self.for_effect, self.phase),
            (self.for_replacing, self.target),
            (self.for_new, self.name),
        )
        (self.for_replacing if key else self.for_new).click()
        for radio, field in purposes:
            radio.toggled.connect(self._refresh)
            if isinstance(field, QComboBox):
                field.activated.connect(radio.click)
                field.currentIndexChanged.connect(self._propose)
                for widget in (radio, field):
                    widget.setVisible(field.count() > 0)
        self.name.textEdited.connect(self.for_new.click)
        self.name.textChanged.connect(self._refresh)
        preview.changed.connect(self._propose)
        preview.grid.chosen_changed.connect(self._refresh)
        self._propose()
        self._import.setFocus()

    def propose_symbol(self, title: str) -> None:
        """If there is one of that title, in capitals or not."""
        if (index := self.symbol.findText(title, Qt.MatchFlag.MatchFixedString)) >= 0:
            self.symbol.setCurrentIndex(index)
            self.for_symbol.click()

    @property
    def key(self) -> str:
        return str(self.target.currentData()) if self.for_replacing.isChecked() else self.name.text().strip()

    @property
    def frames(self) -> list[str]:
        """Those that the particles or the effect use. None of a plain image."""
        content = self.preview.content
        if not (isinstance(content, Sheet) and self.preview.has_frames):
            return []
        if animation := self.preview.animation:
            return list(animation.frames)
        return self.preview.grid.chosen() or playing_order(content)

    @property
    def keeps_size(self) -> bool:
        return self._keep_size.isChecked()

    @property
    def scale(self) -> float:
        return self._size_ratio() if self.keeps_size else 1

    def settings(self) -> dict[str, object]:
        """The asset's fields that say which of its frames is which."""
        if self._maps_frames():
            return {"frames": {name: own for name, own in self.frame_map.pairs.items() if name != own}}
        if self._takes_one_frame():
            return {"frame": self.frames[0]}
        return {}

    def frames_for_presets(self) -> list[str]:
        """Presets name the selected frames, since the game will load the whole atlas."""
        return self.preview.grid.chosen() if self._replaces_a_texture() else []

    def _lay_out(self, buttons: QDialogButtonBox) -> None:
        form = QGridLayout()
        form.setVerticalSpacing(8)
        form.setColumnStretch(1, 1)
        form.addWidget(heading("Use it for"), 0, 0, 1, 2)
        for row, radio, field in (
            (1, self.for_particles, self.layer),
            (3, self.for_symbol, self.symbol),
            (4, self.for_effect, self.phase),
            (5, self.for_replacing, self.target),
            (6, self.for_new, self.name),
        ):
            form.addWidget(radio, row, 0)
            form.addWidget(field, row, 1)
        form.addWidget(self.motion, 2, 1)
        form.addWidget(self._keep_size, 7, 0, 1, 2)
        right = QVBoxLayout()
        right.addLayout(form)
        right.addSpacing(6)
        right.addWidget(self._note)
        right.addWidget(self._font_faults)
        right.addWidget(self.frame_map, 1000)
        right.addStretch(1)
        right.addWidget(buttons)
        body = QHBoxLayout(self)
        body.setSpacing(16)
        body.addWidget(self.preview)
        body.addLayout(right, 1)
        self.resize(860, 450)

    def _maps_frames(self) -> bool:
        return self.for_replacing.isChecked() and self.preview.has_frames and bool(self._asked.get(self.key))

    def _is_the_games(self) -> bool:
        return self.key in self._bench.document.project.flow_assets()

    def _replaces_a_texture(self) -> bool:
        drawn = any(each.texture == self.key for each in self._bench.document.project.presets.values())
        return (
            self.for_replacing.isChecked() and self.preview.has_frames and drawn and not self._is_the_games()
        )

    def _takes_one_frame(self) -> bool:
        one = self._is_the_games() or (
            len(self.preview.grid.chosen()) == 1 and not self._replaces_a_texture()
        )
        return self.for_replacing.isChecked() and self.preview.has_frames and one and not self._maps_frames()

    def _size_ratio(self) -> float:
        """What keeps the particles as large as they were, or 1 where that hardly matters or is unknown."""
        document, content = self._bench.document, self.preview.content
        presets = document.project.presets
        if self.for_particles.isChecked():
            preset = presets.get(document.project.emitters()[self.layer.currentText()])
        else:
            replaced = self.key if self.for_replacing.isChecked() else None
            preset = next((each for each in presets.values() if each.texture == replaced), None)
        if preset is None or not isinstance(content, Sheet):
            return 1
        return size_ratio(document.project, document.media, preset, content, self.frames)

    def _propose(self) -> None:
        key = self.target.currentData()
        asset = self._bench.document.project.assets.assets.get(key)
        self.frame_map.propose(self._asked.get(key, []), asset.frames if asset else {})
        self._refresh()

    def _keep_motion(self) -> None:
        self._motion_is_chosen = True

    def _refresh(self) -> None:
        if not self._motion_is_chosen:
            spins = self.frames and all(len(run) > 1 for run in runs_of(self.frames))
            self.motion.setCurrentIndex(0 if spins else 1)
        particles, ratio = self.for_particles.isChecked(), self._size_ratio()
        self.motion.setVisible(self.layer.count() > 0 and self.preview.has_frames)
        self._keep_size.setVisible(ratio != 1)
        self._keep_size.setText(f"Keep the particles as large as they were (scale × {ratio:.2g})")
        self.motion.setEnabled(particles)
        self.frame_map.setVisible(self._maps_frames())
        fault = self._fault_in_name() if self.for_new.isChecked() else ""
        self._import.setEnabled(self.preview.ready and not fault)
        self._note.setText(fault or self._advice())
        notices = self._font_notices.get(self.key, self._font_notices.get("", []))
        self._font_faults.setText("\n\n".join(notices))
        for label in (self._note, self._font_faults):
            label.setVisible(bool(label.text()))

    def _advice(self) -> str:
        if self.for_effect.isChecked():
            plays = f"plays {len(self.frames)} frames" if self.frames[1:] else "shows the picture"
            return f"This makes a clip that {plays} throughout that phase. Edit it in Animate."
        if self._replaces_a_texture() or (self.for_particles.isChecked() and self.preview.has_frames):
            if chosen := self.preview.grid.chosen():
                return f"Only the selected frames are used: {len(chosen)}."
            used = (
                "All the frames are used"
                if self.for_particles.isChecked()
                else "Its presets move to these frames"
            )
            return f"{used}. Select some to use only those."
        if self._takes_one_frame() or (self.for_symbol.isChecked() and self.frames):
            return f"The frame “{self.frames[0]}” takes its place. Click a thumbnail for another."
        if self.for_replacing.isChecked() and self._asked.get(self.key) and not self.preview.has_frames:
            return f"This one picture will stand for all {len(self._asked[self.key])} of its frames."
        return ""

    def _fault_in_name(self) -> str:
        try:
            check_name(self.key)
        except ValueError as error:
            return f"{error}."
        taken = self.key in self._bench.document.project.assets.assets
        return f"The project has an asset called “{self.key}” already." if taken else ""
