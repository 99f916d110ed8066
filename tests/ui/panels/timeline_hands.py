"""The mouse on the timeline."""

from PySide6.QtCore import QPoint

from ui.panels.timeline.bars import between


def place(studio, title, time):
    """The point at `time` in the lane of the bar with this title."""
    tracks = studio.named("Timeline")
    lanes = tracks.chart.lanes(tracks.view, tracks.height())
    lane = next(lane for lane in lanes if any(bar.title == title for bar in between(lane.bars, time, time)))
    return QPoint(round(tracks.x_of(time)), round(lane.top + lane.height / 2))


def drag(studio, title, time, to, release=True):
    tracks, start = studio.named("Timeline"), place(studio, title, time)
    studio.drag(tracks, round(tracks.x_of(to)) - start.x(), start=start, release=release)
