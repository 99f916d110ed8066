"""Works out what an expression comes to, from the text alone. Nothing in the text is ever called."""

from collections.abc import Callable, Mapping
from typing import Any

from studio.exchange.script import known, literals
from studio.exchange.script.limits import MAX_VALUES, refuse_deeper, refuse_growth
from studio.exchange.script.names import Names, Variable
from studio.exchange.script.syntax import FUNCTIONS, Syntax
from studio.exchange.script.values import ScriptObject, Unknown, as_text, asked_for, tidy, unknown_among

_KEYWORDS = {"true": True, "false": False, "null": None, "undefined": None}
_REFERENCES = {"identifier", "shorthand_property_identifier", "member_expression", "subscript_expression"}
_CHANGING_METHODS = ("push", "pop", "shift", "unshift", "splice", "sort", "reverse", "fill", "set", "assign")


class Evaluator:
    def __init__(
        self, root: Syntax, defines: Mapping[str, Any], outside: Callable[[Syntax], Any] | None = None
    ) -> None:
        """`outside` is asked for what the text does not give, and answers None if it cannot tell either."""
        self._outside = outside
        self.names = Names(root)
        self.used_defines: set[str] = set()
        self.repeated: list[tuple[int, str]] = []
        """The line and name of each key that an object has already had."""
        self._defines = {name.replace(" ", ""): (name, value) for name, value in defines.items()}
        self._results: dict[Syntax | Variable, Any] = {}
        self._depth = self._made = 0

    def value(self, node: Syntax) -> Any:
        """Results are shared, so a caller copies before it changes one."""
        if node not in self._results:
            self._depth += 1
            refuse_deeper(self._depth, node.line)
            self._results[node] = asked_for(node, "depends on itself")
            try:
                self._results[node] = self._work_out(node)
            except (ArithmeticError, AttributeError, LookupError, TypeError):
                self._results[node] = asked_for(node, "cannot be worked out from this text")
            except ValueError as error:
                self._results[node] = asked_for(node, f"cannot be worked out ({error})")
            if self._outside and isinstance(self._results[node], Unknown):
                answer = self._outside(node)
                self._results[node] = self._results[node] if answer is None else answer
            self._depth -= 1
        return self._results[node]

    def defined(self, name: str) -> Any:
        self.used_defines.add(name)
        return self._defines.get(name, ("", None))[1]

    def items(self, nodes: list[Syntax]) -> list[Any]:
        """A list's items, or a call's arguments."""
        found = []
        for node in nodes:
            if node.kind != "spread_element":
                found.append(self.value(node))
            elif isinstance(spread := self.value(node.children[0]), list):
                found.extend(self._counted(spread, node))
            else:
                found.append(unknown_among([spread]) or asked_for(node.children[0], "is not a list"))
        return found

    def _work_out(self, node: Syntax) -> Any:
        kind = node.kind
        if self._defines and (kind in _REFERENCES or kind.endswith("_expression")):
            name, given = self._defines.get(node.brief.replace(" ", ""), ("", None))
            if name:
                self.used_defines.add(name)
                return given
        if kind in _KEYWORDS:
            return _KEYWORDS[kind]
        if kind in _REFERENCES:
            return self._reference(node)
        if kind in FUNCTIONS:
            return Unknown("is code, which cannot be previewed", node.line)
        match kind:
            case "number":
                return literals.read_number(node)
            case "string" | "template_string":
                pieces = [
                    self.value(part.children[0]) if part.children else literals.read_piece(part)
                    for part in node.children
                ]
                return self._apply(lambda *each: literals.join_pieces([*map(as_text, each)]), pieces, node)
            case "array":
                return self.items(node.children)
            case "object":
                return self._object(node)
            case "enum_declaration":
                return self._enum(node["body"])
            case "unary_expression":
                return self._apply(known.UNARY[node["operator"].kind], [self.value(node["argument"])], node)
            case "binary_expression":
                return self._binary(node)
            case "ternary_expression":
                test = self.value(node["condition"])
                branch = node["consequence" if known.truthy(test) else "alternative"]
                return test if isinstance(test, Unknown) else self.value(branch)
            case "call_expression":
                return self._call(node)
            case "new_expression" if node.method in known.CONSTRUCTORS:
                return known.CONSTRUCTORS[node.method](*self.items(node.arguments))
        return asked_for(node)

    def _counted(self, value: Any, node: Syntax) -> Any:
        self._made += len(value) if isinstance(value, str | list | dict) else 0
        return value if self._made <= MAX_VALUES else refuse_growth(node.line)

    def _apply(self, function: Callable[..., Any], arguments: list[Any], node: Syntax) -> Any:
        if unknown := unknown_among(arguments):
            return unknown
        if node.kind == "string":
            return function(*arguments)
        if sum(len(each) for each in arguments if isinstance(each, str)) > MAX_VALUES:
            refuse_growth(node.line)
        result = self._counted(function(*arguments), node)
        return tidy(result) if isinstance(result, float) else result

    def _binary(self, node: Syntax) -> Any:
        sign, left = node["operator"].kind, self.value(node["left"])
        if sign in ("&&", "||", "??"):
            settled = left is not None if sign == "??" else known.truthy(left) == (sign == "||")
            return left if settled or isinstance(left, Unknown) else self.value(node["right"])
        return self._apply(known.BINARY[sign], [left, self.value(node["right"])], node)

    def _call(self, node: Syntax) -> Any:
        name = node["function"].brief.removeprefix("Phaser.")
        if name in known.FUNCTIONS:
            return self._apply(known.FUNCTIONS[name], self.items(node.arguments), node)
        if name == "Object.assign":
            merged = ScriptObject()
            for argument in node.arguments:
                self._spread(merged, argument)
            return merged
        if node.method in known.FRAME_LISTS:
            texture, *rest = self.items(node.arguments)
            if not rest:
                return asked_for(node, "takes every frame of a texture that the project lacks")
            unknown = unknown_among(
                [*rest[0].values(), *rest[0].get("frames", [])] if isinstance(rest[0], dict) else rest
            )
            return unknown or self._counted(known.FRAME_LISTS[node.method](texture, rest[0]), node)
        return asked_for(node, "is known only when the game runs")

    def _object(self, node: Syntax) -> ScriptObject:
        table, written = ScriptObject(), set()
        for entry in node.children:
            if entry.kind == "spread_element":
                self._spread(table, entry.children[0])
                continue
            label = entry.fields.get("key") or entry.fields.get("name") or entry
            key = self._key(label)
            if isinstance(key, Unknown):
                table.put(label.brief, key, entry.line)
            else:
                if key in written:
                    self.repeated.append((entry.line, key))
                written.add(key)
                table.put(key, self.value(entry.fields.get("value", entry)), entry.line)
        return table

    def _key(self, label: Syntax) -> str | Unknown:
        if label.kind.endswith("identifier"):
            return label.text
        key = self.value(label.children[0] if label.kind == "computed_property_name" else label)
        return key if isinstance(key, Unknown) else as_text(key)

    def _spread(self, table: ScriptObject, node: Syntax) -> None:
        value = self.value(node)
        if isinstance(value, dict):
            table.merge(self._counted(value, node), node.line)
        elif value:
            unknown = unknown_among([value]) or asked_for(node, "is not an object")
            table.put(f"...{node.brief}", unknown, node.line)

    def _enum(self, body: Syntax) -> dict[Any, Any]:
        members: dict[Any, Any] = {}
        value = -1
        for member in body.children:
            value = self.value(member["value"]) if "value" in member.fields else value + 1
            members[self._key(member.fields.get("name", member))] = value
        return members

    def _reference(self, node: Syntax) -> Any:
        variable = self.names.variable(node)
        if variable and (variable.values or variable.varies):
            if variable not in self._results:
                self._results[variable] = self._variable(variable, node)
            return self._results[variable]
        if (name := node.brief.removeprefix("Phaser.")) in known.CONSTANTS:
            return known.CONSTANTS[name]
        if variable:
            return asked_for(node)
        owner = self.value(node["object"])
        key: Any = node["property"].text if "property" in node.fields else self.value(node["index"])
        if isinstance(key, Unknown):
            return key
        if isinstance(owner, list) and not unknown_among(self._counted(owner, node)):
            return len(owner) if key == "length" else owner[key] if key >= 0 else None
        return _entry(owner, as_text(key), node)

    def _variable(self, variable: Variable, use: Syntax) -> Any:
        given = [
            node for node in variable.values if node.kind not in ("null", "undefined")
        ] or variable.values
        if variable.varies or len(given) > 1:
            return asked_for(use, "can have more than one value as the game runs")
        value = self._given(given[0], use)
        if isinstance(value, Unknown):
            # A short name is easier to give a value to than the call that it stands for.
            return (
                asked_for(use)
                if given[0].kind == "call_expression" and given[0].brief in value.names
                else value
            )
        if not isinstance(value, list | dict):
            return value
        changes = [call for call in variable.calls if call.method.startswith(_CHANGING_METHODS)]
        for target in variable.writes:
            while self.names.variable(target["object"]) is not variable:
                target = target["object"]
            if isinstance(value, list) or "property" not in target.fields:
                changes.append(target)
                continue
            value = ScriptObject().merge(self._counted(value, target), use.line)
            name, written = self._defines.get(target.brief, ("", asked_for(target, "is changed by the code")))
            self.used_defines.add(name)
            value.put(target["property"].text, written, target.line)
        return asked_for(use, f"is changed by the code on line {changes[0].line}") if changes else value

    def _given(self, node: Syntax, use: Syntax) -> Any:
        entry = node.parent if node.parent and node.parent.kind == "pair_pattern" else node
        pattern = entry.parent
        if pattern and pattern.kind == "object_pattern" and pattern.parent:
            whole = (
                pattern.parent.fields.get("value") if pattern.parent.kind == "variable_declarator" else None
            )
            return _entry(self.value(whole) if whole else None, entry.fields.get("key", entry).text, use)
        return asked_for(use) if pattern and pattern.kind.endswith("_pattern") else self.value(node)


def _entry(owner: Any, key: str, node: Syntax) -> Any:
    """An unknown spread may override any key written before it."""
    if not isinstance(owner, dict) or key not in owner:
        return asked_for(node)
    later = next(name for name in reversed(owner) if name == key or name.startswith("..."))
    return owner[key] if later == key else asked_for(node)
