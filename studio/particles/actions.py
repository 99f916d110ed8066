"""Calls that a game makes on its emitter."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from studio.particles import validation
from studio.particles.expect import Check, number, one_of, refuse, switch
from studio.particles.keys import LONGEST_MS, MAX_ADVANCE_MS, MAX_ALIVE


@dataclass(frozen=True)
class Action:
    """Phaser's emitter method `call`, called after step `frame`. Frame 0 comes before any step."""

    frame: int
    call: str
    args: Sequence[Any] = ()


_ANY, _COUNT, _WHOLE = number(), number(0, MAX_ALIVE), number(0, whole=True)
_ADVANCE = number(0, MAX_ADVANCE_MS)

# Each method's number of required arguments, then the check of each argument.
CALLS: dict[str, tuple[int, tuple[Check, ...]]] = {
    "start": (0, (_ADVANCE, number(0, LONGEST_MS))),
    "stop": (0, (switch,)),
    "pause": (0, ()),
    "resume": (0, ()),
    "killAll": (0, ()),
    "explode": (0, (_COUNT, _ANY, _ANY)),
    "emitParticle": (0, (_COUNT, _ANY, _ANY)),
    "emitParticleAt": (0, (_ANY, _ANY, _COUNT)),
    "fastForward": (1, (_ADVANCE,)),
    "flow": (1, (validation.frequency, _COUNT, _WHOLE)),
    "setFrequency": (1, (validation.frequency, _COUNT)),
    "setQuantity": (1, (_COUNT,)),
    "setEmitZone": (1, (_WHOLE,)),
    "setVisible": (1, (switch,)),
    "setPosition": (0, (_ANY, _ANY)),
    "setScale": (0, (_ANY, _ANY)),
    "setParticleGravity": (2, (_ANY, _ANY)),
}


def check_action(action: Action, emit_zones: int, place: str) -> None:
    one_of(CALLS)(action.call, f"{place}.call")
    required, checks = CALLS[action.call]
    if not required <= len(action.args) <= len(checks):
        refuse(
            f"{place}.args", f"{action.call} takes from {required} to {len(checks)}, not {len(action.args)}"
        )
    for index, (check, value) in enumerate(zip(checks, action.args, strict=False)):
        check(value, f"{place}.args.{index}")
    if action.call == "setEmitZone" and 0 < emit_zones <= action.args[0]:
        refuse(f"{place}.args.0", f"is past the last emit zone, which is number {emit_zones - 1}")
