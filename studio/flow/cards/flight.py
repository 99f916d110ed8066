"""One card's way from the shoe to where it lies."""

import math

from studio.base.time import Ticks
from studio.flow.cards.table import Resting, card_art
from studio.timeline.director import Director
from studio.timeline.motion import between, progress
from studio.timeline.nodes import Node

# From the shoe's centre: (1118, 79) and (1090, 150) on the landscape sample.
INSIDE_SHOE, INSIDE_ANGLE = (-32, 9), -59.0
SHOE_LIP, LIP_ANGLE = (-60, 80), -40.0


class Flight:
    def __init__(self, show: Director, face: str, place: Resting, launch: Ticks) -> None:
        shoe = show.spots["shoe"]
        self.place = place
        self.launch = launch
        self._art = card_art(face)
        self._air = show.spots["flying_cards"]
        self._inside, self._lip = shoe.moved(*INSIDE_SHOE), shoe.moved(*SHOE_LIP)
        distance = math.dist((self._lip.x, self._lip.y), (place.spot.x, place.spot.y))
        self._slide = show.duration("slide_ms")
        self._flight = round(show.duration("flight_ms_per_1000px") * distance / 1000)
        self.landing = launch + self._slide + self._flight

    def nodes(self, elapsed: Ticks) -> list[Node]:
        """Nothing before the launch, and the card at rest after the landing."""
        place = self.place
        if elapsed < self.launch:
            return []
        if elapsed >= self.landing:
            return [place.spot.node(place.name, self._art, angle=place.angle)]
        if elapsed < self.launch + self._slide:
            start, end, angles = self._inside, self._lip, (INSIDE_ANGLE, LIP_ANGLE)
            part = progress(elapsed - self.launch, self._slide)
        else:
            start, end, angles = self._lip, place.spot, (LIP_ANGLE, place.angle)
            part = progress(elapsed - self.launch - self._slide, self._flight, "Sine.easeOut")
        spot = self._air._replace(
            x=between(start.x, end.x, part), y=between(start.y, end.y, part), scale=place.spot.scale
        )
        scale = between(start.scale, end.scale, part) / place.spot.scale
        name = f"{place.spot.layer}_{place.name}"
        return [spot.node(name, self._art, scale=scale, angle=between(*angles, part))]
