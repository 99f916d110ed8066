"""The settings of the part `cards`."""

from pydantic import Field

from studio.base.model import Model, Number
from studio.project.flow.parts.fields import Ease, measure
from studio.project.names import Name

ART = "cards"
SHOE, AIR = "shoe", "flying_cards"


class Pile(Model):
    """Cards that lie in a row, centred on the stage layer of the pile's name."""

    slots: int = Field(2, ge=1, le=20, title="Cards", description="How many it is centred for.")
    pitch: Number = measure(72, -1000, 1000, "Apart", about="From one card to the next.")
    fan: Number = measure(10, -90, 90, "Fan", "°", "How much more each is turned than the last.")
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
