"""A flow's expressions: a few of Python's operators, over JSON values and a list of functions.

The text is parsed, and built again from only the forms below, so nothing that was typed can name a Python
object. Whatever takes more than constant time is charged to `Context.spend`.
"""

import ast
import re
import warnings
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any, NamedTuple, Protocol

from studio.project.flow import values
from studio.project.flow.values import StepFault

MAX_EXPRESSION = 1000
_DURATION = re.compile(r"[^\W\d]\w*_ms(?:_per_\w+)?")
_DURATIONS = re.compile(rf"""'[^']*'|"[^"]*"|\.\s*\w+|\b({_DURATION.pattern})\b(?!\s*=[^=])""")
_CHARACTERS_A_UNIT = 25
"""Of work: a long expression costs more."""
_CONSTANTS = {"true": True, "false": False, "null": None}
_ARITHMETIC = (ast.Sub, ast.Mult, ast.Div, ast.FloorDiv, ast.Mod)
_COMPARISONS = (ast.Eq, ast.NotEq, ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.In, ast.NotIn)
_HELPERS = {
    f"_{each.__name__}": each
    for each in (
        values.field,
        values.item,
        values.cut,
        values.added,
        values.number,
        values.weighed,
        values.walked,
    )
}


class Context(Protocol):
    @property
    def values(self) -> Mapping[str, Any]: ...
    @property
    def functions(self) -> Mapping[str, Callable[..., Any]]:
        """Each is given the context first."""

    def spend(self, work: int) -> None: ...
    def duration_ms(self, name: str) -> float: ...


class Compiled(NamedTuple):
    run: Callable[[Context], Any]
    reads: frozenset[str] = frozenset()
    calls: frozenset[str] = frozenset()
    mistake: str = ""
    """Why it cannot be worked out at all."""
    picks_a_length: bool = False
    """If it reads a duration, that is its value."""


