"""What expressions know before any round, and so which steps can never run."""

import ast
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

from studio.project.flow.expression import compiled, evaluate, parsed
from studio.project.flow.values import MAX_ITEMS, Named, StepFault

FACTS = ("switch", "module", "has")
AT_OR_BELOW_STAKE, SUBDUED = "at_or_below_stake", "subdued"
"""The functions that tell of the round's return."""


class Facts:
    """A context in which only `switch`, `module` and `has` are known."""

    def __init__(self, known: Mapping[str, Any], at_or_below_stake: bool | None = None) -> None:
        """`at_or_below_stake` is what to suppose of the round's return."""
        self.values = Named("value", known)
        subdued = at_or_below_stake if known.get("has", {}).get("subdued_losses") else False
        supposed = {AT_OR_BELOW_STAKE: at_or_below_stake, SUBDUED: subdued}
        self.functions: Mapping[str, Callable[..., Any]] = Named(
            "function",
            {name: lambda _, told=told: told for name, told in supposed.items() if told is not None},
        )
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
        if not self.may_decide(condition):
            return None
        return None if compiled(condition).mistake else self.verdict_on(parsed(condition))

    def may_decide(self, condition: str) -> bool:
        names = (*FACTS, *self.functions)
        return condition.strip() in ("true", "false") or any(name in condition for name in names)

    def verdict_on(self, node: ast.expr) -> bool | None:
        if isinstance(node, ast.BoolOp):
            found, deciding = {self.verdict_on(each) for each in node.values}, isinstance(node.op, ast.Or)
            return deciding if deciding in found else None if None in found else not deciding
        if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not):
            return None if (inner := self.verdict_on(node.operand)) is None else not inner
        with suppress(StepFault):
            return bool(evaluate(self, ast.unparse(node)))
        return None
