"""Lists an audio sprite's sounds, and asks which to take."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QHeaderView,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from studio.audio.samples import SAMPLE_RATE, Samples
from studio.project.asset_files import Source
from ui.panels.assets.listen_button import ListenButton
from ui.widgets.forms import dialog_buttons, hint
from ui.widgets.tab_order import OrderlyDialog
from ui.workbench import Workbench


class AudioSpriteDialog(OrderlyDialog):
    def __init__(
        self,
        parent: QWidget,
        bench: Workbench,
        sources: dict[str, Source],
        sounds: dict[str, Samples],
        replaced: str | None,
    ) -> None:
        """`sources` and `sounds` are by the keys that they would get. With `replaced`, only one is taken."""
        super().__init__(parent)
        self.setWindowTitle(f"Import {next(iter(sources.values())).path.name}")
        self._sources, self._replaced = sources, replaced
        self.rows = QTreeWidget(rootIsDecorated=False, uniformRowHeights=True)
        self.rows.setAccessibleName("Sounds")
        self.rows.setHeaderLabels(["Sound", "Length", *([] if replaced else ["Use"])])
        self.rows.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self._items: dict[str, QTreeWidgetItem] = {}
        for key, source in sources.items():
            use = f"Replaces {key}" if key in bench.document.project.assets.assets else f"A new sound, {key}"
            length = f"{len(sounds[key]) / SAMPLE_RATE:.2f} s"
            self._items[key] = row = QTreeWidgetItem(self.rows, [source.segment or "", length, use])
            if not replaced:
                row.setCheckState(0, Qt.CheckState.Checked)
        listen = ListenButton(bench)
        buttons, accept = dialog_buttons(self, "Import")
        task = (
            f"Select the one that replaces {replaced}." if replaced else "Each ticked one becomes an asset."
        )
        column = QVBoxLayout(self)
        for widget in (hint(f"This audio sprite holds these sounds. {task}"), self.rows, listen, buttons):
            column.addWidget(widget)
        self.resize(520, 400)
        self.rows.currentItemChanged.connect(lambda: listen.offer(sounds[self._current_key()]))
        self.rows.itemChanged.connect(lambda: accept.setEnabled(bool(self.chosen())))
        self.rows.setCurrentItem(self._items.get(replaced or "") or next(iter(self._items.values())))

    def chosen(self) -> dict[str, Source]:
        """By the keys that they are to have."""
        if self._replaced:
            return {self._replaced: self._sources[self._current_key()]}
        ticked = (key for key, row in self._items.items() if row.checkState(0) == Qt.CheckState.Checked)
        return {key: self._sources[key] for key in ticked}

    def _current_key(self) -> str:
        return [*self._items][self.rows.currentIndex().row()]
