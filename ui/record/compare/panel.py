"""Not built yet."""

from ui.widgets.panel import Panel


class ComparePanel(Panel):
    def refresh(self) -> None:
        pass
