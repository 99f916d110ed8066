"""One card: its way from the shoe, its turning over, and where it lies."""

import math
from collections.abc import Mapping
from typing import NamedTuple

from studio.base.time import Ticks
from studio.project.flow.parts.cards import AIR, ART, SHOE, CardSettings
from studio.timeline.motion import between, progress
from studio.timeline.nodes import Art, Node
from studio.timeline.spots import Spot

BACK = "back"


class Resting(NamedTuple):
    """Where a card lies."""

    name: str
    spot: Spot
    angle: float
    settings: CardSettings

    def art(self, face: str) -> Art:
        return Art(ART, self.settings.card.width, self.settings.card.height, face)


class Flight:
    def __init__(
        self, spots: Mapping[str, Spot], place: Resting, launch: Ticks, slide: Ticks, per_1000px: Ticks
    ) -> None:
        self.place, self.launch, self._air, self._slide = place, launch, spots[AIR], slide
        shoe = place.settings.shoe
        self._inside = spots[SHOE].moved(shoe.inside_x, shoe.inside_y)
        self._lip = spots[SHOE].moved(shoe.lip_x, shoe.lip_y)
        distance = math.dist((self._lip.x, self._lip.y), (place.spot.x, place.spot.y))
        self._flight = round(per_1000px * distance / 1000)
        self.landing = launch + slide + self._flight

    def node(self, time: Ticks, face: str) -> Node:
        """Between its launch and its landing."""
        place, shoe = self.place, self.place.settings.shoe
        if time < self.launch + self._slide:
            start, end, angles = self._inside, self._lip, (shoe.inside_angle, shoe.lip_angle)
            part = progress(time - self.launch, self._slide, shoe.slide_ease)
        else:
            start, end, angles = self._lip, place.spot, (shoe.lip_angle, place.angle)
            part = progress(time - self.launch - self._slide, self._flight, shoe.flight_ease)
        spot = self._air._replace(
            x=between(start.x, end.x, part), y=between(start.y, end.y, part), scale=place.spot.scale
        )
        scale = between(start.scale, end.scale, part) / place.spot.scale
        name = f"{place.spot.layer}_{place.name}"
        return spot.node(name, place.art(face), scale=scale, angle=between(*angles, part))


class Card(NamedTuple):
    face: str
    place: Resting
    control: str = ""
    flight: Flight | None = None
    flip: tuple[Ticks, Ticks] | None = None
    """When it starts to turn face up, and for how long."""

    def nodes(self, time: Ticks) -> list[Node]:
        place = self.place
        if self.flight and time < self.flight.landing:
            return [self.flight.node(time, BACK if self.flip else self.face)] * (time >= self.flight.launch)
        turned = (
            1 if not self.flip else 0 if time < self.flip[0] else progress(time - self.flip[0], self.flip[1])
        )
        if turned == 1:
            return [place.spot.node(place.name, place.art(self.face), angle=place.angle, press=self.control)]
        return [
            place.spot.node(
                place.name,
                place.art(BACK if turned < 0.5 else self.face),
                scale=1 + place.settings.card.flip_growth * math.sin(turned * math.pi),
                squash=abs(math.cos(turned * math.pi)),
                angle=place.angle,
            )
        ]
