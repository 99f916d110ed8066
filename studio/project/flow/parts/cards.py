"""Cards that fly from a shoe to piles on a table."""

from pydantic import Field

from studio.base.model import Model, Number
from studio.project.flow.parts.fields import Ease, measure
from studio.project.flow.parts.spec import ActionSpec, Argument, Measured, PartSpec, Wants, length
from studio.project.names import Name

ART = "cards"
SHOE, AIR = "shoe", "flying_cards"


class Pile(Model):
    """Cards that lie in a row, centred on the stage layer of the pile's name."""

    slots: int = Field(2, ge=1, le=20, title="Cards", description="How many it is centred for.")
    pitch: Number = Field(
        72,
        ge=-1000,
        le=1000,
        title="Apart",
        description="From one card to the next.",
        json_schema_extra={"unit": "px"},
    )
    fan: Number = Field(
        10,
        ge=-90,
        le=90,
        title="Fan",
        description="How much more each is turned than the last.",
        json_schema_extra={"unit": "°"},
    )
    outlined: bool = Field(False, title="Outline", description="Show its empty places.")


class CardSize(Model):
    width: int = measure(112, 8, 1000, "Width")
    height: int = measure(152, 8, 1000, "Height")
    flip_growth: Number = measure(0.1, 0, 2, "Grows as it turns", "×", "How much larger it is, edge on.")


_FROM_THE_SHOE = "From the middle of the layer `shoe`."


class Shoe(Model):
    """A card starts inside, slides to the lip, and flies from there."""

    inside_x: Number = measure(-32, -2000, 2000, "Starts at x", about=_FROM_THE_SHOE)
    inside_y: Number = measure(9, -2000, 2000, "Starts at y", about=_FROM_THE_SHOE)
    inside_angle: Number = measure(-59, -720, 720, "Starts turned", "°")
    lip_x: Number = measure(-60, -2000, 2000, "Slides to x", about=_FROM_THE_SHOE)
    lip_y: Number = measure(80, -2000, 2000, "Slides to y", about=_FROM_THE_SHOE)
    lip_angle: Number = measure(-40, -720, 720, "Leaves turned", "°")
    slide_ease: Ease = Field("Linear", title="Slide's ease")
    flight_ease: Ease = Field("Sine.easeOut", title="Flight's ease")


class CardSettings(Model):
    piles: dict[Name, Pile] = Field(default_factory=dict, max_length=50, title="Piles")
    card: CardSize = Field(CardSize(), title="Card")
    shoe: Shoe = Field(Shoe(), title="Shoe")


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
_BY_THE_CARD = Measured("card_launch", "card")

PART = PartSpec(
    "Cards",
    "Cards that fly from a shoe to piles on a table.",
    {
        "deal": ActionSpec(
            "Deals cards face up.",
            _DEAL | {"clear": Argument("flag", "What lies there fades first, for one stagger.", False)},
            ("card_launch", "card_land"),
            _IN_FLIGHT,
            lasts=_BY_THE_CARD,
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
            lasts=_BY_THE_CARD,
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
