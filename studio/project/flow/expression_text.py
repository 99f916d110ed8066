"""Taking an expression's text apart, and changing pieces of it."""

import ast
import re
from typing import NamedTuple

from studio.project.flow.expression import compiled, parsed

_NAMES = re.compile(r"""'[^']*'|"[^"]*"|\.\s*\w+|\b([^\W\d]\w*)\b(?!\s*(?:=[^=]|\())""")
_SELF_CONTAINED = (ast.Name, ast.Constant, ast.Attribute, ast.Subscript, ast.Call, ast.List, ast.ListComp)
_JOINTS: dict[type, str] = {
    **{ast.Eq: "is", ast.NotEq: "is not", ast.Lt: "is under", ast.LtE: "is at most", ast.Gt: "is over"},
    **{ast.GtE: "is at least", ast.In: "is in", ast.NotIn: "is not in", ast.And: "and", ast.Or: "or"},
    **{ast.Add: "plus", ast.Sub: "minus", ast.Mult: "times", ast.Div: "over", ast.FloorDiv: "over"},
    ast.Mod: "modulo",
}


class Operands(NamedTuple):
    function: str
    """Empty for an operator."""
    texts: list[str]
    joints: tuple[str, ...] = ()
    """For an operator, the word before each."""


def written(expression: object) -> str:
    """A value that stands for itself, as it would be typed."""
    if expression is None or isinstance(expression, bool):
        return "null" if expression is None else str(expression).lower()
    return f"{expression:.12g}" if isinstance(expression, float) else str(expression)


def stored(text: str) -> str | int | float | bool:
    """The reverse of `written`."""
    text = text.strip()
    if re.fullmatch(r"-?[0-9]{1,15}(\.[0-9]+)?", text):
        return float(text) if "." in text else int(text)
    return text == "true" if text in ("true", "false") else text


def enclosed(text: str) -> str:
    """Fit to stand beside an operator."""
    return text if compiled(text).mistake or isinstance(parsed(text), _SELF_CONTAINED) else f"({text})"


def _operands(node: ast.expr) -> list[ast.expr]:
    match node:
        case ast.Call(args=given):
            return given
        case ast.BinOp(left=left, right=right) | ast.Compare(left=left, comparators=[right]):
            return [left, right]
        case ast.BoolOp(values=given) | ast.List(elts=given):
            return given
        case ast.IfExp(body=body, test=test, orelse=otherwise):
            return [body, test, otherwise]
    return []


def operands_of(text: str) -> Operands:
    """What its outermost function or operator works on."""
    if compiled(text).mistake:
        return Operands("", [])
    node = parsed(text)
    function = ast.unparse(node.func) if isinstance(node, ast.Call) else ""
    texts = [ast.unparse(each) for each in _operands(node)]
    if isinstance(node, ast.IfExp):
        return Operands("", texts, ("this", "if", "otherwise"))
    operator = node.ops[0] if isinstance(node, ast.Compare) else getattr(node, "op", None)
    return Operands(function, texts, ("this", *[_JOINTS.get(type(operator), "then")] * len(texts[1:])))


def with_operand(text: str, number: int, operand: str) -> str:
    """Raises `StepFault` if the operand cannot be read."""
    tree, new = parsed(text), parsed(operand)
    old = _operands(tree)[number]

    class Swap(ast.NodeTransformer):
        def visit(self, node: ast.AST) -> ast.AST:
            return new if node is old else self.generic_visit(node)

    return ast.unparse(Swap().visit(tree))


def with_value_renamed(text: str, name: str, new_name: str) -> str:
    """Fields, functions and words in quotes are left alone."""
    return _NAMES.sub(lambda found: new_name if found[1] == name else found[0], text)


def with_switch_renamed(text: str, name: str, new_name: str) -> str:
    return re.sub(rf"(?<![\w.])switch\.{name}\b", f"switch.{new_name}", text)


def with_argument_renamed(text: str, function: str, name: str, new_name: str) -> str:
    """Where the name, in quotes, is the first thing that the function is given."""
    call = rf"""(?<![\w.])({function}\s*\(\s*)(['"]){re.escape(name)}\2"""
    return re.sub(call, lambda found: f"{found[1]}{new_name!r}", text)
