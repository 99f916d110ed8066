"""The words that a flow and the rest of a project share."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from studio.project.assets import AssetKind
from studio.project.clips.stretches import Stretch

Presents: TypeAlias = Literal["auto", "a_win", "a_free_feature", "neither"]


@dataclass(frozen=True)
class DurationSpec:
    about: str
    fast: bool = False
    """Fast Play halves it."""
    usual_ms: float = 500
    """What a new row of the timing table starts with."""


@dataclass(frozen=True)
class PhaseSpec:
    about: str
    durations: Mapping[str, DurationSpec] = field(default_factory=dict)
    marks: tuple[str, ...] = ()
    """The moments that a cue can be anchored on, besides the start and the end."""
    awaits_result: bool = False
    """A skip in such a phase is kept for the phase that presents the result."""
    waits: bool = False
    """The player or the server ends it, so it has no length of its own."""
    clips: tuple[str, ...] = ()
    """Those that fill it. Their marks are anchors too: see `Project.anchors`."""
    stretch: Stretch = "whole"
    """The part of them that it plays."""
    presents: Presents = "auto"
    """What a market's rules take it for."""

    @property
    def anchors(self) -> tuple[str, ...]:
        return ("start", *self.marks, "end")


@dataclass(frozen=True)
class PopupSpec:
    title: str
    phases: tuple[str, ...]
    """It opens in the first, and is dismissed in the last."""


@dataclass(frozen=True)
class CaptionSpec:
    about: str
    mentions: tuple[str, ...] = ()
    """What the flow can fill in."""


@dataclass(frozen=True)
class Need:
    """What a layer shows, and the phases that make no sense without it."""

    what: str
    phases: tuple[str, ...]


@dataclass(frozen=True)
class Vocabulary:
    phases: Mapping[str, PhaseSpec]
    layers: tuple[str, ...]
    assets: Mapping[str, AssetKind]
    popups: Mapping[str, PopupSpec]
    needs: Mapping[str, Need]
    """By layer. Those that only decorate have none."""
    clips: tuple[str, ...] = ()
    """Those that the flow itself plays."""
    captions: Mapping[str, CaptionSpec] = field(default_factory=dict)
    essential_layers: tuple[str, ...] = ()
    essential_clips: tuple[str, ...] = ()
    """Nothing can be drawn without these. Any other that is missing spoils only the step that names it."""
    lacking_a_part: tuple[str, ...] = ()
    """The phases with steps of a part that is not installed."""
