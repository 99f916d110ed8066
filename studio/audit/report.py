"""What an audit found."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from studio.audit.terms import Terms
from studio.play.contents import ContentKind
from studio.play.round_file import RoundFile
from studio.project.scenario import Scenario
from studio.rounds.entries import identify
from studio.rounds.records import RawRound

MOST_IDS = 1000


class KeptRound(NamedTuple):
    """It can be played without reading its file again."""

    mode: str
    id: str
    packed: RawRound

    @property
    def title(self) -> str:
        return f"{self.mode or 'round'} {self.id[:80]}"


class Case(NamedTuple):
    round: KeptRound
    detail: str
    phase: str = ""
    """Where to start playing it."""


@dataclass
class Finding:
    rule: str
    message: str
    mode: str = ""
    count: int = 0
    """Of rounds. It is 0 where the project itself breaks the rule."""
    chance: float = 0
    """That a round of its mode is one of them."""
    cases: list[Case] = field(default_factory=list)
    """The first `MOST_IDS`."""


class Bar(NamedTuple):
    """Of a plot."""

    name: str
    title: str
    count_of_rounds: int = 0
    chance: float = 0
    example: KeptRound | None = None
    """The shortest."""


class ModeReport(NamedTuple):
    name: str
    rounds: int
    is_weighted: bool
    shortest_ms: float
    average_ms: float
    longest_ms: float
    lengths: list[Bar]
    seen: dict[ContentKind, list[Bar]]
    """The commonest first, and last the tiers and phases that no round of the mode shows."""


class Pick(NamedTuple):
    round: KeptRound
    name: str
    """For its scenario or its video."""
    why: str
    length_ms: float


@dataclass
class Report:
    path: Path
    terms: Terms
    files: dict[str, RoundFile] = field(default_factory=dict)
    """By mode."""
    modes: list[ModeReport] = field(default_factory=list)
    """Those that have a round that plays."""
    findings: list[Finding] = field(default_factory=list)
    picks: list[Pick] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    """What the reader should know of how it was made."""

    @property
    def rounds(self) -> int:
        return sum(mode.rounds for mode in self.modes)

    def case_of(self, finding: Finding) -> Case | None:
        """Its first. What is true of a whole game or mode is seen in the shortest round."""
        shortest = (mode.lengths[0].example for mode in self.modes if finding.mode in ("", mode.name))
        return next(iter(finding.cases), None) or next((Case(each, "") for each in shortest if each), None)

    def scenario(self, kept: KeptRound) -> Scenario:
        """As it was audited. Raises `InputError` for one that cannot be read."""
        file = self.files[kept.mode]
        return self.terms.with_bets(file.scenario(identify(kept.packed.unpacked(), file.path)))
