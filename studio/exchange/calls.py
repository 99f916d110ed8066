"""What the text goes on to do to an emitter: taken into the preset, told as left out, or a problem."""

from typing import Any

from studio.exchange.draft import Draft, Problem
from studio.exchange.emitters import Found, chain
from studio.exchange.script.evaluate import Evaluator
from studio.exchange.script.limits import refuse_more_parts
from studio.exchange.script.syntax import FUNCTIONS, Syntax
from studio.exchange.script.values import Table
from studio.particles.keys import as_list

_LAYOUT = {"setDepth", "setPosition", "setX", "setY", "setScale", "setScrollFactor", "setName"}
_LAYOUT |= {"startFollow", "stopFollow", "depth", "x", "y", "scale"}
_TIMING = {"start", "stop", "pause", "resume", "destroy", "remove", "killAll", "setVisible", "setActive"}
_TIMING |= {"visible", "active", "emitting", "on", "once", "off", "explode", "emitParticle", "emitParticleAt"}
# Each method, and the config keys that its arguments set.
_SETTERS = {
    "setBlendMode": ("blendMode",),
    "setFrequency": ("frequency", "quantity"),
    "flow": ("frequency", "quantity", "stopAfter"),
    "start": ("advance", "duration"),
    "setQuantity": ("quantity",),
    "setParticleGravity": ("gravityX", "gravityY"),
    "setParticleLifespan": ("lifespan",),
    "setRadial": ("radial",),
    "setSortProperty": ("sortProperty",),
    "setEmitterFrame": ("frame",),
    "setAnim": ("anim",),
    "setTexture": ("texture",),
}
_OLD_SETTERS = {
    "setGravity": ("gravityX", "gravityY"),
    "setPosition": ("x", "y"),
    **{
        f"set{key[0].upper()}{key[1:]}": (key,)
        for key in (
            *("speed", "speedX", "speedY", "scale", "scaleX", "scaleY", "gravityX", "gravityY"),
            *("alpha", "tint", "angle", "lifespan", "frame", "emitZone", "deathZone"),
        )
    },
}
_ZONES = {"addEmitZone": "emitZone", "addDeathZone": "deathZone"}
_BOUNDS = ("x", "y", "width", "height")
# Each method that emits at once, and which of its arguments is the count.
_BURSTS = {"explode": 0, "emitParticle": 0, "emitParticleAt": 2}
_BRANCHES = {"if_statement", "else_clause", "switch_case", "ternary_expression", "binary_expression"}
_BRANCHES |= {"for_statement", "for_in_statement", "while_statement", "do_statement", *FUNCTIONS}


def apply_calls(draft: Draft, found: Found, evaluator: Evaluator) -> None:
    calls, writes = _uses(found.node, evaluator) if found.node is not found.config else ([], [])
    managers = _uses(found.manager, evaluator)[0] if found.manager else []
    refuse_more_parts(len(calls) + len(managers), "calls on one emitter", draft.line)
    # A manager's `setScale` is the whole effect's, where its emitter's is each particle's.
    setters = _SETTERS | (_OLD_SETTERS if found.before_3_60 else {})
    flows = any(call.method in ("start", "flow") for call in calls)
    flows |= (
        draft.config.get("emitting", draft.config.get("on", True)) and draft.config.get("frequency") != -1
    )
    burst_taken, own = False, set(calls)
    for call in dict.fromkeys(calls + managers):
        name, values = call.method, evaluator.items(call.arguments)
        at_once = _branch(call) is _branch(found.node)
        if name == "createEmitter" or name.startswith(("get", "is")):
            continue
        if name in _BURSTS and not burst_taken and (not flows or (at_once and name == "explode")):
            burst_taken = True
            count = values[_BURSTS[name] :][:1]
            _set(draft, call, dict(zip(("frequency", "quantity"), (-1, *count), strict=False)))
        elif at_once and _take(draft, call, values, setters if call in own else {}):
            continue
        elif (name == "start" and values) or not _told_as_left_out(draft, name, call.line):
            cause = "cannot be held by a preset" if at_once else "is called later, or only sometimes"
            draft.problems.append(Problem(call.line, name, cause))
    for target in writes:
        name = target.fields.get("property", target).brief
        if not _told_as_left_out(draft, name, target.line):
            draft.problems.append(Problem(target.line, target.brief, "is changed by the code"))


def _uses(made: Syntax, evaluator: Evaluator) -> tuple[list[Syntax], list[Syntax]]:
    calls = chain(made)
    variable = evaluator.names.holder(calls[-1])
    if not variable or calls[-1].method == "createGravityWell":
        return calls[1:], []
    # A variable may hold one emitter after another.
    start = made.start
    end = min(
        (value.start for value in variable.values if value.start > start and value.arguments), default=None
    )
    first = not any(
        value.start < start and value.arguments for value in variable.values if value is not calls[-1]
    )

    def ours(node: Syntax) -> bool:
        return (first or node.start > start) and (end is None or node.start < end)

    later = [each for call in variable.calls if ours(call) for each in _until_another(chain(call))]
    return _until_another(calls[1:]) + later, list(filter(ours, variable.writes))


def _until_another(calls: list[Syntax]) -> list[Syntax]:
    """What follows `createEmitter` in a chain is called on that emitter."""
    return calls[: next((at for at, call in enumerate(calls) if call.method == "createEmitter"), None)]


def _branch(node: Syntax) -> Syntax | None:
    return next((each for each in node.ancestors() if each.kind in _BRANCHES), None)


def _told_as_left_out(draft: Draft, name: str, line: int) -> bool:
    home = "the layout" if name in _LAYOUT else "the timing table" if name in _TIMING else ""
    if home:
        draft.tell(line, f"{name}: left out; it belongs to {home}")
    return bool(home)


def _take(draft: Draft, call: Syntax, values: list[Any], setters: dict[str, tuple[str, ...]]) -> bool:
    name, config = call.method, draft.config
    if not values:
        return False
    if name == "createGravityWell":
        draft.gravity_wells.append(
            Table().merge(values[0], call.line) if isinstance(values[0], dict) else values[0]
        )
    elif name in _ZONES:
        _set(draft, call, {_ZONES[name]: [*as_list(config.get(_ZONES[name]) or []), *as_list(values[0])]})
    elif name in ("addParticleBounds", "setBounds") and not config.get("bounds"):
        box = values[0] if len(values) == 1 else dict(zip(_BOUNDS, values, strict=False))
        sides = zip(("collideLeft", "collideRight", "collideTop", "collideBottom"), values[4:], strict=False)
        _set(draft, call, {"bounds": box, **dict(sides)})
    elif name == "setConfig" and isinstance(values[0], dict) and not config:
        config.merge(values[0], call.line)
    elif len(values) <= len(setters.get(name, ())):
        _set(draft, call, dict(zip(setters[name], values, strict=False)))
    else:
        return False
    return True


def _set(draft: Draft, call: Syntax, values: dict[str, Any]) -> None:
    draft.config.merge(values, call.line)
    burst = ", so that the preset is one burst" if call.method in _BURSTS else ""
    draft.tell(call.line, f"{call.method}: taken into the config as {' and '.join(values)}{burst}")
