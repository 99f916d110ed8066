"""Cards that fly from a shoe to piles on a table."""

from pydantic import Field

from studio.base.model import Model, Number
from studio.project.flow.parts.spec import ActionSpec, Argument, PartSpec, Wants, length
from studio.project.names import Name

ART = "cards"
SHOE, AIR = "shoe", "flying_cards"


class Pile(Model):
    """Cards that lie in a row, centred on the stage layer of the pile's name."""

    slots: int = Field(2, ge=1, le=20, title="Cards", description="How many it is centred for.")
    pitch: Number = Field(72, ge=-1000, le=1000, title="Apart", json_schema_extra={"unit": "px"})
    fan: Number = Field(10, ge=-90, le=90, title="Fan", json_schema_extra={"unit": "°"})
    outlined: bool = Field(False, title="Show empty places")


class CardSettings(Model):
    piles: dict[Name, Pile] = Field(default_factory=dict, max_length=50, title="Piles")


_CARDS = Argument("list", "Faces such as 'Td', each a frame of the picture `cards`.")
_PILE = Argument("layer", "The pile.")
_DEAL = {
    "cards": _CARDS,
    "to": Argument("any", "The pile, or a list with a pile for each card."),
    "stagger": length("stagger_ms", "Between one card's launch and the next.", 300),
    "slide": length("slide_ms", "A card slides out of the shoe.", 100),
    "flight": length("flight_ms_per_1000px", "A card's flight, for each 1,000 px of its way.", 500),
}
_IN_FLIGHT = {AIR: "cards in flight"}

PART = PartSpec(
    "Cards",
    "Cards that fly from a shoe to piles on a table.",
    {
        "deal": ActionSpec(
            "Deals cards face up.",
            _DEAL | {"clear": Argument("flag", "What lies there fades first, for one stagger.", False)},
            ("card_launch", "card_land"),
            _IN_FLIGHT,
        ),
        "deal_and_turn": ActionSpec(
            "Deals cards face down, and turns them once all have landed.",
            {
                **_DEAL,
                "flip": length("flip_ms", "A card turns over.", 200),
                "flip_stagger": length("flip_stagger_ms", "Between one card's flip and the next.", 100),
            },
            ("card_launch", "card_flip"),
            _IN_FLIGHT,
        ),
        "lay": ActionSpec(
            "Makes a pile hold these cards, at once.",
            {
                "pile": _PILE,
                "cards": _CARDS,
                "control": Argument("text", "What a click on them presses.", "''"),
            },
        ),
        "label": ActionSpec(
            "Lays a clip with a pile, in place of its last one. It leaves with the cards.",
            {"pile": _PILE, "clip": Argument("clip", "Such as a plaque.")},
            takes_a_clips_parameters=True,
        ),
    },
    CardSettings,
    wants=lambda settings: Wants((*settings.piles, AIR, SHOE), ("card_slot", "shoe"), {ART: "picture"}),
)
