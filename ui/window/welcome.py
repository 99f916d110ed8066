"""A strip that offers the samples and recent projects, while the stage plays on."""

from importlib.resources import files
from operator import attrgetter

from PySide6.QtCore import QObject, QSize, Qt
from PySide6.QtGui import QAction, QIcon
from PySide6.QtWidgets import QCheckBox, QLabel, QToolButton

from ui.style.theme import icon
from ui.widgets.bars import add_commands, add_label, add_stretch, new_bar
from ui.widgets.forms import side_by_side
from ui.window.docks import TUNE
from ui.window.frame import Frame
from ui.window.project_files import TEMPLATES

_THUMBNAIL = QSize(64, 36)
_ABOUT = {"cards": "Deal, bet and win", "slot": "Reels and features", "wheel": "Spin and respin"}
_RECENT_SHOWN, _RECENT_PX = 3, 100


class Welcome(QObject):
    def __init__(self, window: Frame) -> None:
        super().__init__(window)
        self._window = window
        self._recent: list[QAction] = []
        self._after_recent: QAction | None = None
        self.bar = new_bar("Welcome")
        window.addToolBarBreak()
        window.addToolBar(self.bar)
        self.bar.hide()
        window.welcome_wanted.connect(self.show)
        window.workspaces.changed.connect(self.bar.hide)
        window.bench.document.opened.connect(self._follow_project)

    def greet(self) -> None:
        """At launch: whoever named a project has no need of it."""
        if self._window.bench.document.is_sample and self._window.remembered.welcomes:
            self.show()

    def show(self) -> None:
        self._window.workspaces.show(TUNE)
        self._after_recent = self._after_recent or self._build()
        for old in self._recent:
            self.bar.removeAction(old)
            old.deleteLater()
        recent = self._window.recent.projects(self.bar, _RECENT_PX, attrgetter("name"))
        self._recent = recent or [QAction("None yet", self.bar, enabled=False)]
        self.bar.insertActions(self._after_recent, self._recent[:_RECENT_SHOWN])
        self.bar.show()

    def _build(self) -> QAction:
        bar, commands, remembered = self.bar, self._window.commands, self._window.remembered
        bar.addWidget(QLabel("Welcome", objectName="greeting"))
        for title, template in TEMPLATES.items():
            tile = QToolButton(objectName="sample", text=f" {title} sample\n {_ABOUT[template]}")
            tile.setAccessibleName(f"{title} sample")
            tile.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
            tile.setIcon(QIcon(str(files("assets") / "samples" / f"{template}.png")))
            tile.setIconSize(_THUMBNAIL)
            tile.clicked.connect(commands[f"sample_{template}"].trigger)
            tile.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            bar.addWidget(side_by_side(tile))  # Directly on the bar, it would get the bar's icon size.
        bar.addSeparator()
        add_commands(bar, commands, "new", "open", titled=True)
        bar.addSeparator()
        add_label(bar, "Recent")
        add_stretch(bar)
        after_recent = bar.actions()[-1]
        at_launch = QCheckBox("Show at launch", checked=remembered.welcomes)
        at_launch.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        at_launch.toggled.connect(lambda wanted: remembered.keep("welcomes", wanted))
        bar.addWidget(at_launch)
        bar.addAction(icon("mdi6.close"), "Close the welcome").triggered.connect(bar.hide)
        return after_recent

    def _follow_project(self) -> None:
        if not self._window.bench.document.is_sample:
            self.bar.hide()
