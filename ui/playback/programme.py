"""What is being played: a scenario or a game by hand, with its seed, orientation and switches."""

import random
from collections.abc import Callable, Sequence
from itertools import cycle
from typing import Any

from PySide6.QtCore import QObject, Signal

from studio.base.errors import InputError
from studio.base.time import Ticks
from studio.flow.build import build_timeline
from studio.flow.hud import STAKE_DOWN, STAKE_UP
from studio.play.by_hand import HandPlay
from studio.play.scripts import scripted_log
from studio.project.scenario import Scenario
from studio.project.settings import Orientation
from studio.rounds.cards import CardRound
from studio.rounds.server.card_dealer import dealt_rounds
from studio.timeline.log import DEFAULT_SEED, Entry, Skip, Switch, Switches, Take
from ui.document import Document
from ui.playback.transport import Transport

MAX_SEED = 999_999


class Programme(QObject):
    changed = Signal()

    def __init__(self, document: Document, transport: Transport, notify: Callable[[str], None]) -> None:
        super().__init__()
        self.seed = DEFAULT_SEED
        self.orientation: Orientation = "landscape"
        self.answer_delay: Ticks = 0
        self.switches = Switches()
        self.scenario: str | None = None
        """A name of the project's, or the title of a round from elsewhere. None in play by hand."""
        self.outside: Scenario | None = None
        """What is playing, if it is not one of the project's scenarios."""
        self.entries: list[Entry] = []
        """A scenario's skips, or the whole log of play by hand."""
        self._document, self._transport, self._notify = document, transport, notify
        self._hand: HandPlay | None = None
        self._rounds: Sequence[CardRound] = ()
        self._first_switches = self.switches
        document.opened.connect(self._begin)
        document.changed.connect(self._lay_out)
        self._begin()

    @property
    def by_hand(self) -> bool:
        return self.scenario is None

    def play_scenario(self, name: str, from_splash: bool = False) -> None:
        self.close()
        self.scenario, self.outside, self.entries = name, None, []
        self._restart(from_splash)

    def play_round(self, title: str, scenario: Scenario) -> None:
        """Play a round that is not one of the project's scenarios. One that cannot be raises `InputError`."""
        project = self._document.project
        if scenario.template != project.settings.template:
            raise InputError(f"is a round of the {scenario.template} template", title)
        scripted_log(project, scenario, 0, lambda _declined: None)
        self.close()
        self.scenario, self.outside, self.entries = title, scenario, []
        self._restart(False)

    def play_by_hand(self, rounds: Sequence[CardRound] = (), from_splash: bool = False) -> None:
        """Against the given rounds, in turn, or against rounds dealt from the seed."""
        self.close()
        dealt = cycle(rounds) if rounds else dealt_rounds(self.seed)
        self._hand = HandPlay(dealt, self._document.project.settings.start_balance, self._stamp, self._append)
        self._hand.answer_delay = self.answer_delay
        self.scenario, self.entries, self._rounds = None, [self._hand.opening], rounds
        self._first_switches, self.outside = self.switches, None
        self._restart(from_splash)

    def set_seed(self, seed: int) -> None:
        """A scenario keeps its round and its playhead. Play by hand starts again with new cards."""
        self.seed = seed
        if self.by_hand:
            self.play_by_hand(self._rounds)
        else:
            self._lay_out()

    def new_seed(self) -> None:
        self.set_seed((self.seed + random.randint(1, MAX_SEED)) % (MAX_SEED + 1))

    def set_orientation(self, orientation: Orientation) -> None:
        self.orientation = orientation
        self._lay_out()

    def set_answer_delay(self, delay: Ticks) -> None:
        self.answer_delay = delay
        if self._hand:
            self._hand.answer_delay = delay
        self._lay_out()

    def switch(self, **changes: Any) -> None:
        """A scenario has it from its start; in play by hand it takes effect from now."""
        self.switches = self.switches.model_copy(update=changes)
        if self.by_hand:
            self._append(Switch(at=self._stamp(), switches=self.switches))
        else:
            self._lay_out()

    def skip(self) -> None:
        now = self._transport.time
        if self.by_hand:
            self._append(Skip(at=self._stamp()))
        elif now < 0:
            self._transport.jump_phases(1)
        else:
            self.entries = [entry for entry in self.entries if (entry.at or 0) < now]
            self._append(Skip(at=now))

    def clear_skips(self) -> None:
        if not self.by_hand:
            self.entries = []
            self._lay_out()

    def press(self, control: str) -> None:
        """Work one of the game's own controls, in play by hand."""
        timeline = self._transport.timeline
        if self._hand is None:
            return
        if control in (STAKE_DOWN, STAKE_UP):
            self.switch(stake=timeline.project.settings.next_stake(self.switches.stake, control == STAKE_UP))
        elif timeline.awaited == "press" and self._transport.time >= timeline.awaited_from:
            try:
                self._hand.press(control, self.switches.stake)
            except InputError as error:
                self._notify(f"Not taken: {error}.")
            if not self._transport.playing:
                self._transport.toggle_play()
        elif timeline.awaited == "press" and self._transport.time < self._last_entry():
            self._notify("That moment has been played already. Press End to go to the present.")

    def close(self) -> None:
        if self._hand:
            self._hand.close()
            self._hand = None

    def _begin(self) -> None:
        project = self._document.project
        self.switches = self.switches.model_copy(update={"stake": project.settings.currency.unit})
        if project.scenarios:
            self.play_scenario(
                next(name for name in ("win", "big-win", *project.scenarios) if name in project.scenarios),
                True,
            )
        else:
            self.play_by_hand(from_splash=True)

    def _last_entry(self) -> Ticks:
        return max(
            (entry.at for entry in self.entries if entry.at is not None),
            default=self._transport.timeline.start,
        )

    def _stamp(self) -> Ticks:
        """The time for a new entry: never before the last, nor before sound that is already on its way."""
        return max(self._transport.speakers.horizon(), self._last_entry())

    def _append(self, entry: Entry) -> None:
        self.entries.append(entry)
        self._lay_out()

    def _take(self) -> Take:
        log, project = tuple(self.entries), self._document.project
        if self.scenario is not None:
            scenario = self.outside or project.scenarios[self.scenario]
            log += scripted_log(project, scenario, self.answer_delay, self._declined)
        switches = self._first_switches if self.by_hand else self.switches
        return Take(
            log=log, switches=switches, orientation=self.orientation, seed=self.seed, open=self.by_hand
        )

    def _declined(self, error: InputError) -> None:
        self._notify(f"The scenario plays without one of its bets: {error}.")

    def _restart(self, from_splash: bool) -> None:
        timeline = build_timeline(self._document.project, self._take())
        self._transport.show(timeline, timeline.start if from_splash else timeline.find_phase("ready").start)
        self.changed.emit()

    def _lay_out(self) -> None:
        if not (self.by_hand or self.outside or self.scenario in self._document.project.scenarios):
            self._begin()
            return
        self._transport.show(build_timeline(self._document.project, self._take()))
        self.changed.emit()
