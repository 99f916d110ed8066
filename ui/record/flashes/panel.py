"""Not built yet."""

from ui.widgets.panel import Panel


class FlashesPanel(Panel):
    def refresh(self) -> None:
        pass
