"""The log: all that the player and the server did, in timeline time.

An entry whose `at` is None is scripted. It happens when the flow is ready for it, so a scenario
stays right however its phases are retimed.
"""

from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from studio.base.model import Model, SparseModel
from studio.base.time import NEVER, Ticks
from studio.project.clips.parameters import MAX_NUMBER, Argument
from studio.project.flow.files import Plain
from studio.project.names import Name
from studio.project.settings import Orientation
from studio.rounds.cards import TableState
from studio.rounds.requests import Request
from studio.rounds.slot import SlotState

ServerState: TypeAlias = TableState | SlotState
SESSION_TOKEN = 0
"""The token of the answer that opens the session."""
DEFAULT_SEED = 48
MAX_COMMENT = 500


class Switches(Model):
    """What the player has set."""

    fast: bool = False
    mute: bool = False
    no_effects: bool = False
    stake: int = 100

    def silences(self, subject: str) -> bool:
        """Whether cues of a subject are suppressed. Clips never are: only their sounds and particles."""
        return (self.no_effects and subject in ("sound", "emitter")) or (self.mute and subject == "sound")


class Press(Model):
    kind: Literal["press"] = "press"
    at: Ticks | None = None
    token: int
    request: Request

    @property
    def opens_round(self) -> bool:
        return self.request.action == "wager"


class Answer(Model):
    kind: Literal["answer"] = "answer"
    at: Ticks | None = None
    delay: Ticks = 0
    """How long after its press a scripted answer arrives."""
    token: int
    state: ServerState


class Skip(Model):
    kind: Literal["skip"] = "skip"
    at: Ticks


class Drop(Model):
    """The connection is lost. The server's receipt comes as the answer to `token`."""

    kind: Literal["drop"] = "drop"
    at: Ticks
    token: int | None = None
    """None in a script, where the receipt comes at once and is the log's answer to the last press."""


class Switch(Model):
    kind: Literal["switch"] = "switch"
    at: Ticks
    switches: Switches


class Marker(Model):
    """A tester's remark. The game never sees it."""

    kind: Literal["marker"] = "marker"
    at: Ticks
    comment: str = Field("", max_length=MAX_COMMENT)


Entry: TypeAlias = Annotated[Press | Answer | Skip | Drop | Switch | Marker, Field(discriminator="kind")]
Offset = Annotated[Ticks, Field(gt=-NEVER // 4, lt=NEVER // 4)]


class Echo(SparseModel):
    """A cue row of an earlier round that still plays, or is still to fire. Times count from the wager."""

    row: str
    at: Offset
    path: str
    phase_start: Offset
    focus: tuple[float, float] | None = None
    repeat: int = 0
    overtaken_by: Offset = 0
    stopped: Offset | None = None
    """When an emitter stopped emitting, a clip was stopped, or a sound was muted."""
    ended: Offset | None = None
    firsts: dict[str, float] = Field(default_factory=dict)
    """Where the layers that a clip moves set out from: `x` of its own layer, or `LAYER.x`."""
    fast: bool = False
    tier: str | None = None
    at_or_below_stake: bool | None = None
    amounts: dict[str, Annotated[int, Field(ge=0, le=MAX_NUMBER)]] = Field(default_factory=dict)
    """Those of a clip's phase."""


class Opening(SparseModel):
    """All that a round takes over from those before it."""

    round: int = Field(ge=1, le=10**9)
    state: ServerState
    bet: int = 0
    """On the meter."""
    kept: dict[str, Plain] = Field(default_factory=dict)
    """The flow's variables that are kept between rounds."""
    paths: dict[str, int] = Field(default_factory=dict)
    """How often each phase path has been used. Only the first round shares paths with what came before."""
    echoes: tuple[Echo, ...] = Field((), max_length=10_000)


class LoneClip(Model):
    name: Name
    arguments: dict[Name, Argument] = Field(default_factory=dict)


class Take(Model):
    """One playing of the game. With a project, it fixes every frame and every sample."""

    log: tuple[Entry, ...]
    switches: Switches = Switches()
    """As they stand before the first `Switch`."""
    orientation: Orientation = "landscape"
    seed: int = DEFAULT_SEED
    failed_assets: tuple[str, ...] = ()
    """These do not load, and each phase shows its fallback."""
    open: bool = False
    """More may be appended, so the last phase waits for ever instead of ending the timeline."""
    opening: Opening | None = None
    """With one, the take starts at its first press, which is a wager, and not at the splash."""
    until: Ticks | None = None
    """Where the timeline of an open take ends all the same, once the game is waiting."""
    clip: LoneClip | None = Field(None, exclude_if=lambda clip: clip is None)
    """With one, it plays by itself in place of the game, and the log holds only skips."""

    @property
    def scripted(self) -> bool:
        """Nobody is at the controls, so whatever waits for the player gets a press at once."""
        return not self.open and all(entry.at is None for entry in self.log if isinstance(entry, Press))

    def with_entries(self, *entries: Entry) -> "Take":
        return self.model_copy(update={"log": (*self.log, *entries)})


def payout_of(state: ServerState) -> int:
    return (state.round.payout if state.round else 0) if isinstance(state, SlotState) else state.win


def stake_of(state: ServerState) -> int | None:
    """All that the round cost, which for a bought feature is its price. None until it is settled."""
    if isinstance(state, SlotState):
        return state.round.cost if state.round else None
    return sum(bet.stake for bet in state.bets) if state.stage and not state.takes_bets else None
