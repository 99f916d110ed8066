"""Cards that fly from a shoe to piles on a table: what they offer a flow."""

from studio.project.flow.parts.cards import AIR, ART, SHOE, CardSettings
from studio.project.flow.parts.spec import ActionSpec, Argument, Measured, PartSpec, Wants, length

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
    player="studio.flow.parts.cards.player:Cards",
)
