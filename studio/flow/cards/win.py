"""The win plate. Its coins and sounds are cue rows of the timing table."""

from collections.abc import Iterator

from studio.base.time import Ticks
from studio.flow.cards.table import draw_table
from studio.flow.scenery import DISPLAY_FONT, veil
from studio.rounds.cards import Table
from studio.timeline.director import Director
from studio.timeline.motion import between, progress
from studio.timeline.nodes import Art, Label, Node

DIMMING = 0.5
TEXT_WIDTH = 460


def present_win(show: Director, table: Table) -> None:
    with show.phase("win"):
        length, enter, leave = (show.duration(name) for name in ("show_ms", "enter_ms", "leave_ms"))
        behind, plate = draw_table(show, table), show.spots["win_plate"]
        amount = show.project.settings.currency.show(table.win)
        parts: dict[str, Art | Label] = {
            "win_rays": Art("win_rays", 900, 900),
            "win_plate": Art("win_plate", 620, 320),
            "win_title": Label("YOU WON", 64, font=DISPLAY_FONT, max_width=TEXT_WIDTH),
            "win_amount": Label(amount, 96, font=DISPLAY_FONT, max_width=TEXT_WIDTH),
        }

        def draw(elapsed: Ticks) -> Iterator[Node]:
            staying = 1 - progress(elapsed - (length - leave), leave)
            arrived = progress(elapsed, enter, "Quad")
            size = between(0.6, 1, progress(elapsed, enter, "Back"))
            yield from behind(elapsed)
            yield veil(show, "win_dim", DIMMING * arrived * staying)
            for layer, content in parts.items():
                spot = show.spots[layer]
                # Everything grows out of the plate's centre, as one piece.
                spot = spot._replace(x=between(plate.x, spot.x, size), y=between(plate.y, spot.y, size))
                alpha = staying * (arrived if layer == "win_rays" else 1)
                yield spot.node("content", content, scale=size, alpha=alpha)

        show.play(length, draw)
