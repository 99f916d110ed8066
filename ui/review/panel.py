"""What the review's docks have in common."""

from ui.widgets.panel import Panel
from ui.workbench import Workbench


class ReviewPanel(Panel):
    """It follows the desk, which follows edits, and so does nothing on an edit itself."""

    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self.desk = bench.review
        self.document.changed.disconnect(self.refresh_if_seen)
        self.desk.changed.connect(self.refresh_if_seen)