def evaluate(context: Context, expression: object) -> Any:
    """In the order that lets it be a context's own method, which saves a call for each expression."""
    if type(expression) is not str:
        return expression
    try:
        if len(expression) > 100:
            context.spend(len(expression) // _CHARACTERS_A_UNIT)
        return compiled(expression).run(context)
    except StepFault as fault:
        raise StepFault(f"{expression.strip()}: {fault.cause}") from None
    except ZeroDivisionError:
        raise StepFault(f"{expression.strip()}: it divides by 0") from None
    except (TypeError, ValueError, OverflowError, RecursionError):
        raise StepFault(f"{expression.strip()}: it is given values of the wrong kind or number") from None


def durations_in(text: str) -> list[str]:
    """Without parsing it, which would slow every start."""
    return [*filter(None, _DURATIONS.findall(text))] if "_ms" in text else []


def is_duration(name: str) -> bool:
    """Such as `show_ms`, or `flight_ms_per_1000px`."""
    return bool(_DURATION.fullmatch(name))


@lru_cache(4096)
def compiled(text: str) -> Compiled:
    builder = _Builder()
    try:
        body = builder.build(written := parsed(text), frozenset())
    except (StepFault, RecursionError) as error:
        cause = error.cause if isinstance(error, StepFault) else "it is nested too deeply"

        def refuse(_: Context) -> None:
            raise StepFault(cause)

        return Compiled(refuse, mistake=cause)
    arguments = ast.arguments([], [ast.arg("_context")], None, [], [], None, [])
    tree = ast.fix_missing_locations(ast.Expression(ast.Lambda(arguments, body)))
    run = eval(compile(tree, "<flow>", "eval"), {"__builtins__": {}, **_HELPERS})
    return Compiled(run, frozenset(builder.reads), frozenset(builder.calls), "", _picks_a_length(written))


def _picks_a_length(node: ast.expr) -> bool:
    match node:
        case ast.IfExp(test=test, body=body, orelse=otherwise):
            names = (each.id for each in ast.walk(test) if isinstance(each, ast.Name))
            is_untimed = not any(name == "ms" or is_duration(name) for name in names)
            return is_untimed and _picks_a_length(body) and _picks_a_length(otherwise)
        case ast.Call(func=ast.Name(id="ms"), args=[ast.Constant(), ast.Constant()]):
            return True
    return isinstance(node, ast.Name | ast.Constant)


def parsed(text: str) -> ast.expr:
    if not text.strip():
        raise StepFault("it is empty")
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(" ".join(text.splitlines()).strip(), mode="eval").body
    except (SyntaxError, ValueError, MemoryError) as error:
        hint = "; text goes between straight quotes" if set(text) & set("‘’“”") else ""
        hint = "; to compare, write ==" if re.search(r"^[^(]*[^=!<>]=[^=]", text) else hint
        raise StepFault(
            f"it cannot be read{hint or '; look at its brackets, quotes and operators'}"
        ) from error


def _of_context(name: str) -> ast.expr:
    return ast.Attribute(ast.Name("_context", ast.Load()), name, ast.Load())


def _helper(name: str, *arguments: ast.expr, spends: bool = False) -> ast.expr:
    context = [ast.Name("_context", ast.Load())] * spends
    return ast.Call(ast.Name(f"_{name}", ast.Load()), [*context, *arguments], [])


class _Builder:
    def __init__(self) -> None:
        self.reads: set[str] = set()
        self.calls: set[str] = set()

    def build(self, node: ast.expr, own: frozenset[str]) -> ast.expr:
        """`own` are the names of the items of the lists that it is inside."""

        def built(inner: ast.expr | None) -> ast.expr:
            return self.build(inner, own) if inner else ast.Constant(None)

        match node:
            case ast.Constant(value=str() | bool() | None as value):
                return ast.Constant(value)
            case ast.Constant(value=int() | float() as value):
                return ast.Constant(values.number(value))
            case ast.Name(id=name):
                return self._named(name, own)
            case ast.Attribute(value=whole, attr=name):
                return _helper("field", built(whole), ast.Constant(name))
            case ast.Subscript(value=whole, slice=ast.Slice(lower=first, upper=end, step=None)):
                return _helper("cut", built(whole), built(first), built(end), spends=True)
            case ast.Subscript(value=whole, slice=key):
                return _helper("item", built(whole), built(key))
            case ast.List(elts=items) | ast.Tuple(elts=items):
                return ast.List([built(each) for each in items], ast.Load())
            case ast.BoolOp(op=op, values=operands):
                return ast.BoolOp(op, [built(each) for each in operands])
            case ast.UnaryOp(op=ast.Not() as op, operand=operand):
                return ast.UnaryOp(op, built(operand))
            case ast.UnaryOp(op=ast.USub() as op, operand=operand):
                return ast.UnaryOp(op, _helper("number", built(operand)))
            case ast.BinOp(left=left, op=ast.Add(), right=right):
                return _helper("added", built(left), built(right), spends=True)
            case ast.BinOp(left=left, op=op, right=right) if isinstance(op, _ARITHMETIC):
                sides = _helper("number", built(left)), _helper("number", built(right))
                return _helper("number", ast.BinOp(sides[0], op, sides[1]))
            case ast.Compare(left=left, ops=ops, comparators=others) if all(
                isinstance(op, _COMPARISONS) for op in ops
            ):
                first, *rest = (
                    each if isinstance(each, ast.Constant) else _helper("weighed", each, spends=True)
                    for each in map(built, (left, *others))
                )
                return ast.Compare(first, ops, rest)
            case ast.IfExp(test=test, body=body, orelse=otherwise):
                return ast.IfExp(built(test), built(body), built(otherwise))
            case ast.Call(func=ast.Name(id=name), args=given, keywords=named) if all(k.arg for k in named):
                if len({each.arg for each in named}) < len(named):
                    raise StepFault(f"{name} is given one name twice")
                self.calls.add(name)
                function = ast.Subscript(_of_context("functions"), ast.Constant(name), ast.Load())
                keys = ast.Dict([ast.Constant(k.arg) for k in named], [built(k.value) for k in named])
                arguments = [ast.Name("_context", ast.Load()), *map(built, given)]
                return ast.Call(function, arguments, [ast.keyword(None, keys)] * bool(named))
            case ast.ListComp(elt=each, generators=loops) | ast.GeneratorExp(elt=each, generators=loops):
                return self._listed(each, loops, own)
        raise StepFault(f"an expression cannot hold {ast.unparse(node)[:40]}")

    def _named(self, name: str, own: frozenset[str]) -> ast.expr:
        if name in own:
            return ast.Name(f"own_{name}", ast.Load())
        if name in _CONSTANTS:
            return ast.Constant(_CONSTANTS[name])
        if is_duration(name):
            return ast.Call(_of_context("duration_ms"), [ast.Constant(name)], [])
        self.reads.add(name)
        return ast.Subscript(_of_context("values"), ast.Constant(name), ast.Load())

    def _listed(self, each: ast.expr, loops: list[ast.comprehension], own: frozenset[str]) -> ast.expr:
        built, work = (
            [],
            ast.Constant(1 + sum(len(ast.unparse(node)) for node in (each, *loops)) // _CHARACTERS_A_UNIT),
        )
        for loop in loops:
            if loop.is_async or not isinstance(loop.target, ast.Name):
                raise StepFault("a list's item needs one plain name, as in [win.amount for win in wins]")
            items = _helper("walked", self.build(loop.iter, own), work, spends=True)
            own |= {loop.target.id}
            conditions = [self.build(condition, own) for condition in loop.ifs]
            built.append(
                ast.comprehension(ast.Name(f"own_{loop.target.id}", ast.Store()), items, conditions, 0)
            )
        return ast.ListComp(self.build(each, own), built)
