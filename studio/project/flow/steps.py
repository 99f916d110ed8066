"""The kinds of step that a routine is made of. Each is told by one key. Field titles label the editor."""

from collections.abc import Iterator
from keyword import iskeyword
from typing import Annotated, Any, Literal, TypeAlias

from pydantic import AfterValidator, Discriminator, Field, StrictBool, StrictInt, Tag, field_validator

from studio.base.model import Number, SparseModel
from studio.project.clips.stretches import Stretch
from studio.project.flow.expression import MAX_EXPRESSION, is_duration
from studio.project.names import Name

StepPath: TypeAlias = tuple[str | int, ...]
"""Where a step is in the project, as `edited` takes it."""
_TRACED = ("name", "path", "start_ms", "end_ms", "skipped", "event")


def _check_value_name(name: str) -> str:
    if not name.isidentifier() or iskeyword(name) or name in ("true", "false", "null") or len(name) > 64:
        raise ValueError(f"{name!r} cannot name a value: use letters, digits and _, and start with a letter")
    if is_duration(name):
        raise ValueError(f"{name!r} cannot name a value: a name that ends in _ms is a duration")
    return name


ValueName = Annotated[str, AfterValidator(_check_value_name)]
Expression: TypeAlias = (
    Annotated[str, Field(max_length=MAX_EXPRESSION)] | StrictBool | StrictInt | Number | None
)
"""Text is worked out. Anything else stands for itself."""
About = Annotated[str, Field(max_length=500)]
Length: TypeAlias = Literal[Stretch, "enter", "leave", "first_tier", "each_tier"]


class _Step(SparseModel):
    about: About = Field("", title="Label", description="What the flowchart says of it.")
    when: Expression = Field(True, title="Only if")

    def bodies(self) -> Iterator[tuple[StepPath, "Steps"]]:
        """The lists of steps inside it, each with the way there."""
        if (steps := getattr(self, "steps", None)) is not None:
            yield ("steps",), steps


class PhaseStep(_Step):
    """A named stretch of time, with its own row in the timing table. All that takes time is inside one."""

    phase: Name = Field(title="Phase")
    index: Expression = Field(
        None, title="Index", description="Tells it from others of its name: `jackpot[grand]`."
    )
    details: dict[ValueName, Expression] = Field(
        default_factory=dict, title="Details", description="What a trace says of it."
    )
    focus: Expression = Field(None, title="Focus", description="The place that effects on `focus` go to.")
    given: dict[ValueName, Expression] = Field(
        default_factory=dict, title="Meanwhile", description="Values that hold until it ends."
    )
    steps: "Steps" = ()

    @field_validator("details")
    @classmethod
    def _leave_the_trace_alone(cls, details: dict[str, Expression]) -> dict[str, Expression]:
        if taken := [name for name in details if name in _TRACED]:
            raise ValueError(f"{taken[0]!r} is taken: a trace gives it for every phase")
        return details


class ClipStep(_Step):
    """Plays a clip."""

    clip: Name = Field(title="Clip")
    given: dict[Name, Expression] = Field(default_factory=dict, title="Parameters")
    on: Name | None = Field(None, title="On layer", description="If none, it plays in front of everything.")
    at: Expression = Field(None, title="At", description="A place. If none, its layer's own.")
    length: Expression = Field(None, title="Length", description="If none, the clip's own.")
    waits: bool = Field(True, title="Wait for it")
    stays: Literal["no", "phase", "routine", "round"] = Field(
        "no",
        title="Stays",
        description="Until that ends, or until another clip that stays is played at the same place.",
    )
    stretch: Stretch = Field("whole", title="Sections", description="For a clip that spans several phases.")
    lengths: dict[Length, Expression] = Field(default_factory=dict, title="Sections' lengths")


class ActionStep(_Step):
    """Has a part do something."""

    do: str = Field(pattern=r"^[\w-]+\.[\w-]+$", max_length=130, title="Action")
    given: dict[Name, Expression] = Field(default_factory=dict, title="With")

    @property
    def part(self) -> str:
        return self.do.partition(".")[0]


class WaitStep(_Step):
    """Lets time pass."""

    wait: Expression = Field(title="Length")


class WaitForStep(_Step):
    """Waits for the server's answer, or for the player's next press in a round that takes bets in stages."""

    wait_for: Literal["answer", "press"] = Field(title="Wait for")


class MarkStep(_Step):
    """Names this moment of the phase, for cue rows to hang on."""

    mark: Name = Field(title="Mark")


class SetStep(_Step):
    """Changes values, one after another. A skip never passes over it."""

    set: dict[ValueName, Expression] = Field(title="Values")


class EachStep(_Step):
    """Runs its steps once for each item of a list."""

    each: Expression = Field(title="For each of")
    item: ValueName = Field("item", title="Called")
    number: ValueName | None = Field(None, title="Counted as", description="From 1.")
    scope: Name | None = Field(None, title="Path", description="Its phases' paths start with `PATH[n]/`.")
    stagger: Expression = Field(
        None,
        title="Stagger",
        description="Each item starts this long after the last, without waiting for it.",
    )
    steps: "Steps" = ()


