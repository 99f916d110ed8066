"""The project's clips, and the open one's layers."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QSizePolicy

from studio.project.clips.clip import Clip
from ui.commands import Actions
from ui.panels.clips.add_menu import offer_layers
from ui.panels.clips.layer_actions import LayerActions
from ui.panels.clips.layer_thumbnails import LayerThumbnails
from ui.panels.clips.tree import LayerTree
from ui.widgets.bars import add_action, add_commands, add_stretch, new_bar, panel_action
from ui.widgets.chooser import Chooser
from ui.widgets.menus import LiveMenu, menu_button, pop_up
from ui.widgets.panel import Panel
from ui.widgets.pieces import text
from ui.workbench import Workbench

KEYS = {
    "Rename layer": "F2",
    "Duplicate layer": "Ctrl+D",
    "Group layers": "Ctrl+G",
    "Bring forward": "Ctrl+Up",
    "Send backward": "Ctrl+Down",
    "Hide or show": "Ctrl+,",
    "Lock or unlock": "Ctrl+/",
    "Delete layer": "Del; Backspace",
}
_NO_CLIP = "This project has no clips. Press + to make one, or take one from the Library."
_NO_LAYERS = "This clip is empty. Add a layer, drop a picture here, or take something from the Library."


class ClipsPanel(Panel):
    keys = KEYS

    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self._editing, does = bench.clip_editing, LayerActions(bench)
        self._thumbnails = LayerThumbnails(self.document)
        self._shown: object = None
        self.chooser = Chooser("Clip")
        self.chooser.setMaxVisibleItems(28)
        self.chooser.textActivated.connect(lambda name: self._editing.open(name, alone=self._editing.alone))
        self.chooser.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self._clips_bar, self._layers_bar = new_bar("Clips"), new_bar("Layer actions")
        self._clips_bar.addWidget(self.chooser)
        self.tree = tree = LayerTree()
        self._advice = text(style="hint")
        self._advice.setContentsMargins(10, 10, 10, 10)
        self._adding = partial(offer_layers, bench, self)
        self._layers_bar.addWidget(
            menu_button("Add layer", self._adding, "mdi6.plus", "Add layer", plain=True)
        )
        add_stretch(self._layers_bar)
        self.layer_actions = [
            self._action("Rename layer", tree.start_renaming),
            self._action("Duplicate layer", does.duplicate, "mdi6.content-copy"),
            self._action("Group layers", does.group, "mdi6.folder-plus-outline"),
            self._action("Bring forward", partial(does.step, True)),
            self._action("Send backward", partial(does.step, False)),
            self._action("Hide or show", partial(does.switch_selected, "hidden")),
            self._action("Lock or unlock", partial(does.switch_selected, "locked")),
            self._action("Delete layer", does.delete, "mdi6.trash-can-outline"),
        ]
        """They work on the stage too."""
        for widget in (self._clips_bar, self._layers_bar, self._advice):
            self.column.addWidget(widget)
        self.column.addWidget(tree, 1)
        tree.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        tree.customContextMenuRequested.connect(self._offer_actions)
        tree.itemSelectionChanged.connect(lambda: self._editing.select(tree.chosen))
        # Later, since the rows are made anew, and the one that was typed in is still in use.
        tree.renamed.connect(does.rename, Qt.ConnectionType.QueuedConnection)
        tree.switched.connect(does.switch)
        tree.dropped.connect(lambda landing: does.move(landing.parent, landing.behind))
        self._editing.changed.connect(self.refresh_if_seen)
        self._editing.changed.connect(self._enable_actions)
        self._enable_actions()
        self.document.opened.connect(self._forget)

    def take_commands(self, commands: Actions) -> None:
        add_commands(self._clips_bar, commands, "new_clip")
        self._clips_bar.widgetForAction(commands["new_clip"]).setAccessibleName("New clip")
        actions = [commands[f"{verb}_clip"] for verb in ("cue", "rename", "duplicate", "delete")]
        self._clips_bar.addWidget(
            menu_button(
                "Clip actions", lambda menu: menu.addActions(actions), "mdi6.dots-vertical", plain=True
            )
        )

    def refresh(self) -> None:
        names, clip = sorted(self.document.project.clips, key=str.casefold), self._editing.clip
        self.chooser.offer(names, self._editing.name or "")
        self._layers_bar.setEnabled(clip is not None)
        self._advice.setText(_NO_LAYERS if clip else _NO_CLIP)
        self._advice.setVisible(not (clip and clip.layers))
        shown = [*clip.layers.items()] if clip else [], self.document.media.revision
        if shown != self._shown and not self.document.dragging:
            self._shown = shown
            self.tree.show_clip(clip or Clip(), self._thumbnails)
        self.tree.show_selection(self._editing.layers)

    def _forget(self) -> None:
        """Another project may have the same layers, with other art."""
        self._shown = None

    def _action(self, title: str, work: Callable[[], object], glyph: str = "") -> QAction:
        action = panel_action(self.tree, title, work, glyph, KEYS[title])
        return add_action(self._layers_bar, action) if glyph else action

    def _enable_actions(self) -> None:
        for action in self.layer_actions:
            action.setEnabled(self._editing.active and bool(self._editing.layers))

    def _offer_actions(self, at: QPoint) -> None:
        def fill(menu: LiveMenu) -> None:
            menu.submenu("Add layer", self._adding)
            menu.addSeparator()
            menu.addActions(self.layer_actions)

        if self._editing.clip:
            pop_up(self, fill, self.tree.viewport().mapToGlobal(at))
