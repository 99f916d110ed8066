"""The cards on the table, as a flow's actions reach them."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from studio.base.time import Ticks
from studio.flow.arguments import as_layer, for_clip
from studio.flow.part import Part
from studio.flow.parts.cards.flight import Card, Flight, Resting
from studio.flow.scene import Look
from studio.project.clips.parameters import Argument
from studio.project.flow.parts.cards import CardSettings, CardSize, Pile
from studio.project.flow.values import StepFault, text
from studio.timeline.log import ServerState
from studio.timeline.motion import progress
from studio.timeline.nodes import Art, Node

MOST_CARDS = 312
"""On the table at once: a shoe of six decks."""
BOARD = "board"
_SLOTS_CARD = CardSize()
"""The size that the clip `card_slot` is drawn for."""


class _Held(NamedTuple):
    cards: tuple[Card, ...] = ()
    label: tuple[str, dict[str, Argument]] | None = None


class _Leaving(NamedTuple):
    piles: Mapping[str, _Held]
    start: Ticks
    length: Ticks


class Cards(Part):
    settings: CardSettings

    def begin(self, state: ServerState, bet: int) -> None:
        self._piles: dict[str, _Held] = {}
        self._leaving: _Leaving | None = None

    def hurry(self) -> None:
        self._leaving = None
        self._piles = {
            name: held._replace(cards=tuple(card._replace(flight=None, flip=None) for card in held.cards))
            for name, held in self._piles.items()
        }

    def look(self) -> Look:
        show, piles, leaving = self.show, self._piles.copy(), self._leaving

        def look(time: Ticks, _elapsed: Ticks) -> Iterator[Node]:
            card = self.settings.card
            fit = min(card.width / _SLOTS_CARD.width, card.height / _SLOTS_CARD.height)
            for name, pile in self.settings.piles.items():
                for index in range(pile.slots * pile.outlined):
                    spot = self._place(name, index).spot
                    slot = show.drawing("card_slot", spot._replace(scale=spot.scale * fit), f"slot[{index}]")
                    yield from show.idling(slot, time)
            yield from show.idling(show.drawing("shoe"), time)
            if leaving and time < leaving.start + leaving.length:
                fading = 1 - progress(time - leaving.start, leaving.length)
                yield from (
                    node._replace(alpha=node.alpha * fading) for node in self._nodes(leaving.piles, time)
                )
            yield from self._nodes(piles, time)

        return look

    def _nodes(self, piles: Mapping[str, _Held], time: Ticks) -> Iterator[Node]:
        """While any is in the air, those that were dealt come last, in the order of their launch."""
        show, flying = self.show, []
        busy = any(
            card.flight and time <= card.flight.landing for held in piles.values() for card in held.cards
        )
        for name, (cards, label) in piles.items():
            for card in cards:
                if card.flight and busy:
                    flying.append((card.flight.launch, card))
                else:
                    yield from card.nodes(time)
            if label:
                yield from show.idling(show.drawing(label[0], show.spots[name], **label[1]), time)
        for _, card in sorted(flying, key=lambda each: each[0]):
            yield from card.nodes(time)

    def _place(self, name: str, index: int) -> Resting:
        pile = self.settings.piles.get(name) or Pile()
        side = index - (pile.slots - 1) / 2
        spot = self.show.spots[name].moved(side * pile.pitch, 0)
        return Resting(f"card[{index}]", spot, side * pile.fan, self.settings)

    def _faces(self, cards: Sequence[Any]) -> list[str]:
        if len(cards) + sum(len(held.cards) for held in self._piles.values()) > MOST_CARDS:
            raise StepFault(f"more than {MOST_CARDS} cards would lie on the table")
        return [text(each)[:64] for each in cards]

    def do_lay(self, pile: str, cards: Sequence[Any], control: str) -> None:
        faces = enumerate(self._faces(cards))
        laid = tuple(Card(face, self._place(pile, index), control[:64]) for index, face in faces)
        self._piles[pile] = self._piles.get(pile, _Held())._replace(cards=laid)

    def do_label(self, pile: str, clip: str, parameters: Mapping[str, Any]) -> None:
        label = clip, for_clip(self.show, clip, parameters)
        self._piles[pile] = self._piles.get(pile, _Held())._replace(label=label)

    def do_deal(
        self, cards: Sequence[Any], to: Any, stagger: Ticks, slide: Ticks, flight: Ticks, clear: bool
    ) -> None:
        show, now, bound = self.show, self.show.now, self._bound(cards, to)
        if clear:
            self._leaving, self._piles = _Leaving(self._piles, now, stagger), {}
        if dealt := self._flights(bound, now + stagger * clear, stagger, slide, flight):
            show.mark("card_launch", *(each.launch - now for _, each in dealt))
            show.mark("card_land", *(each.landing - now for _, each in dealt))
            self._add([Card(face, each.place, flight=each) for face, each in dealt])
        self._wait(max((each.landing for _, each in dealt), default=now + stagger * clear))

    def do_deal_and_turn(
        self, cards: Sequence[Any], to: Any, flip: Ticks, flip_stagger: Ticks, **lengths: Ticks
    ) -> None:
        show, now = self.show, self.show.now
        if dealt := self._flights(self._bound(cards, to), now, **lengths):
            landed = max(each.landing for _, each in dealt)
            flips = [landed + turn * flip_stagger for turn in range(len(dealt))]
            show.mark("card_launch", *(each.launch - now for _, each in dealt))
            show.mark("card_flip", *(start - now for start in flips))
            turned = zip(dealt, flips, strict=True)
            self._add([Card(face, each.place, "", each, (start, flip)) for (face, each), start in turned])
            self._wait(flips[-1] + flip)

    def _bound(self, cards: Sequence[Any], to: Any) -> list[tuple[str, str]]:
        """Each face, with its pile."""
        piles = to if isinstance(to, list | tuple) else [to] * len(cards)
        if len(piles) != len(cards):
            raise StepFault(f"there are {len(cards)} cards, and piles for {len(piles)}")
        return [
            (face, as_layer(pile, self.show.spots).layer)
            for face, pile in zip(self._faces(cards), piles, strict=True)
        ]

    def _flights(
        self, bound: Sequence[tuple[str, str]], first: Ticks, stagger: Ticks, slide: Ticks, flight: Ticks
    ) -> list[tuple[str, Flight]]:
        counts, found = {name: len(held.cards) for name, held in self._piles.items()}, []
        for turn, (face, pile) in enumerate(bound):
            place, counts[pile] = self._place(pile, counts.get(pile, 0)), counts.get(pile, 0) + 1
            found.append((face, Flight(self.show.spots, place, first + turn * stagger, slide, flight)))
        return found

    def _add(self, cards: Sequence[Card]) -> None:
        for card in cards:
            held = self._piles.get(pile := card.place.spot.layer, _Held())
            self._piles[pile] = held._replace(cards=(*held.cards, card))

    def _wait(self, until: Ticks) -> None:
        self.scene.linger(until - self.show.now)
        self.scene.obey_skip()

    @staticmethod
    def read_back(nodes: Sequence[Node]) -> dict[str, Any]:
        """The cards that a frame shows lying on the table. Each pile but the board is a hand."""
        faces: dict[str, list[str]] = {}
        for node in sorted(nodes, key=lambda node: (node.layer, len(node.id), node.id)):
            if isinstance(node.content, Art) and ".card[" in node.id:
                faces.setdefault(node.layer, []).append(node.content.frame)
        return {"board": faces.pop(BOARD, []), "hands": ["".join(cards) for cards in faces.values()]}
