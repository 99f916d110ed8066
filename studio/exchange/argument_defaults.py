"""What a function's own text gives an argument that is left out. An effect is imported as so called."""

from studio.exchange.script.names import Names
from studio.exchange.script.syntax import FUNCTIONS, Syntax


def default_of(node: Syntax, root: Syntax, names: Names) -> Syntax | None:
    """The 12 of `(count = 12)` or of `options.count ?? 12`, unless a call in the text gives that argument."""
    fallback, subject = None, node
    if node.kind == "binary_expression" and node["operator"].kind in ("??", "||"):
        fallback, subject = node["right"], node["left"]
        while subject.kind == "member_expression":
            subject = subject["object"]
    variable = names.variable(subject) if subject.kind.endswith("identifier") else None
    if not variable or not variable.varies or variable.values:
        return None
    for function in (each for each in node.ancestors() if each.kind in FUNCTIONS):
        for at, parameter in enumerate(
            function["parameters"].children if "parameters" in function.fields else []
        ):
            if (name := parameter.fields.get("pattern")) and names.variable(name) is variable:
                return None if _is_given(function, at, root) else fallback or parameter.fields.get("value")
    return None


def _is_given(function: Syntax, at: int, root: Syntax) -> bool:
    """Whatever a function with no name is handed to may give it anything."""
    label = function.fields.get("name") or (function.parent.fields.get("name") if function.parent else None)
    return not label or any(node.method == label.text and len(node.arguments) > at for node in root.walk())
