"""The dope sheet's measures, in pixels."""

from ui.panels.timeline.chart import RULER_HEIGHT

TITLES_WIDTH = 216
SECTIONS_TOP = RULER_HEIGHT
MARKS_TOP = SECTIONS_TOP + 15
ROWS_TOP = MARKS_TOP + 15
ROW_HEIGHT = 18
INDENT, MOST_DEPTH = 10, 6
BUTTON_WIDTH = 20
"""Of the fold before a row's title, and of the button after it."""
REACH_PX = 6
GRIP_PX = 11
"""From the outermost selected keys to the grips that stretch them."""
AXIS_WIDTH = 40


def indent(depth: int) -> int:
    return min(depth, MOST_DEPTH) * INDENT
