"""Finds the emitters in a text: calls that make one, presets, or bare configs."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

from studio.base.errors import InputError
from studio.exchange.script.evaluate import Evaluator
from studio.exchange.script.limits import MAX_EMITTERS
from studio.exchange.script.syntax import Syntax
from studio.exchange.script.values import Unknown
from studio.particles.keys import KEYS

# Sprites, tweens, atlases and the game's own config have these keys too.
_SHARED_KEYS = {"x", "y", "name", "texture", "frame", "anim", "scale", "scaleX", "scaleY", "alpha", "angle"}
_SHARED_KEYS |= {"tint", "color", "active", "visible", "duration", "delay", "hold", "bounds", "timeScale"}
_NAMING = {"variable_declarator", "assignment_expression", "public_field_definition", "pair"}


@dataclass(frozen=True)
class Found:
    node: Syntax
    """The call that makes it, or else its object."""
    config: Syntax | None
    texture: Syntax | None = None
    frame: Syntax | None = None
    manager: Syntax | None = None
    """The call that makes the manager that it had before Phaser 3.60."""
    before_3_60: bool = False
    is_preset: bool = False
    is_pixi: bool = False
    position: tuple[Syntax | None, ...] = ()
    name: str = ""

    def __str__(self) -> str:
        return f"{self.name} (line {self.node.line})"


def find_emitters(root: Syntax, evaluator: Evaluator) -> list[Found]:
    """In the order of the text, each with a name of its own."""
    presets = [Found(node, None, is_preset=True) for node in _objects(root, {"config"}) if _is_preset(node)]
    # An exported module's own call only plays its preset.
    played = tuple(f"...{_name(each.node)}.config" for each in presets)
    made = [
        each
        for node in root.walk()
        for each in _made_by(node, evaluator)
        if not any(spread in node.text for spread in played[:MAX_EMITTERS])
    ]
    pixi = [Found(node, node, is_pixi=True) for node in root.walk() if _is_pixi(node)]
    found = presets + made + pixi
    hidden = any(each.config and isinstance(evaluator.value(each.config), Unknown) for each in made)
    if not found or hidden:
        taken = {id(evaluator.value(each.config)) for each in made if each.config}
        found += [Found(node, node) for node in _bare_configs(root) if id(evaluator.value(node)) not in taken]
    if len(found) > MAX_EMITTERS:
        raise InputError(f"has {len(found):,} emitters; the limit is {MAX_EMITTERS}")
    found.sort(key=lambda each: each.node.start)
    names = [_name(each.node) for each in found]
    counts = Counter(names)
    return [
        replace(each, name=name if name and counts[name] == 1 and not name.isdigit() else str(number))
        for number, (each, name) in enumerate(zip(found, names, strict=True), 1)
    ]


def chain(call: Syntax) -> list[Syntax]:
    """`call`, and those chained on after it."""
    calls = [call]
    while (dot := calls[-1].parent) and dot.parent and dot.parent.receiver is calls[-1]:
        calls.append(dot.parent)
    return calls


def _name(node: Syntax) -> str:
    parent = chain(node)[-1].parent
    if not parent or parent.kind not in _NAMING:
        return ""
    label = parent.fields.get("name", parent.children[0])
    return label.brief.removeprefix("this.").strip("'\"")


def _keys(node: Syntax) -> set[str]:
    return {entry.fields.get("key", entry).brief.strip("'\"") for entry in node.children}


def _is_whole_text(node: Syntax) -> bool:
    return bool(node.parent and node.parent.kind == "expression_statement")


def _is_preset(node: Syntax) -> bool:
    return _is_whole_text(node) or "format" in _keys(node)


def _is_pixi(node: Syntax) -> bool:
    keys = _keys(node) if node.kind == "object" else set()
    telling = {"lifetime", "behaviors", "spawnType", "emitterLifetime", "startRotation", "pos", "addAtBack"}
    return len(keys & telling) > 1 and "frequency" in keys and "lifespan" not in keys


def _objects(node: Syntax, keys: set[str]) -> Iterator[Syntax]:
    """The outermost objects that have any of `keys`."""
    if node.kind == "object" and keys & _keys(node):
        yield node
    else:
        for child in node.children:
            yield from _objects(child, keys)


def _bare_configs(root: Syntax) -> list[Syntax]:
    objects = [node for node in root.walk() if node.kind == "object"]
    if whole := [node for node in objects if _is_whole_text(node) and _keys(node) & {*KEYS, "on"}]:
        return whole
    telling = {*KEYS} - _SHARED_KEYS
    # A config may get its telling keys from another, which is then only a part.
    spread = {node.children[0].brief for node in root.walk() if node.kind == "spread_element"}
    parts = {f"...{_name(node)}" for node in _objects(root, telling) if _name(node) in spread}
    found = [node for node in _objects(root, telling | parts) if f"...{_name(node)}" not in parts]
    declared = (node for node in objects if node.parent and node.parent.kind == "variable_declarator")
    return found or [node for node in declared if node.children and _keys(node) <= {*KEYS}]


def _is_factory(node: Syntax, factory: str) -> bool:
    receiver = node.receiver
    return bool(
        receiver and node.method == "particles" and receiver.fields.get("property", receiver).brief == factory
    )


def _made_by(node: Syntax, evaluator: Evaluator) -> Iterator[Found]:
    if node.kind not in ("call_expression", "new_expression"):
        return
    given = [*node.arguments, *[None] * 5]
    if node.kind == "new_expression" and node.method == "ParticleEmitter":
        yield Found(node, given[4], given[3], position=tuple(given[1:3]))
    elif node.method == "createEmitter" and node.receiver and node.receiver.kind != "this":
        manager = _manager(node.receiver, evaluator)
        texture = manager.arguments[0] if manager and manager.arguments else None
        yield Found(node, given[0], texture, manager=manager, before_3_60=True)
    elif _is_factory(node, "make") and given[0]:
        parts = {
            entry["key"].brief.strip("'\""): entry["value"]
            for entry in given[0].children
            if entry.kind == "pair"
        }
        if "config" in parts:
            yield Found(node, parts["config"], parts.get("key"), position=(parts.get("x"), parts.get("y")))
        for config in _each(parts.get("emitters")):
            yield Found(config, config, parts.get("key"), manager=node, before_3_60=True)
    elif _is_factory(node, "add"):
        values = evaluator.items(node.arguments[:3])
        if given[3] or (given[2] and not isinstance(values[-1], dict | list)):
            yield Found(node, given[3], given[2], position=tuple(given[:2]))
        elif given[1] and isinstance(values[-1], dict | list):
            for config in _each(node.arguments[-1]):
                frame = given[1] if given[2] else None
                yield Found(config, config, given[0], frame, manager=node, before_3_60=True)


def _each(configs: Syntax | None) -> list[Syntax]:
    return [] if configs is None else configs.children if configs.kind == "array" else [configs]


def _manager(receiver: Syntax, evaluator: Evaluator) -> Syntax | None:
    variable = evaluator.names.variable(receiver)
    sources = variable.values if variable else [receiver]
    calls = [node for source in sources for node in source.walk() if _is_factory(node, "add")]
    return calls[0] if len(calls) == 1 else None
