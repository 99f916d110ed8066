"""`timing.json`: each phase's durations, and the cue rows that hang effects on the flow."""

from typing import Literal, NamedTuple, Self, TypeAlias

from pydantic import Field, model_validator

from studio.base.model import FileModel, Number, SparseModel
from studio.project.clips.parameters import Argument
from studio.project.cue_terms import MAX_GAIN, MAX_MS, Condition, Duration
from studio.project.names import Name
from studio.project.prose import Text, is_open

MAX_PASSES = 99
MAX_ROWS = 1000
CUE_ANCHOR = "cue"
_ALWAYS = Condition()

Action: TypeAlias = Literal[
    "start_emitter",
    "stop_emitter",
    "hide_emitter",
    "play_sound",
    "loop_sound",
    "stop_sound",
    "play_clip",
    "stop_clip",
]


SkipRule: TypeAlias = Literal["cut", "ring_out", "play_once", "play_each"]
PLAYS_AT_SKIP = ("play_once", "play_each")


Loop: TypeAlias = Literal["none", "loop", "until signal"]
Fallback: TypeAlias = Literal["placeholder", "omit", "snap"]
Dismissal: TypeAlias = Literal["timeout", "press"]


class PhaseTiming(SparseModel):
    always_saved = ("durations", "skippable_after_ms")

    durations: dict[str, Duration] = Field(default_factory=dict)
    skippable_after_ms: Duration | None = Field(0, description="null for a phase that cannot be skipped.")
    loop: Loop = "none"
    passes: int = Field(2, ge=2, le=MAX_PASSES, description="How often `loop` plays it.")
    fallback: Fallback | None = Field(None, description="Undecided if null, and placeholders are drawn.")
    dismiss: Dismissal | None = Field(None, description="Of a popup that ends here. It times out if null.")
    completion_event: Text = ""
    formerly: tuple[Name, ...] = Field(
        (),
        max_length=100,
        description="Its earlier names, from the first. They keep its particles and references as they were.",
    )


class CueRow(SparseModel):
    always_saved = ("offset_ms", "on_skip")

    id: Name
    anchor: str = Field(
        description="`PHASE.start`, `PHASE.end`, `PHASE.MARK`, `cue.ID` for another row, or `cue.ID.MARK`."
    )
    offset_ms: Number = Field(0, ge=-MAX_MS, le=MAX_MS)
    action: Action
    target: Name = Field(description="A layer, or a sound's key.")
    on_skip: SkipRule = Field(
        "cut", description="`play_once` and `play_each` ring out, and play at a skip what was still to come."
    )
    when: Condition = Condition()
    gain: Number = Field(1, ge=0, le=MAX_GAIN)
    fade_in_ms: Duration = 0
    fade_out_ms: Duration = Field(0, description="From when the sound is stopped.")
    clip: Name | None = Field(None, description="What a clip row plays or stops on its layer.")
    arguments: dict[Name, Argument] = Field(default_factory=dict, description="For the clip's parameters.")

    @model_validator(mode="after")
    def _fields_fit_the_action(self) -> Self:
        if (self.subject == "clip") != (self.clip is not None) or (
            self.arguments and self.action != "play_clip"
        ):
            raise ValueError("a clip row, and no other, has a clip; only one that plays it has arguments")
        if not self.starts_sound and (self.gain, self.fade_in_ms, self.fade_out_ms) != (1, 0, 0):
            raise ValueError("only a row that plays or loops a sound has gain and fades")
        if self.on_skip in PLAYS_AT_SKIP and self.action != "play_sound":
            raise ValueError("only a row that plays a sound can play it at a skip")
        return self

    @property
    def subject(self) -> str:
        """What the row acts on: `emitter`, `sound` or `clip`."""
        return self.action.rpartition("_")[2]

    @property
    def layer(self) -> str | None:
        return None if self.subject == "sound" else self.target

    @property
    def follows(self) -> str | None:
        """The id of the row that it is anchored on."""
        kind, _, other = self.anchor.partition(".")
        return other.partition(".")[0] if kind == CUE_ANCHOR else None

    @property
    def clip_mark(self) -> str:
        """The mark that it is anchored on, of the clip that the row which it follows plays."""
        return "".join(self.anchor.split(".", 2)[2:]) if self.follows else ""

    def following(self, row_id: str) -> str:
        """Its anchor, with another row in place of the one that it follows."""
        return ".".join(filter(None, (CUE_ANCHOR, row_id, self.clip_mark)))

    @property
    def starts_sound(self) -> bool:
        return self.action in ("play_sound", "loop_sound")

    @property
    def begins(self) -> bool:
        return not self.action.startswith(("stop", "hide"))


