"""The win plate. Its coins and sounds are cue rows of the timing table."""

from studio.flow.cards.table import draw_table
from studio.flow.popup import stand
from studio.project.clips.stretches import leaving, sections_of
from studio.rounds.cards import TableState
from studio.timeline.director import Director


def present_win(show: Director, table: TableState) -> None:
    clip = show.project.clips["win"]
    with show.phase("win"):
        lengths = {clip.sections[0].name: show.duration("enter_ms")}
        for last in leaving(clip, sections_of(clip, "whole")):
            lengths[clip.sections[last].name] = show.duration("leave_ms")
        arguments = show.amounts | {"amount": table.win}
        played = show.begin_clip("win", arguments, {"whole": show.duration("show_ms")}, lengths)
        stand(show, played, draw_table(show, table))