class Arm(SparseModel):
    about: About = Field("", title="Label")
    when: Expression = Field(True, title="If")
    steps: "Steps" = ()


class ChooseStep(_Step):
    """Takes the first branch whose condition holds."""

    choose: tuple[Arm, ...] = Field(max_length=100)

    def bodies(self) -> Iterator[tuple[StepPath, "Steps"]]:
        return ((("choose", number, "steps"), arm.steps) for number, arm in enumerate(self.choose))


class RepeatStep(_Step):
    """Runs its steps for as long as a condition holds. Each pass must wait for a press."""

    repeat: Expression = Field(title="While")
    steps: "Steps" = ()


class CallStep(_Step):
    """Runs the flow's routine of that name, and then each module's."""

    call: Name = Field(title="Routine")
    given: dict[ValueName, Expression] = Field(default_factory=dict, title="With")


class EventsStep(_Step):
    """Presents each of a list of events by its routine, or as a placeholder if it has none."""

    events: Expression = Field(title="Events")


AnyStep: TypeAlias = (
    PhaseStep
    | ClipStep
    | ActionStep
    | WaitStep
    | WaitForStep
    | MarkStep
    | SetStep
    | EachStep
    | ChooseStep
    | RepeatStep
    | CallStep
    | EventsStep
)
KINDS: dict[str, type[AnyStep]] = {
    "phase": PhaseStep,
    "clip": ClipStep,
    "do": ActionStep,
    "wait": WaitStep,
    "wait_for": WaitForStep,
    "mark": MarkStep,
    "set": SetStep,
    "each": EachStep,
    "choose": ChooseStep,
    "repeat": RepeatStep,
    "call": CallStep,
    "events": EventsStep,
}
"""By the key that tells it."""


def kind_of(step: Any) -> str | None:
    fields = step if isinstance(step, dict) else getattr(step, "__dict__", ())
    return next((key for key in KINDS if key in fields), None)


def _tag_of(step: Any) -> str | None:
    """Spelled as the members of a union are, so that messages leave it out of the way to a value."""
    return (kind := kind_of(step)) and f"step[{kind}]"


Step = Annotated[
    Annotated[PhaseStep, Tag("step[phase]")]
    | Annotated[ClipStep, Tag("step[clip]")]
    | Annotated[ActionStep, Tag("step[do]")]
    | Annotated[WaitStep, Tag("step[wait]")]
    | Annotated[WaitForStep, Tag("step[wait_for]")]
    | Annotated[MarkStep, Tag("step[mark]")]
    | Annotated[SetStep, Tag("step[set]")]
    | Annotated[EachStep, Tag("step[each]")]
    | Annotated[ChooseStep, Tag("step[choose]")]
    | Annotated[RepeatStep, Tag("step[repeat]")]
    | Annotated[CallStep, Tag("step[call]")]
    | Annotated[EventsStep, Tag("step[events]")],
    Discriminator(
        _tag_of,
        custom_error_type="step_kind",
        custom_error_message=f"should be a step, with one of the keys {', '.join(KINDS)}",
    ),
]
Steps: TypeAlias = tuple[Step, ...]


def step_place(path: StepPath) -> str:
    """Such as `modules/cascade.json, routine tumble, step 2.1`. A branch counts as a step of its choice."""
    is_module = path[0] == "modules"
    table, *rest = path[1 + is_module :] or ("",)
    words = [f"modules/{path[1]}.json" if is_module else "flow.json"]
    if table in ("routines", "events"):
        words.append(f"{str(table).removesuffix('s')} {rest[0]}")
    if numbers := [str(each + 1) for each in rest if isinstance(each, int)]:
        words.append(f"{'scene, clip' if table == 'scene' else 'step'} {'.'.join(numbers)}")
    return ", ".join(words)


def walk(steps: Steps, path: StepPath) -> Iterator[tuple[StepPath, AnyStep]]:
    """Each step, and then those inside it. Calls are not followed."""
    for number, step in enumerate(steps):
        yield (*path, number), step
        for way, body in step.bodies():
            yield from walk(body, (*path, number, *way))


def expressions_of(step: SparseModel) -> Iterator[tuple[StepPath, str]]:
    """A step's or a fixture's own, each with the way there. An action's literal arguments are among them."""
    fields = vars(step)
    for key in ("when", "index", "focus", "at", "length", "wait", "each", "stagger", "repeat", "events"):
        if isinstance(text := fields.get(key), str):
            yield (key,), text
    for key in ("details", "given", "lengths", "set"):
        for name, text in fields.get(key, {}).items():
            if isinstance(text, str):
                yield (key, name), text
    for number, arm in enumerate(fields.get("choose", ())):
        if isinstance(arm.when, str):
            yield ("choose", number, "when"), arm.when
