"""What a slot's cabinets share for a whole layout: clips that are ready to draw, and the symbols' rest."""

from collections.abc import Iterable
from weakref import ref

from studio.base.time import Ticks
from studio.flow.parts.reels.grid import Grid
from studio.flow.parts.reels.stamps import Stamp, Stamps
from studio.flow.parts.reels.symbols import Actor, Rest
from studio.flow.scene import Player, Scene
from studio.project.symbols import State
from studio.rounds.slot import Symbol
from studio.timeline.director import Director


class Cast:
    def __init__(self, show: Director, scene: Scene, player: Player) -> None:
        self._show, self.scene, self.player = show, scene, ref(player)
        craft = show.craft
        self.stamps = craft.kept(Stamps, lambda: Stamps(craft.stage, craft.seed))
        self.rest = Rest(show.now)
        """As the layout stands. A shot keeps the one that it began with."""
        self._actors: dict[tuple[object, ...], Actor] = craft.kept(Actor, dict)
        self._grids: dict[tuple[int, ...], Grid] = craft.kept(Grid, dict)

    def actor(self, symbol: Symbol, bet: int, cell: tuple[int, int]) -> Actor:
        key = symbol.name, symbol.multiplier, symbol.prize, symbol.jackpot, symbol.prize and bet, cell
        if (actor := self._actors.get(key)) is None:
            actor = self._actors[key] = Actor(self.stamps, self._show.project, symbol, bet, cell)
        return actor

    def grid(self, shape: tuple[int, ...]) -> Grid:
        if (grid := self._grids.get(shape)) is None:
            grid = self._grids[shape] = Grid(self._show, shape)
        return grid

    def settle(self) -> None:
        """From now on every symbol idles, from its clip's start."""
        self.rest = Rest(self._show.now)

    def sounds_in(self, state: State) -> bool:
        project, sounding = self._show.project, self.stamps.sounding
        return bool(sounding) and not sounding.isdisjoint(project.symbols.clips_for(state, project.clips))

    def sound(self, stamps: Iterable[Stamp], offset: Ticks = 0) -> None:
        """Each sound is heard once, however many cells or clips play it at that time."""
        cues = {(cue.key, cue.start): cue for stamp in stamps for cue in stamp.run.sounds}
        self._show.sound(cues.values(), offset)
