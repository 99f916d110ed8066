"""The sign in the status bar that assets are being made to fail."""

from PySide6.QtWidgets import QPushButton

from ui.workbench import Workbench


class FailedAssets(QPushButton):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(accessibleName="Restore failed assets")
        self._programme = bench.programme
        self.clicked.connect(lambda: bench.programme.fail_assets(()))
        bench.programme.changed.connect(self.refresh)

    def refresh(self) -> None:
        keys = self._programme.failed_assets
        self.setText(f"{keys[0] if len(keys) == 1 else f'{len(keys)} assets'} made to fail: restore")
        self.setVisible(bool(keys))
