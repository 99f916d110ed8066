"""What is being played: a scenario, a recording or a game by hand, with its seed, switches and faults."""

import random
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject, Signal

from studio.audio.samples import SAMPLE
from studio.base.errors import InputError
from studio.base.time import Ticks
from studio.flow.build import TimelineCache
from studio.flow.lone_clip import lone_take
from studio.play.by_hand import HandPlay
from studio.play.dealers import Dealer
from studio.play.houses import open_house
from studio.play.interruptions import Interruptions
from studio.play.own_rounds import find_pool
from studio.play.scripts import scripted_log, showpiece
from studio.play.server_faults import Faults, request_times, with_faults
from studio.project.scenario import Round, Scenario
from studio.project.settings import Orientation
from studio.project.win_phases import skip_is_barred
from studio.recordings.recent_sessions import RecentSessions
from studio.recordings.session import Session
from studio.rounds.slot import SlotRound
from studio.timeline.log import DEFAULT_SEED, Drop, Entry, LoneClip, Skip, Switch, Switches, Take
from studio.timeline.timeline import Timeline
from ui.document import Document
from ui.playback.transport import Transport

if TYPE_CHECKING:
    from studio.recordings.recording import Recording
    from studio.references.replay import Replay

MAX_SEED = 999_999
_LEAD_IN = ("splash", "loading")
_NO_SERVER = "A clip that plays alone has no connection to lose."


