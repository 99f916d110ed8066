"""What expressions know before any round, and so which steps can never run."""

import ast
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

from studio.project.flow.expression import compiled, evaluate, parsed
from studio.project.flow.values import MAX_ITEMS, Named, StepFault

FACTS = ("switch", "module", "has")


class Facts:
    """A context in which only `switch`, `module` and `has` are known."""

    def __init__(self, known: Mapping[str, Any]) -> None:
        self.values = Named("value", known)
        self.functions: Mapping[str, Callable[..., Any]] = Named("function", {})
        self._spent = 0

    def spend(self, work: int) -> None:
        self._spent += work
        if self._spent > MAX_ITEMS:
            raise StepFault("it takes too much work")

    def duration_ms(self, name: str) -> float:
        raise StepFault(f"{name} belongs to a phase")

    def verdict(self, condition: object) -> bool | None:
        """Whether it always holds or never does. None if that depends on the round."""
        if not isinstance(condition, str):
            return bool(condition)
        if condition.strip() not in ("true", "false") and not any(name in condition for name in FACTS):
            return None
        return None if compiled(condition).mistake else self._of(parsed(condition))

    def _of(self, node: ast.expr) -> bool | None:
        if isinstance(node, ast.BoolOp):
            found, deciding = {self._of(each) for each in node.values}, isinstance(node.op, ast.Or)
            return deciding if deciding in found else None if None in found else not deciding
        if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not):
            return None if (inner := self._of(node.operand)) is None else not inner
        with suppress(StepFault):
            return bool(evaluate(ast.unparse(node), self))
        return None
