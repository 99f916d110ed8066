"""Which declaration a name refers to, and everything that the text does to it."""

from collections import defaultdict
from dataclasses import dataclass, field

from studio.exchange.script.syntax import FUNCTIONS, Syntax

_CLASSES = {"class_declaration", "abstract_class_declaration", "class"}
_BLOCKS = {"statement_block", "for_statement", "for_in_statement", "switch_body", "catch_clause", *FUNCTIONS}
_IDENTIFIERS = {"identifier", "shorthand_property_identifier", "shorthand_property_identifier_pattern"}
_ACCESSES = {"member_expression", "subscript_expression"}


@dataclass(eq=False)
class Variable:
    values: list[Syntax] = field(default_factory=list)
    """What it is given. A name within a pattern stands for its part of what is taken apart."""
    varies: bool = False
    """It is a parameter or a counter."""
    writes: list[Syntax] = field(default_factory=list)
    """Its properties, where they are assigned or deleted."""
    calls: list[Syntax] = field(default_factory=list)
    """The calls of its methods, and of `Object.assign` on it."""


class Names:
    def __init__(self, root: Syntax) -> None:
        self._root = root
        self._variables: dict[tuple[Syntax, str], Variable] = defaultdict(Variable)
        self._classes: dict[str, Syntax] = {}
        nodes = list(root.walk())
        for node in nodes:
            self._declare(node)
        for node in nodes:
            self._note_use(node)

    def variable(self, node: Syntax) -> Variable | None:
        """The variable that `name`, `this.name` or `Class.name` refers to."""
        if node.kind in _IDENTIFIERS:
            name = node.text
            scope = next((each for each in node.ancestors() if (each, name) in self._variables), self._root)
            return self._variables[scope, name]
        if node.kind == "member_expression":
            owner = node["object"]
            if owner.kind == "this":
                return self._variables[self._around(node, _CLASSES), "." + node["property"].text]
            if owner.kind == "identifier" and owner.text in self._classes:
                return self._variables[self._classes[owner.text], "." + node["property"].text]
        return None

    def holder(self, value: Syntax) -> Variable | None:
        """The variable that an expression is put straight into."""
        parent = value.parent
        if parent and parent.kind == "public_field_definition":
            return self._field(parent)
        if parent and parent.kind in ("variable_declarator", "assignment_expression"):
            return self.variable(parent.children[0])
        return None

    def _field(self, definition: Syntax) -> Variable:
        return self._variables[self._around(definition, _CLASSES), "." + definition["name"].text]

    def _around(self, node: Syntax, kinds: set[str]) -> Syntax:
        return next((each for each in node.ancestors() if each.kind in kinds), self._root)

    def _declare(self, node: Syntax) -> None:
        value = node.fields.get("value")
        if node.kind in _CLASSES and "name" in node.fields:
            self._classes[node["name"].text] = node
        elif node.kind == "public_field_definition" and value:
            self._field(node).values.append(value)
        elif node.kind in ("enum_declaration", "function_declaration"):
            self._variables[self._around(node, _BLOCKS), node["name"].text].values.append(node)
        elif node.kind == "variable_declarator":
            hoisted = node.parent and node.parent.kind == "variable_declaration"
            scope = self._around(node, FUNCTIONS if hoisted else _BLOCKS)
            for name in _bound_by(node["name"]):
                variable = self._variables[scope, name.text]
                if value:
                    variable.values.append(value if name is node["name"] else name)
        if node.kind in _BLOCKS:
            for pattern in filter(None, map(node.fields.get, ("parameters", "parameter", "left"))):
                for name in _bound_by(pattern):
                    self._variables[node, name.text].varies = True

    def _note_use(self, node: Syntax) -> None:
        if node.kind == "assignment_expression":
            self._note_write(node["left"], node["right"])
        elif node.kind == "augmented_assignment_expression":
            self._note_write(node["left"], None)
        elif node.kind == "update_expression" or (
            node.kind == "unary_expression" and node["operator"].kind == "delete"
        ):
            self._note_write(node["argument"], None)
        elif target := node.receiver:
            if node["function"].brief == "Object.assign" and node.arguments:
                target = node.arguments[0]
            if variable := self._owner(target):
                variable.calls.append(node)

    def _note_write(self, target: Syntax, value: Syntax | None) -> None:
        if target.kind.endswith("_pattern"):
            for name in _bound_by(target):
                self._note_write(name, None)
        elif variable := self.variable(target):
            variable.values.extend([value] if value else [])
            variable.varies |= value is None
        elif variable := self._owner(target):
            variable.writes.append(target)

    def _owner(self, node: Syntax) -> Variable | None:
        while not (variable := self.variable(node)) and node.kind in _ACCESSES:
            node = node["object"]
        return variable


def _bound_by(pattern: Syntax) -> list[Syntax]:
    if pattern.kind in _IDENTIFIERS:
        return [pattern]
    if pattern.kind in _ACCESSES:
        return []
    inner = pattern.fields.get("pattern") or pattern.fields.get("left") or pattern.fields.get("value")
    return [name for part in ([inner] if inner else pattern.children) for name in _bound_by(part)]
