"""The log: all that the player and the server did, in timeline time.

An entry whose `at` is None is scripted. It happens when the flow is ready for it, so a scenario
stays right however its phases are retimed.
"""

from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from studio.base.model import Model
from studio.base.time import Ticks
from studio.project.settings import Orientation
from studio.rounds.cards import Table
from studio.rounds.requests import Request
from studio.rounds.slot import SlotState

ServerState: TypeAlias = Table | SlotState
SESSION_TOKEN = 0
"""The token of the answer that opens the session."""
DEFAULT_SEED = 48


class Switches(Model):
    """What the player has set."""

    fast: bool = False
    mute: bool = False
    no_effects: bool = False
    stake: int = 100

    def silences(self, subject: str) -> bool:
        """Whether cues of a subject are suppressed. Images and tweens never are."""
        return (self.no_effects and subject in ("sound", "emitter")) or (self.mute and subject == "sound")


class Press(Model):
    kind: Literal["press"] = "press"
    at: Ticks | None = None
    token: int
    request: Request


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


Entry: TypeAlias = Annotated[Press | Answer | Skip | Drop | Switch, Field(discriminator="kind")]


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

    @property
    def scripted(self) -> bool:
        """Nobody is at the controls, so whatever waits for the player gets a press at once."""
        return not self.open and all(entry.at is None for entry in self.log if isinstance(entry, Press))

    def with_entries(self, *entries: Entry) -> "Take":
        return self.model_copy(update={"log": (*self.log, *entries)})
