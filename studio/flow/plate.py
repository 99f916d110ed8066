"""A plate with a title and an amount, over a dimmed stage: the card game's win, a slot's popups."""

from collections.abc import Iterator

from studio.base.time import Ticks
from studio.flow.scenery import DISPLAY_FONT, GOLD, veil
from studio.timeline.director import Director
from studio.timeline.motion import between, eased
from studio.timeline.nodes import Art, Fill, Label, Node
from studio.timeline.phases import Draw

DIMMING = 0.5
TEXT_WIDTH = 460
PROMPT = Label("PRESS TO CONTINUE", 26, GOLD, bold=True)
PROMPT_BACKING = Fill(320, 46, 0x000000, 23)
PROMPT_BELOW_PLATE = 195


def stand(show: Director, name: str, length: Ticks, leave: Ticks, draw: Draw) -> None:
    """Show a plate until it is dismissed, with a prompt where that takes a press."""
    spot, prompts = show.spots[f"{name}_plate"].moved(0, PROMPT_BELOW_PLATE), show.press_dismisses

    def prompting(elapsed: Ticks) -> Iterator[Node]:
        yield from draw(elapsed)
        if elapsed <= max(length - leave, 0):
            yield spot.node("prompt_backing", PROMPT_BACKING, alpha=0.75)
            yield spot.node("prompt", PROMPT)

    show.play_popup(length, leave, prompting if prompts else draw)


def plate(
    show: Director, name: str, title: str, amount: str, entered: float = 1, left: float = 0, swell: float = 1
) -> Iterator[Node]:
    """On the layers `NAME_dim`, `NAME_rays` and so on. `entered` and `left` run from 0 to 1."""
    centre, staying = show.spots[f"{name}_plate"], 1 - left
    arrived, size = eased(entered, "Quad"), between(0.6, 1, eased(entered, "Back"))
    parts: dict[str, Art | Label] = {
        "rays": Art("win_rays", 900, 900),
        "plate": Art(f"{name}_plate", 620, 320),
        "title": Label(title, 64, font=DISPLAY_FONT, max_width=TEXT_WIDTH),
        "amount": Label(amount, 96, font=DISPLAY_FONT, max_width=TEXT_WIDTH),
    }
    yield veil(show, f"{name}_dim", DIMMING * arrived * staying)
    for part, content in parts.items():
        spot = show.spots[f"{name}_{part}"]
        # Everything grows out of the plate's centre, as one piece.
        spot = spot._replace(x=between(centre.x, spot.x, size), y=between(centre.y, spot.y, size))
        alpha = staying * (arrived if part == "rays" else 1)
        yield spot.node("content", content, scale=size * (swell if part == "title" else 1), alpha=alpha)
