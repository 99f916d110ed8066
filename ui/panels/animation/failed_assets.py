"""Making assets fail, to see each block's fallback. It changes what is played, and not the project."""

from collections.abc import Callable, Iterable
from functools import partial

from PySide6.QtWidgets import QMenu, QPushButton

from ui.workbench import Workbench


class FailButton(QPushButton):
    def __init__(self, bench: Workbench, own_assets: Callable[[], Iterable[str]]) -> None:
        super().__init__("Make an asset fail", accessibleName="Make an asset fail")
        self._bench, self._own_assets = bench, own_assets
        self.setMenu(menu := QMenu(self))
        self._others = QMenu("Other assets", self)
        menu.aboutToShow.connect(self._list)

    def _list(self) -> None:
        menu, own = self.menu(), list(self._own_assets())
        for each in (menu, self._others):
            each.clear()
        for key in dict.fromkeys([*own, *sorted(self._bench.document.project.assets.assets)]):
            action = (menu if key in own else self._others).addAction(key)
            action.setCheckable(True)
            action.setChecked(key in self._bench.programme.failed_assets)
            action.triggered.connect(partial(self._toggle, key))
        menu.addSeparator()
        menu.addMenu(self._others)

    def _toggle(self, key: str, _checked: bool = False) -> None:
        programme = self._bench.programme
        programme.fail_assets(sorted({*programme.failed_assets} ^ {key}))


class FailedAssets(QPushButton):
    """Stands in the status bar for as long as anything is made to fail."""

    def __init__(self, bench: Workbench) -> None:
        super().__init__(accessibleName="Restore failed assets")
        self._programme = bench.programme
        self.clicked.connect(lambda: bench.programme.fail_assets(()))
        bench.programme.changed.connect(self.refresh)

    def refresh(self) -> None:
        keys = self._programme.failed_assets
        self.setText(f"{keys[0] if len(keys) == 1 else f'{len(keys)} assets'} made to fail: restore")
        self.setVisible(bool(keys))
