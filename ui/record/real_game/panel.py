"""Not built yet."""

from ui.widgets.panel import Panel


class RealGamePanel(Panel):
    def refresh(self) -> None:
        pass
