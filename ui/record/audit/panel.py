"""Not built yet."""

from ui.widgets.panel import Panel


class AuditPanel(Panel):
    def refresh(self) -> None:
        pass
