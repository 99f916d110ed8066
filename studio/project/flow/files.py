"""`flow.json` and `modules/NAME.json`: what a game presents, and when."""

from collections.abc import Iterator
from typing import Annotated, Any, ClassVar, Self

from pydantic import Field, StrictBool, StrictInt, field_validator, model_validator

from studio.base.errors import InputError
from studio.base.model import FileModel, Number, SparseModel, validate
from studio.project.flow.parts.registry import find_part
from studio.project.flow.steps import About, Expression, StepPath, Steps, ValueName, walk
from studio.project.flow.vocabulary import Presents
from studio.project.names import Name

MAX_STEPS, MAX_NESTING, MAX_MODULES = 5000, 20, 50
ROUND = "round"
"""The routine that a press of the play button starts."""

Plain = Annotated[str, Field(max_length=500)] | StrictBool | StrictInt | Number | None
EventType = Annotated[str, Field(min_length=1, max_length=100)]


class Routine(SparseModel):
    about: About = Field("", title="About")
    recovers_whole: bool = Field(
        False,
        title="One result",
        description="If the connection is lost in it, play goes on after it, and not after the phase.",
    )
    steps: Steps = ()


class DeclaredDuration(SparseModel):
    about: About = ""
    fast: bool = Field(False, title="Fast Play halves it")


class DeclaredPhase(SparseModel):
    """What the steps cannot say of a phase. A declared phase exists even while no step plays it."""

    about: About = Field("", title="About")
    durations: dict[Name, DeclaredDuration] = Field(default_factory=dict)
    marks: tuple[Name, ...] = Field((), description="Those that cue rows may hang on, whatever its steps do.")
    awaits_result: bool = Field(
        False,
        title="Before the result",
        description="A skip in it is kept for the phase that shows the result.",
    )
    presents: Presents = Field(
        "auto",
        title="Presents",
        description="What a market's rules take it for. A free feature is one with no further stake.",
    )
    needs: dict[Name, About] = Field(
        default_factory=dict, description="The layers that it makes no sense without, and what each shows."
    )


class DeclaredPopup(SparseModel):
    title: About
    phases: tuple[Name, ...] = Field(
        min_length=1, description="It opens in the first, and closes in the last."
    )


class DeclaredCaption(SparseModel):
    about: About = ""
    mentions: tuple[Name, ...] = ()


class Variable(SparseModel):
    always_saved = ("start",)

    about: About = Field("", title="About")
    start: Plain = Field(None, title="Starts as")
    kept: bool = Field(False, title="Kept between rounds")


class Switch(SparseModel):
    """A choice that the Settings panel offers, and that expressions read as `switch.NAME`."""

    title: About
    about: About = ""
    choices: tuple[Name, ...] = Field((), description="With none, it is on or off.")
    value: StrictBool | Name

    @model_validator(mode="after")
    def _is_a_choice(self) -> Self:
        if self.value not in (choices := self.choices or (True, False)):
            raise ValueError(f"value: should be one of {', '.join(map(str, choices)).lower()}")
        return self


class Fixture(SparseModel):
    """A clip that stands on the stage, and follows the values that it is given."""

    clip: Name = Field(title="Clip")
    when: Expression = Field(True, title="Only if")
    given: dict[Name, Expression] = Field(default_factory=dict, title="Parameters")
    on: Name | None = Field(None, title="On layer")
    loops: bool = Field(True, title="Plays over and over")


class FlowFile(FileModel, SparseModel):
    """What the flow and a module both hold."""

    always_saved: ClassVar[tuple[str, ...]] = ("format",)

    switches: dict[ValueName, Switch] = Field(default_factory=dict, max_length=100)
    variables: dict[ValueName, Variable] = Field(default_factory=dict, max_length=200)
    scene: tuple[Fixture, ...] = Field((), max_length=100)
    routines: dict[Name, Routine] = Field(default_factory=dict, max_length=500)
    events: dict[EventType, Routine] = Field(default_factory=dict, max_length=500)
    phases: dict[Name, DeclaredPhase] = Field(default_factory=dict, max_length=500)
    popups: dict[Name, DeclaredPopup] = Field(default_factory=dict, max_length=100)
    captions: dict[Name, DeclaredCaption] = Field(default_factory=dict, max_length=500)

    @model_validator(mode="after")
    def _is_within_the_limits(self) -> Self:
        paths = [
            path for way, routine in self.every_routine() for path, _ in walk(routine.steps, (*way, "steps"))
        ]
        if len(paths) > MAX_STEPS:
            raise ValueError(f"has {len(paths):,} steps; the limit is {MAX_STEPS:,}")
        if deep := next((path for path in paths if path[2:].count("steps") > MAX_NESTING), None):
            raise ValueError(f"{deep[0]}.{deep[1]}: its steps are nested more than {MAX_NESTING} deep")
        return self

    def every_routine(self) -> Iterator[tuple[StepPath, Routine]]:
        """With the way to each from the file."""
        yield from ((("routines", name), routine) for name, routine in self.routines.items())
        yield from ((("events", name), routine) for name, routine in self.events.items())


class Module(FlowFile):
    """A feature that a project takes in. Its routines run where the flow calls them by name."""

    title: str = Field("", max_length=80, title="Title")
    about: About = Field("", title="About")
    on: bool = Field(True, title="On")


class Flow(FlowFile):
    parts: dict[Name, Any] = Field(default_factory=dict, max_length=20, description="Each with its settings.")
    modules: tuple[Name, ...] = Field(
        (), max_length=MAX_MODULES, description="In the order in which they run."
    )

    @field_validator("parts")
    @classmethod
    def _with_settings(cls, parts: dict[str, Any]) -> dict[str, Any]:
        """The settings of a part that is not installed are kept as they are."""
        checked = dict(parts)
        for name, given in parts.items():
            if spec := find_part(name):
                try:
                    checked[name] = validate(spec.settings, given)
                except InputError as error:
                    raise ValueError(f"{name}.{error.cause}") from error
        return checked

    @field_validator("modules")
    @classmethod
    def _each_once(cls, names: tuple[str, ...]) -> tuple[str, ...]:
        if twice := [name for name in names if names.count(name) > 1]:
            raise ValueError(f"{twice[0]!r} is listed twice")
        return names