class Programme(QObject):
    changed = Signal()

    def __init__(self, document: Document, transport: Transport, notify: Callable[[str], None]) -> None:
        super().__init__()
        self.seed = DEFAULT_SEED
        self.orientation: Orientation = "landscape"
        self.layouts = TimelineCache()
        self.faults = Faults()
        self.switches = Switches()
        self.failed_assets: tuple[str, ...] = ()
        self.scenario: str | None = None
        """A name of the project's, or the title of a round from elsewhere. None in play by hand."""
        self.outside: Scenario | None = None
        """What is playing, if it is not one of the project's scenarios."""
        self.hand: HandPlay | None = None
        self.session: Session | None = None
        """All that has been played by hand."""
        self.sessions = RecentSessions()
        self.recording: Recording | None = None
        self.todays_values = False
        """Whether the recording plays with the open project's values, and not its own."""
        self.lone: LoneClip | None = None
        """A clip that plays by itself, while the round waits."""
        self._lone_skips = Interruptions()
        self._left: tuple[Ticks, bool, Switches] = 0, False, self.switches
        """Where the round waits, whether it was playing, and its switches."""
        self._replayed: Take | None = None
        """A reference's own log, which plays in place of a scenario's."""
        self._document, self._transport, self._notify = document, transport, notify
        self._rounds: Sequence[Round] = ()
        self._added = Interruptions()
        document.opened.connect(lambda: self.sessions.forget_the_orphans())
        document.opened.connect(self._open)
        document.changed.connect(self._follow_edit)
        self._open()

    @property
    def by_hand(self) -> bool:
        return self.scenario is None and self.lone is None

    @property
    def own_scenario(self) -> str | None:
        """The name of what is playing, if that is one of the project's scenarios."""
        is_own = not (self.outside or self.recording) and self.scenario in self._document.project.scenarios
        return self.scenario if is_own else None

    @property
    def entries(self) -> Sequence[Entry]:
        """The skips and drops added to a scenario or a recording, or the whole log of play by hand."""
        if self.lone:
            return self._lone_skips.entries
        return self.session.log if self.session else self._added.entries

    @property
    def no_fast_play(self) -> str:
        """Why there is none, if the market bars it. A recording has its own market."""
        settings = (self._transport.timeline.project if self.recording else self._document.project).settings
        return (
            f"{settings.market.title} bars Fast Play." if settings.market and settings.bars_fast_play else ""
        )

    @property
    def forced(self) -> Round | None:
        return self.hand.house.supply.forced if self.hand else None

    def last_entry_at(self) -> Ticks:
        """In play by hand."""
        assert self.session
        return max(self.session.last_at, self._transport.timeline.start)

    def last_played(self) -> Scenario | None:
        if self.hand:
            return self.hand.house.last_played()
        if self.recording:
            return None
        return self.outside or self._document.project.scenarios.get(self.scenario or "")

    def play_scenario(self, name: str, from_splash: bool = False) -> None:
        self.close()
        self.scenario = name
        self._restart(from_splash)

    def play_round(self, title: str, scenario: Scenario) -> None:
        """Play a round that is not one of the project's scenarios. One that cannot be raises `InputError`."""
        project = self._document.project
        if cause := scenario.misfit(project.settings):
            raise InputError(cause, title)
        scripted_log(project, scenario, 0, lambda _declined: None)
        self.close()
        self.scenario, self.outside = title, scenario
        self._restart(False)

    def play_replay(self, title: str, replay: "Replay") -> None:
        """Play what a reference captured, with today's values. One that cannot be raises `InputError`."""
        take = replay.take_in(self._document.project)
        self.close()
        self.seed, self.orientation, self.switches = take.seed, take.orientation, take.switches
        self.failed_assets = take.failed_assets
        self.faults.answer_delay, self.faults.answers_twice = replay.answer_delay, False
        if replay.scenario and replay.bets is None:
            self.scenario, self._added = replay.scenario, Interruptions(replay.take.log)
        else:
            self.scenario, self._replayed = title, take
        self._restart(False)

    def play_recording(self, recording: "Recording") -> None:
        """As it was recorded. The open project is left as it is."""
        self.close()
        take, self.recording, self.todays_values = recording.file.take, recording, False
        self.seed, self.orientation, self.failed_assets = take.seed, take.orientation, take.failed_assets
        self.switches = Switches(stake=self.switches.stake)
        self.scenario = recording.path.name
        self._restart(True)

    def play_alone(self, clip: LoneClip | None) -> None:
        """None goes back to the round, as it was left."""
        transport, before = self._transport, self.lone
        if clip == before:
            return
        if before is None:
            self._left = transport.time, transport.playing, self.switches
        self.lone, self._lone_skips = clip, Interruptions()
        if clip:
            self._lay_out(restart=before is None or before.name != clip.name)
            return
        time, playing, switches = self._left
        self._lay_out(restart=True, at=time)
        if not playing:
            transport.pause()
            transport.seek(time)
        if self.by_hand and self.switches != switches:
            self.switch()

    def set_todays_values(self, wanted: bool) -> None:
        self.todays_values = wanted
        self._lay_out()

    def mark(self, time: Ticks, comment: str | None) -> None:
        """In play by hand. None keeps the comment of a marker that is there already."""
        if self.session:
            self.session.mark(time, comment)
            self._lay_out()

    def unmark(self, time: Ticks) -> None:
        if self.session:
            self.session.unmark(time)
            self._lay_out()

    def discard_markers(self) -> None:
        """Stop keeping rounds for the sake of their unsaved markers."""
        self.sessions.discard_markers()
        self.changed.emit()

    def look_at(self, time: Ticks) -> None:
        """Pause there, even in a round of play by hand that is no longer laid out."""
        self._transport.pause()
        if self.session and time < self._transport.timeline.start:
            self._transport.show(self._timeline(time))
            self.changed.emit()
        self._transport.seek(time)

    def play_by_hand(self, rounds: Sequence[Round] = (), from_splash: bool = False) -> None:
        """Against the given rounds, in turn, or against the dealer's, which the seed chooses."""
        self._find_pool()
        house = open_house(self.dealer, rounds, self.seed)
        self.close()
        self.hand = HandPlay(house, self.faults, self._stamp, self._append)
        self.session = Session(self.hand.opening, self.switches, self._sound_length)
        self.sessions.add(self.session, self._document.media)
        self.scenario, self._rounds = None, rounds
        self._restart(from_splash)

    def force(self, result: Round | None) -> None:
        """Make this the next round of play by hand. None leaves it to the server again."""
        if self.hand is None:
            self.play_by_hand()
        assert self.hand
        self.hand.house.supply.forced = result
        if isinstance(result, SlotRound):
            self.set_stake(result.bet)
        self.changed.emit()

    def set_mode(self, mode: str) -> None:
        """Of the project's own rounds, from the next one that is dealt."""
        self.dealer.mode = mode
        if self.hand is None or self._rounds:
            self.play_by_hand()
        self.changed.emit()

    def set_seed(self, seed: int) -> None:
        """A scenario keeps its round and its playhead. Play by hand starts again with new rounds."""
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
        self.faults.answer_delay = delay
        self._lay_out()

    def set_answers_twice(self, twice: bool) -> None:
        self.faults.answers_twice = twice
        self._lay_out()

    def fail_assets(self, keys: Sequence[str]) -> None:
        """Play as if these had not loaded."""
        self.failed_assets = tuple(keys)
        self._lay_out()

    def switch(self, **changes: Any) -> None:
        """A scenario has it from its start; in play by hand it takes effect from now."""
        self.switches = self.switches.model_copy(update=changes)
        if self.by_hand:
            self._append(Switch(at=self._stamp(), switches=self.switches))
        else:
            self._lay_out()

    def set_stake(self, stake: int) -> None:
        if stake != self.switches.stake:
            self.switch(stake=stake)

    def skip(self) -> None:
        timeline = self._transport.timeline
        phase, market = timeline.phase_at(self._transport.time), timeline.project.settings.market
        if market and skip_is_barred(timeline.project, phase.name, phase.in_feature):
            self._notify(f"{market.title} bars a skip in {phase.name}.")
        if self.by_hand:
            self._append(Skip(at=self._stamp()))
        elif self._transport.time < 0:
            self._transport.jump_phases(1)
        else:
            self._interrupt(Skip(at=self._transport.time))

    def drop(self) -> None:
        """Lose the connection now."""
        if self.lone:
            self._notify(_NO_SERVER)
        elif self.hand:
            self.hand.drop()
        else:
            self._interrupt(Drop(at=max(self._transport.time, 0)))

    def drop_next(self) -> None:
        """Lose the connection between the next request and its answer. By hand, asking again calls it off."""
        if self.lone:
            self._notify(_NO_SERVER)
            return
        if self.hand:
            self.hand.drops_next = not self.hand.drops_next
            self.changed.emit()
            return
        if self.recording:
            self._notify("A recording has its answers already. Drop the connection now (C) instead.")
            return
        self._added.forget_from(now := self._transport.time)
        requests = list(request_times(self._document.project, self._take()))
        at, token = next((each for each in requests if each[0] >= now), requests[0])
        self._added.lose_answer(at, token)
        self._lay_out()
        if at < now:
            self._transport.seek(at)

    def clear_skips(self) -> None:
        """And a scenario's drops."""
        if self.lone:
            self._lone_skips = Interruptions()
            self._lay_out()
        elif not self.by_hand:
            self._added = Interruptions()
            self._lay_out()

    def close(self) -> None:
        if self.recording:
            self.failed_assets = ()
        self.session = self.recording = self.outside = self._replayed = self.lone = None
        self._added = Interruptions()
        if self.hand:
            self.hand.close()
            self.hand = None

    def _open(self) -> None:
        self.dealer = Dealer(lambda: self._document.project)
        self._scenarios = self._document.project.scenarios
        self._find_pool()
        self._begin()

    def _find_pool(self) -> None:
        """Afresh, as its files may have changed or moved."""
        dealer = self.dealer
        dealer.pool = pool = find_pool(self._document.media.root, lambda: dealer.project().settings)
        dealer.mode = dealer.mode if pool and dealer.mode in pool.modes else None

    def _begin(self) -> None:
        project, self.failed_assets = self._document.project, ()
        self.switches = self.switches.model_copy(update={"stake": project.settings.currency.unit})
        if project.settings.bars_fast_play:
            self.switches = self.switches.model_copy(update={"fast": False})
        if name := showpiece(project):
            self.play_scenario(name, from_splash=True)
        else:
            self.play_by_hand(from_splash=True)

    def _sound_length(self, key: str) -> Ticks:
        return len(self._document.media.sound(key)) * SAMPLE

    def _stamp(self) -> Ticks:
        """The time for a new entry: never before the last, nor before sound that is already on its way."""
        return max(self._transport.speakers.horizon(), self.last_entry_at())

    def _append(self, entry: Entry) -> None:
        assert self.session
        self.session.add(entry)
        self._lay_out()

    def _interrupt(self, entry: Skip | Drop) -> None:
        (self._lone_skips if self.lone else self._added).add(entry)
        self._lay_out()

    def _take(self) -> Take:
        log = tuple(self._added.entries)
        if self._replayed:
            log = self._replayed.log + log
        elif not self.by_hand and (scenario := self.last_played()):
            script = scripted_log(self._document.project, scenario, self.faults.answer_delay, self._declined)
            log += with_faults(script, self._added.lost_answers, self.faults.answers_twice)
        return Take(
            log=log,
            switches=self.switches,
            orientation=self.orientation,
            seed=self.seed,
            open=self._replayed.open if self._replayed else self.by_hand,
            failed_assets=self.failed_assets,
            opening=self._replayed and self._replayed.opening,
            until=self._replayed and self._replayed.until,
        )

    def _timeline(self, showing: Ticks) -> Timeline:
        """Play by hand is laid out from the round at `showing`, if that is not one of the latest."""
        project = self._document.project
        if self.lone:
            like = Take(log=(), switches=self.switches, orientation=self.orientation, seed=self.seed)
            take = lone_take(self.lone.name, self.lone.arguments, like)
            return self.layouts(project, take.with_entries(*self.entries))
        if self.session:
            return self.session.lay_out(project, self._take(), showing)
        if self.recording:
            project = self.recording.project(project, self.todays_values)
            take = self.recording.take(project, self.switches, self.entries, 0, self.orientation, self.seed)
            return self.layouts(project, take)
        return self.layouts(project, self._take())

    def _follow_renaming(self) -> None:
        before, self._scenarios = self._scenarios, (now := self._document.project.scenarios)
        if (old := self.scenario) and not (self.outside or self.recording) and old in before.keys() - now:
            self.scenario = next(
                (new for new in now.keys() - before if now[new].round == before[old].round), old
            )

    def _follow_edit(self) -> None:
        self._follow_renaming()
        if self.switches.fast and self.no_fast_play:
            self.switch(fast=False)
        if self.lone:
            if self.lone.name in self._document.project.clips:  # Or else its editor chooses another.
                self._lay_out()
        elif self.recording and not self.todays_values:
            self._notify("The recording plays with its own values. Use today's values to see this edit.")
        else:
            self._lay_out()

    def _declined(self, error: InputError) -> None:
        self._notify(f"The scenario plays without one of its bets: {error}.")

    def _restart(self, from_splash: bool) -> None:
        self._lay_out(restart=True, from_splash=from_splash)

    def _lay_out(self, restart: bool = False, from_splash: bool = False, at: Ticks | None = None) -> None:
        if not (self.lone or self.by_hand or self.recording or self._replayed or self.last_played()):
            self._begin()
            return
        held = (self._transport.time, self._transport.loop_in) if at is None else (at,)
        try:
            timeline = self._timeline(min(time for time in held if time is not None))
        except InputError as error:
            self._notify(f"{self.lone.name if self.lone else self.scenario} cannot be played: {error}.")
            if not self.lone:
                self.play_by_hand()
            return
        # Not the start of `ready`, which is left out if it takes no time.
        starts = (each.start for each in timeline.phases if from_splash or each.name not in _LEAD_IN)
        first = next(starts, timeline.start) if at is None else at
        self._transport.show(timeline, first if restart else None)
        self.changed.emit()
