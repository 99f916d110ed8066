"""What the text goes on to do to an emitter: taken into the preset, told as left out, or a problem."""

from typing import Any

from studio.exchange.draft import Draft, Problem
from studio.exchange.emitter_uses import untraced_calls, uses
from studio.exchange.find_emitters import Found
from studio.exchange.script.evaluate import Evaluator
from studio.exchange.script.limits import refuse_more_parts
from studio.exchange.script.syntax import FUNCTIONS, Syntax
from studio.exchange.script.values import ScriptObject, Unknown, unknown_among
from studio.particles.keys import KEYS, Form, Kind, as_list, form_of, setting

_LAYOUT = {"setDepth", "setPosition", "setX", "setY", "setScale", "setScrollFactor", "setName"}
_LAYOUT |= {"startFollow", "stopFollow", "depth", "x", "y", "scale"}
_MOVES = {"setPosition", "setX", "setY", "startFollow", "x", "y"}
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
    "setEmitterAngle": ("angle",),
    "setParticleAlpha": ("alpha",),
    "setParticleTint": ("tint",),
    "setParticleScale": ("scaleX", "scaleY"),
    "reserve": ("reserve",),
}
# Each property, and the config key that it sets.
_PROPERTIES = {
    **{name: name for name in ("gravityX", "gravityY", "frequency", "duration", "stopAfter", "timeScale")},
    **{name: name for name in ("maxParticles", "maxAliveParticles", "particleBringToTop", "tintFill")},
    **{name: name for name in ("lifespan", "quantity", "delay", "hold", "bounce", "blendMode")},
    **{name: name for name in ("speed", "speedX", "speedY", "maxVelocityX", "maxVelocityY")},
    **{
        f"particle{key[0].upper()}{key[1:]}": key
        for key in ("x", "y", "angle", "rotate", "alpha", "tint", "scaleX", "scaleY")
    },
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


def apply_calls(
    draft: Draft, found: Found, emitters: list[Found], root: Syntax, evaluator: Evaluator
) -> None:
    names, made = evaluator.names, found.node is not found.config
    calls, writes = uses(found.node, names) if made else ([], [])
    managers = uses(found.manager, names)[0] if found.manager else []
    refuse_more_parts(len(calls) + len(managers) + len(writes), "calls on one emitter", draft.line)
    # A manager's `setScale` is the whole effect's, where its emitter's is each particle's.
    setters = _SETTERS | (_OLD_SETTERS if found.before_3_60 else {})
    flows, burst_taken, own = _flows(draft, found, calls, writes, evaluator), False, set(calls)
    for use in sorted(dict.fromkeys(calls + managers + writes), key=lambda use: use.start + len(use.source)):
        at_once = _branch(use) is _branch(found.node)
        if use.kind != "call_expression":
            _assign(draft, use, at_once, evaluator)
            continue
        name, values = use.method, evaluator.items(use.arguments)
        if name == "createEmitter" or name.startswith(("get", "is")):
            continue
        if name in _BURSTS and not burst_taken and (not flows or (at_once and name == "explode")):
            burst_taken = True
            _burst(draft, use, values)
        elif at_once and _take(draft, use, values, setters if use in own else {}):
            continue
        elif name == "setPosition" and at_once and not found.before_3_60:
            draft.made_at = (values * 2)[:2]
        elif (name == "start" and values) or not _told_as_left_out(draft, name, use.line):
            cause = "cannot be held by a preset" if at_once else "is called later, or only sometimes"
            draft.problems.append(Problem(use.line, name, cause))
    if made and not flows and not burst_taken:
        _untraced_burst(draft, untraced_calls(found, emitters, root, names), evaluator)


def _flows(
    draft: Draft, found: Found, calls: list[Syntax], writes: list[Syntax], evaluator: Evaluator
) -> bool:
    config = draft.config
    switched = {
        evaluator.value(write.parent["right"]) is not False
        for write in writes
        if write.brief.endswith(".emitting") and write.parent and "right" in write.parent.fields
    }
    if True in switched or any(call.method in ("start", "flow") for call in calls):
        return True
    stopped = any(call.method == "stop" and _branch(call) is _branch(found.node) for call in calls)
    starts = config.get("emitting", config.get("on", True)) and config.get("frequency") != -1
    return bool(starts and not stopped and not switched)


def _burst(draft: Draft, call: Syntax, values: list[Any]) -> None:
    at = _BURSTS[call.method]
    count = [each for each in values[at : at + 1] if each is not None]
    _set(draft, call, dict(zip(("frequency", "quantity"), (-1, *count), strict=False)))
    if len(point := values[:2] if at else values[1:3]) < 2:
        return
    # The point takes the place of the config's x and y, unless they go in steps.
    at_corner = draft.made_at == [0, 0] and not unknown_among(point)
    for axis, offset in zip("xy", point, strict=True):
        if form_of(draft.config.get(axis)) is Form.STEPPED:
            at_corner = False
        elif at_corner:
            _set(draft, call, {axis: offset})
        elif axis in draft.config:
            draft.remove(axis, f"left out; {call.method} gives the place")
    if not at_corner:
        draft.made_at = []


def _untraced_burst(draft: Draft, calls: list[Syntax], evaluator: Evaluator) -> None:
    bursts = [call for call in calls if call.method in _BURSTS]
    counts = {"".join(each.text for each in call.arguments[_BURSTS[call.method] :][:1]) for call in bursts}
    if len(counts) == 1 and not any(call.method == "flow" for call in calls):
        _burst(draft, bursts[0], evaluator.items(bursts[0].arguments))
    elif bursts:
        chosen = evaluator.defined("quantity")
        lines = ", ".join(str(call.line) for call in bursts[:8])
        cause = f"is called on lines {lines}; which count is this emitter's?"
        count = Unknown(f"{bursts[0].method} {cause}", bursts[0].line, ("quantity",))
        _set(draft, bursts[0], {"frequency": -1, "quantity": count if chosen is None else chosen})
        draft.made_at = []


def _assign(draft: Draft, target: Syntax, at_once: bool, evaluator: Evaluator) -> None:
    name, statement = target.fields.get("property", target).brief, target.parent
    direct = evaluator.names.variable(target["object"]) and name in _PROPERTIES
    if at_once and direct and statement and statement.kind == "assignment_expression":
        apart = name == "speed" and draft.config.keys() & {"speedX", "speedY"}
        keys = ("speedX", "speedY") if apart else (_PROPERTIES[name],)
        _change(draft, name, target.line, dict.fromkeys(keys, evaluator.value(statement["right"])))
    elif not _told_as_left_out(draft, name, target.line):
        draft.problems.append(Problem(target.line, target.brief, "is changed by the code"))


def _change(draft: Draft, name: str, line: int, values: dict[str, Any]) -> None:
    """Since 3.60, setting a particle's value on a made emitter works only on one that is a single number."""
    config = draft.config
    for key, value in values.items():
        whole = key[:-1] if key[:-1] in ("speed", "scale") and key[:-1] in config else key
        fixed = key not in KEYS or KEYS[key].kind is not Kind.VALUE or draft.before_3_60
        if not fixed and (form_of(setting(config, whole)) not in (Form.FIXED, None) or key == f"{whole}Y"):
            draft.tell(line, f"{name}: left out; Phaser ignores it unless the config's {key} is one number")
        else:
            config.put(key if draft.before_3_60 else whole, value, line)
            draft.tell(line, f"{name}: taken into the config as {key}")


def _branch(node: Syntax) -> Syntax | None:
    return next((each for each in node.ancestors() if each.kind in _BRANCHES), None)


def _told_as_left_out(draft: Draft, name: str, line: int) -> bool:
    home = "the layout" if name in _LAYOUT else "the timing table" if name in _TIMING else ""
    if name in _MOVES:
        draft.made_at = []
    if home:
        draft.tell(line, f"{name}: left out; it belongs to {home}")
    return bool(home)


def _take(draft: Draft, call: Syntax, values: list[Any], setters: dict[str, tuple[str, ...]]) -> bool:
    name, config = call.method, draft.config
    if not values:
        return False
    if name == "createGravityWell":
        draft.gravity_wells.append(
            ScriptObject().merge(values[0], call.line) if isinstance(values[0], dict) else values[0]
        )
    elif name in _ZONES:
        _set(draft, call, {_ZONES[name]: [*as_list(config.get(_ZONES[name]) or []), *as_list(values[0])]})
    elif name in ("addParticleBounds", "setBounds") and not config.get("bounds"):
        box = values[0] if len(values) == 1 else dict(zip(_BOUNDS, values, strict=False))
        sides = zip(("collideLeft", "collideRight", "collideTop", "collideBottom"), values[4:], strict=False)
        _set(draft, call, {"bounds": box, **dict(sides)})
    elif name == "setConfig" and isinstance(values[0], dict) and not config:
        config.merge(values[0], call.line)
    elif name == "updateConfig" and isinstance(values[0], dict):
        for key, value in values[0].items():
            if key in config or key.startswith("..."):
                _set(draft, call, {key: value})
            else:
                draft.tell(
                    call.line, f"{name}: {key} is left out; Phaser updates only keys that the config has"
                )
    elif name == "setParticleSpeed" and len(values) == 1 and not config.keys() & {"speedX", "speedY"}:
        _change(draft, name, call.line, {"speed": values[0]})
    elif len(values) <= len(setters.get(name, ())):
        if name == "setParticleScale":
            values = values[:1] if "scale" in config else (values * 2)[:2]
        _change(draft, name, call.line, dict(zip(setters[name], values, strict=False)))
    else:
        return False
    return True


def _set(draft: Draft, call: Syntax, values: dict[str, Any]) -> None:
    draft.config.merge(values, call.line)
    burst = ", so that the preset is one burst" if "frequency" in values and call.method in _BURSTS else ""
    draft.tell(call.line, f"{call.method}: taken into the config as {' and '.join(values)}{burst}")
