"""The strip of meters and buttons. Every amount on it comes from the server."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from studio.base.money import Currency
from studio.base.time import Ticks
from studio.flow.scenery import GOLD
from studio.timeline.director import Director
from studio.timeline.nodes import Art, Label, Node
from studio.timeline.spots import Spot

PLAY, STAKE_DOWN, STAKE_UP = "play", "stake_down", "stake_up"
"""The HUD's controls, as `Node.press` names them."""

METER = Art("meter", 200, 48, fit="stretch")
STAKE_METER = Art("meter", 120, 48, fit="stretch")
BAR_HEIGHT = {"landscape": 64, "portrait": 150}


class Meters(NamedTuple):
    bet: int
    win: int
    balance: int


def hud(show: Director, meters: Meters, time: Ticks, button: str, enabled: bool) -> Iterator[Node]:
    currency, bar = show.project.settings.currency, show.spots["hud_bar"]
    height = BAR_HEIGHT[show.take.orientation]
    yield bar.node("picture", Art("hud_bar", show.size.width / bar.scale, height, fit="stretch"))
    for name, amount in meters._asdict().items():
        color = GOLD if name == "win" and amount else 0xFFFFFF
        yield from _meter(show.spots[name], METER, currency.show(amount), color)

    stake = show.spots["stake"]
    yield from _meter(stake, STAKE_METER, currency.show(show.log.switches_at(time).stake), 0xFFFFFF)
    for frame, across, press in (("minus", -84, STAKE_DOWN), ("plus", 84, STAKE_UP)):
        yield stake.moved(across, 0).node(frame, Art("small_button", 40, 40, frame), press=press)

    play = show.spots["play_button"]
    face = Art("button", 168, 56, "up" if enabled else "disabled")
    yield play.node("picture", face, press=PLAY if enabled else "")
    yield play.moved(0, -1).node("caption", Label(button, 22, bold=True), alpha=1 if enabled else 0.4)


def _meter(spot: Spot, box: Art, value: str, color: int) -> Iterator[Node]:
    yield spot.node("box", box)
    yield spot.moved(0, -12).node("caption", Label(spot.layer.upper(), 11, 0xC9B27A, bold=True))
    yield spot.moved(0, 7).node("value", Label(value, 21, color, bold=True, max_width=box.width - 16))


def read_meters(nodes: Sequence[Node], currency: Currency) -> Meters:
    """The amounts that a frame shows."""
    texts = {node.id: node.content.text for node in nodes if isinstance(node.content, Label)}
    return Meters(*(currency.read_shown(texts[f"{name}.value"]) for name in Meters._fields))