class Root(NamedTuple):
    """Where a row hangs once anchors on other rows are followed."""

    phase: str
    mark: str
    """The phase's, or `ROW.MARK` for one of the clip that a row plays in that phase."""
    offset_ms: float
    conditions: frozenset[Condition] = frozenset()
    """Its own, and those of the rows that it hangs on."""

    @property
    def clip_row(self) -> str:
        return self.mark.rpartition(".")[0]

    @property
    def clip_mark(self) -> str:
        return self.mark.partition(".")[2]


class Timing(FileModel):
    phases: dict[str, PhaseTiming]
    cues: tuple[CueRow, ...] = Field(max_length=MAX_ROWS)

    @model_validator(mode="after")
    def _anchors_lead_to_the_flow(self) -> Self:
        self.roots()
        return self

    def of(self, phase: str) -> PhaseTiming:
        """A clip that plays alone is in none of the game's phases."""
        return self.phases.get(phase) or PhaseTiming()

    def path_now(self, path: str) -> str:
        """A phase's name or path, as it is since any renaming."""
        scope, name, index = _parts_of(path)
        heirs = (each for each, own in self.phases.items() if name in own.formerly)
        return path if name in self.phases else scope + next(heirs, name) + index

    def first_path(self, path: str) -> str:
        """A phase's name or path, as it was before any renaming. Seeds and fingerprints are made from it."""
        scope, name, index = _parts_of(path)
        own = self.phases.get(name)
        return scope + own.formerly[0] + index if own and own.formerly else path

    def passes(self, phase: str) -> int:
        """How often a scenario plays the phase."""
        return own.passes if (own := self.of(phase)).loop == "loop" else 1

    def completion_events(self) -> dict[str, str]:
        """By phase, for those that have one."""
        events = {name: each.completion_event for name, each in self.phases.items()}
        return {name: event for name, event in events.items() if not is_open(event)}

    def roots(self) -> dict[str, Root]:
        """Each row's root, by its id."""
        return self.derived("roots", None, self._roots).copy()

    def _roots(self) -> dict[str, Root]:
        rows: dict[str, CueRow] = {}
        for row in self.cues:
            if rows.setdefault(row.id, row) is not row:
                raise ValueError(f"cues: two rows have the id {row.id!r}")
        roots: dict[str, Root] = {}
        for row in self.cues:
            for link in reversed(_unresolved(row, rows, roots)):
                phase, _, mark = link.anchor.partition(".")
                base = Root(phase, mark, 0) if link.follows is None else roots[link.follows]
                if link.follows and link.clip_mark:
                    if rows[link.follows].action != "play_clip" or "." in link.clip_mark:
                        cause = f"{link.follows} plays no clip with a mark {link.clip_mark!r}"
                        raise ValueError(f"cue {link.id}: {cause}")
                    base = base._replace(mark=f"{link.follows}.{link.clip_mark}", offset_ms=0)
                conditions = base.conditions | {link.when} if link.when != _ALWAYS else base.conditions
                roots[link.id] = Root(base.phase, base.mark, base.offset_ms + link.offset_ms, conditions)
        return roots


def _parts_of(path: str) -> tuple[str, str, str]:
    scope, slash, own = path.rpartition("/")
    name, bracket, index = own.partition("[")
    return scope + slash, name, bracket + index


def _unresolved(row: CueRow, rows: dict[str, CueRow], roots: dict[str, Root]) -> list[CueRow]:
    """The row and those that it hangs on, as far as the flow or a row whose root is known."""
    chain = {row.id: row}
    while (other := row.follows) is not None and other not in roots:
        if other not in rows:
            raise ValueError(f"cue {row.id}: it is anchored on the row {other!r}, which does not exist")
        if other in chain:
            circle = " follows ".join([*list(chain)[list(chain).index(other) :], other])
            raise ValueError(f"cue {other}: its anchor depends on itself: {circle}")
        row = chain[other] = rows[other]
    return list(chain.values())
