"""Everything that a project sets, on four pages."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QTabBar

from studio.project.edits import ValuePath
from ui.panels.settings.game import GamePage
from ui.panels.settings.market import MarketPage
from ui.panels.settings.modules import ModulesPage
from ui.panels.settings.parts import PartsPage
from ui.widgets.panel import Panel
from ui.workbench import Workbench


class SettingsPanel(Panel):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self._tabs = QTabBar(
            accessibleName="Settings page", drawBase=False, focusPolicy=Qt.FocusPolicy.TabFocus
        )
        self.column.addWidget(self._tabs)
        self._pages = GamePage(self), ModulesPage(self), PartsPage(self), MarketPage(self)
        for page in self._pages:
            self._tabs.addTab(page.title)
        self._tabs.currentChanged.connect(self.refresh)

    def refresh(self) -> None:
        for number, page in enumerate(self._pages):
            page.area.setVisible(number == self._tabs.currentIndex())
        self._pages[self._tabs.currentIndex()].refresh()

    def show_value(self, path: ValuePath) -> None:
        if path == ("flow", "modules"):
            self._tabs.setCurrentIndex([*map(type, self._pages)].index(ModulesPage))
        for number, page in enumerate(self._pages):
            if path[0] in ("settings", "captions", "flow", "modules") and (editor := page.editor_of(path)):
                self._tabs.setCurrentIndex(number)
                page.area.ensureWidgetVisible(editor)
                editor.setFocus()
