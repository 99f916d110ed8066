"""A recording of an emitter from a game, run through the simulation for comparison."""

import math
from pathlib import Path
from typing import Annotated, Any, Literal, Self

import numpy as np
from pydantic import Field, model_validator

from studio.base.errors import InputError
from studio.base.files import read_json
from studio.base.model import Foreign, Model, validate
from studio.particles.actions import Action, check_action
from studio.particles.expect import refuse
from studio.particles.keys import LARGEST, as_list, setting
from studio.particles.limits import frame_work
from studio.particles.preset import Preset
from studio.particles.state import ParticleState

MAX_FRAMES = 1_000_000
MAX_UPDATES = 2_000_000_000
MAX_ROWS = 2_000_000
# The frames of the texture that cases are recorded with.
FRAME_NAMES = tuple(str(number) for number in range(10))

_Frame = Annotated[int, Field(ge=0, le=MAX_FRAMES)]
_Measure = Annotated[float, Field(ge=-LARGEST, le=LARGEST, strict=True)]


class _Placement(Model):
    x: _Measure = 0
    y: _Measure = 0
    scale: _Measure = 1


class _Call(Model):
    frame: _Frame
    call: str
    args: list[Any] = Field(default_factory=list)


class _Sample(Foreign):
    frame: _Frame


class Case(Preset):
    rng: Literal["mulberry32"] = "mulberry32"
    seed: int
    step_hz: Annotated[float, Field(ge=1, le=1000, strict=True)]
    step_ms: float | None = None
    frames: _Frame
    emitter: _Placement = _Placement()
    actions: list[_Call] = Field(default_factory=list)
    samples: list[_Sample] = Field(default_factory=list)
    # What the recording says about itself, and what it found.
    phaser: Any = None
    name: Any = None
    columns: Any = None
    events: Any = None
    alive: Any = None

    @property
    def calls(self) -> list[Action]:
        return [Action(action.frame, action.call, action.args) for action in self.actions]

    @model_validator(mode="after")
    def _can_be_run(self) -> Self:
        if self.step_ms is not None and not math.isclose(self.step_ms, 1000 / self.step_hz, rel_tol=1e-3):
            refuse("step_ms", f"should be 1000 / step_hz, which is {1000 / self.step_hz:.4f}")
        for index, action in enumerate(self.calls):
            check_action(action, len(as_list(setting(self.config, "emitZone"))), f"actions.{index}")
        for index, sample in enumerate(self.samples):
            if sample.frame > self.frames:
                refuse(f"samples.{index}.frame", f"is after the last frame, {self.frames}")
        if self.frames * frame_work(self.config) > MAX_UPDATES:
            refuse("frames", f"is too many for so many particles; the limit is {MAX_UPDATES:,} updates")
        return self


def run_case(path: Path) -> dict[str, Any]:
    """The number alive at every frame, and the particles at each sampled one, in the recording's form."""
    case = validate(Case, read_json(path), path)
    try:
        return simulate_case(case)
    except InputError as error:
        raise InputError(error.cause, path, error.place) from error


def simulate_case(case: Case) -> dict[str, Any]:
    # Loaded only now, so that bad input is refused without waiting for numba.
    from studio.particles.simulation import Simulation

    simulation = Simulation(
        case, FRAME_NAMES, seed=case.seed, rate=case.step_hz, actions=case.calls, **case.emitter.model_dump()
    )
    alive = simulation.alive_counts(case.frames).tolist()
    frames = [sample.frame for sample in case.samples]
    if (rows := sum(alive[frame] for frame in frames)) > MAX_ROWS:
        raise InputError(f"would list {rows:,} particles; the limit is {MAX_ROWS:,}", place="samples")
    samples = [{"frame": frame, "particles": _rows(simulation.at(frame))} for frame in frames]
    return {"alive": alive, "samples": samples}


def _rows(state: ParticleState) -> list[list[Any]]:
    columns = (state.x, state.y, state.scale_x, state.scale_y, state.angle, state.alpha, state.tint)
    # Adding zero turns -0.0 into 0.0.
    table = np.column_stack(columns).round(4) + 0.0
    return [
        [*(value if math.isfinite(value) else None for value in row), FRAME_NAMES[frame]]
        for row, frame in zip(table.tolist(), state.frame.tolist(), strict=True)
    ]
