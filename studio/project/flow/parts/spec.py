"""How a part declares itself."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pkgutil import resolve_name
from typing import Any, Literal, NamedTuple, TypeAlias

from studio.base.model import Model
from studio.project.assets import AssetKind
from studio.project.flow.vocabulary import CaptionSpec, DurationSpec

Kind: TypeAlias = Literal[
    "length", "number", "money", "text", "flag", "layer", "list", "any", "choice", "clip"
]
"""A `choice` or a `clip` is written as it is, and all others as expressions."""
REQUIRED: Any = object()


class Argument(NamedTuple):
    kind: Kind
    about: str
    default: Any = REQUIRED
    choices: tuple[str, ...] = ()
    duration: DurationSpec | None = None
    """For the timing table's row, where a length is given as a duration's name."""


def length(name: str, about: str, usual_ms: float, fast: bool = True) -> Argument:
    """One that is the phase's duration `name`, unless the step says otherwise."""
    return Argument("length", about, name, duration=DurationSpec(about, fast, usual_ms))


class Lasts(NamedTuple):
    """An action's length, as sums of its arguments. `start.passing` is one of the part's action `start`."""

    first: tuple[str, ...]
    first_is: str = ""
    """Such as `for one reel`."""
    further: tuple[str, ...] = ()
    counts: str = ""
    """What `further` is added for, each time after the first."""
    marks: Mapping[str, tuple[str, ...] | None] = {}
    """Those that come once, with when. None for one whose time is up to the round."""


class Measured(NamedTuple):
    """An action's length depends on more than its arguments, so it is timed in the scenarios."""

    mark: str
    counts: str
    """What there is one of for each such mark. The same number of them always takes as long."""


@dataclass(frozen=True)
class ActionSpec:
    about: str
    arguments: Mapping[str, Argument] = field(default_factory=dict)
    marks: tuple[str, ...] = ()
    needs: Mapping[str, str] = field(default_factory=dict)
    """The layers that it makes no sense without, and what each shows."""
    clips: tuple[str, ...] = ()
    captions: Mapping[str, CaptionSpec] = field(default_factory=dict)
    takes_a_clips_parameters: bool = False
    """Whatever else it is given goes to the clip that it names."""
    waits: bool = False
    """It takes time, though it is given no length."""
    lasts: Lasts | Measured | Callable[[Any], Lasts] | None = None
    """A function is given the part's settings. With None, an action that takes one length lasts for that."""

    def lasts_with(self, settings: Any) -> Lasts | Measured | None:
        lengths = tuple(name for name, each in self.arguments.items() if each.kind == "length")
        if self.lasts is None:
            return Lasts(lengths) if len(lengths) == 1 else None
        return self.lasts if isinstance(self.lasts, Lasts | Measured) else self.lasts(settings)

    @cached_property
    def defaults(self) -> dict[str, Any]:
        return {name: each.default for name, each in self.arguments.items() if each.default is not REQUIRED}

    @cached_property
    def takes_time(self) -> bool:
        return self.waits or any(each.kind == "length" for each in self.arguments.values())


class Wants(NamedTuple):
    """What a project must have for a part to be drawn at all."""

    layers: tuple[str, ...] = ()
    clips: tuple[str, ...] = ()
    assets: Mapping[str, AssetKind] = {}


@dataclass(frozen=True)
class PartSpec:
    title: str
    about: str
    actions: Mapping[str, ActionSpec]
    settings: type[Model] = Model
    """Its fields' titles label the editor."""
    values: Mapping[str, str] = field(default_factory=dict)
    """What expressions can read as `PART.NAME`, each with what it is."""
    wants: Callable[[Any], Wants] = lambda _settings: Wants()
    player: type | str = field(kw_only=True)
    """Its subclass of `studio.flow.part.Part`, or `MODULE:CLASS` to import that only once it plays."""

    @cached_property
    def player_class(self) -> Any:
        found: Any = resolve_name(self.player) if isinstance(self.player, str) else self.player
        found.readable = (*self.values,)
        return found
