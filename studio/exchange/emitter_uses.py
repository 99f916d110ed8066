"""The calls and assignments that a text makes on one of its emitters."""

from studio.exchange.find_emitters import Found, chain
from studio.exchange.script.names import Names, Variable
from studio.exchange.script.syntax import Syntax

_HANDING_ON = {"arguments", "array", "pair", "object", "return_statement"}


def uses(made: Syntax, names: Names) -> tuple[list[Syntax], list[Syntax]]:
    """The calls on it, and its properties where they are assigned."""
    calls = _calls_in_place(made)
    variable = names.holder(calls[-1])
    own = [call for call in calls[1:] if call.receiver in calls]
    if not variable or calls[-1].method == "createGravityWell":
        return own, []
    # A variable may hold one emitter after another.
    start = calls[-1].start
    end = min(
        (value.start for value in variable.values if value.start > start and value.arguments), default=None
    )
    first = not any(value.start < start and value.arguments for value in variable.values)

    def ours(node: Syntax) -> bool:
        return (first or node.start > start) and (end is None or node.start < end)

    later = [each for call in variable.calls if ours(call) for each in _until_another(chain(call))]
    return _until_another(own) + later, list(filter(ours, variable.writes))


def untraced_calls(found: Found, emitters: list[Found], root: Syntax, names: Names) -> list[Syntax]:
    """If the emitter goes into a list or a function, the calls that are on no emitter that can be named."""
    variable = names.holder(_calls_in_place(found.node)[-1])
    if variable and not _is_handed_on(variable, root, names):
        return []
    traced = {call for each in emitters for call in uses(each.node, names)[0]}
    return [node for node in root.walk() if node.receiver and node not in traced]


def _is_handed_on(variable: Variable, root: Syntax, names: Names) -> bool:
    return any(
        node.parent
        and (node.parent.kind in _HANDING_ON or node in map(node.parent.fields.get, ("right", "value")))
        and names.variable(node) is variable
        for node in root.walk()
    )


def _calls_in_place(made: Syntax) -> list[Syntax]:
    """A helper that is given the emitter alone is taken to return it, as in `keep(add.particles(…))`."""
    calls = chain(made)
    while (given := calls[-1].parent) and given.kind == "arguments" and len(given.children) == 1:
        if not (helper := given.parent) or helper.method in ("push", "unshift"):
            break
        calls += chain(helper)
    return calls


def _until_another(calls: list[Syntax]) -> list[Syntax]:
    """What follows `createEmitter` in a chain is called on that emitter."""
    return calls[: next((at for at, call in enumerate(calls) if call.method == "createEmitter"), None)]
