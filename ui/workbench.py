"""The parts of the running studio that every panel works with."""

import asyncio
from functools import cached_property
from typing import TYPE_CHECKING, Any, cast

from PySide6.QtCore import QObject, Signal

from studio.timeline.timeline import Timeline
from ui.clip_editing import ClipEditing
from ui.document import Document
from ui.drawing.options import StageOptions
from ui.flow_editing import FlowEditing
from ui.heap import keep_heap_small
from ui.lazy import Lazy
from ui.playback.playhead import Playhead
from ui.playback.programme import Programme
from ui.playback.transport import Transport
from ui.selection import Selection
from ui.smoothness import Collector
from ui.tasks import Tasks

if TYPE_CHECKING:
    from ui.art_watch import ArtWatch
    from ui.background.job_queue import CaptureQueue
    from ui.background.problem_watch import ProblemWatch
    from ui.review_state.desk import Desk


class Workbench(QObject):
    notice = Signal(str)
    """Something to tell the user in passing."""
    panel_wanted = Signal(str)
    """Bring the dock with this title to the front."""
    value_wanted: "Signal[Any]" = Signal(object)
    """Show the field of the value at this path."""

    def __init__(self, document: Document) -> None:
        super().__init__()
        self.document = document
        keep_heap_small(self, lambda: self.playhead.playing or document.dragging)
        self._collector = Collector(self)
        self.tasks = Tasks()
        self.warmed_up = asyncio.Event()
        """Set once particles can be simulated and drawn without a wait."""
        self.selection = Selection(document)
        self.stage = StageOptions()
        self.compared: Timeline | None = None
        """Shown on the stage in place of the transport's timeline, for a comparison."""
        self.transport = Transport(lambda key: document.media.sound(key))
        self.programme = Programme(document, self.transport, self.notice.emit)
        self.clip_editing = ClipEditing(document, self.transport, self.programme)
        self.flow_editing = FlowEditing(document, self.transport, self.panel_wanted.emit)

    # The splash waits for none of these four.

    @cached_property
    def art(self) -> "ArtWatch":
        art: ArtWatch = Lazy("ui.art_watch:ArtWatch")(self.document)
        art.notice.connect(self.notice)
        return art

    @cached_property
    def problems(self) -> "ProblemWatch":
        make = Lazy("ui.background.problem_watch:ProblemWatch")
        problems: ProblemWatch = make(self.document, lambda: self.transport.playing)
        self.transport.state_changed.connect(problems.follow_playing)
        return problems

    @cached_property
    def captures(self) -> "CaptureQueue":
        return cast("CaptureQueue", Lazy("ui.background.job_queue:CaptureQueue")(self.tasks))

    @cached_property
    def review(self) -> "Desk":
        return cast("Desk", Lazy("ui.review_state.desk:Desk")(self.document, self.tasks))

    @property
    def playhead(self) -> Playhead:
        """What the transport's keys work: in Review, the player."""
        return self.review.player if self.review.watch.seen else self.transport

    def close(self) -> None:
        self._collector.retire()
        self.review.close()
        self.captures.close()
        self.tasks.cancel_all()
        self.programme.close()
        self.transport.close()
        self.document.history.blockSignals(True)  # It signals even as it is destroyed.
        self.document.close()
