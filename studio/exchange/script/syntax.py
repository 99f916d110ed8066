"""Pasted text as a syntax tree, whether it is a whole file or a piece cut out of one."""

import re
import time
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass, field

import tree_sitter
import tree_sitter_typescript

from studio.base.errors import InputError
from studio.exchange.script.limits import MAX_DEPTH, MAX_PARSING_S, MAX_TEXT_BYTES, refuse_deeper

_LANGUAGE = tree_sitter.Language(tree_sitter_typescript.language_typescript())
# A program; an expression; an object's entries; a class's methods; a list's items.
_SURROUNDINGS = ((b"", b""), (b"(", b"\n)"), (b"({", b"\n})"), (b"class _{", b"\n}"), (b"[", b"\n]"))
_FENCE = re.compile(r"\s*(?:```+|~~~+)\s*([\w-]*)[^`]*")
_SCRIPT_FENCES = ("", "js", "javascript", "jsx", "mjs", "ts", "typescript", "tsx", "json", "jsonc", "json5")
# A bracket, a no-break space, or a comment or string, in which those do not count.
_TOKEN = re.compile(
    rb"""[][(){}]|\xc2\xa0|//.*|/\*[\s\S]*?(?:\*/|\Z)|`[^`]*`?|"(?:\\.|[^"\n])*+"?|'(?:\\.|[^'\n])*+'?"""
)
_PIECE_BYTES = 256
_HEAD_BYTES = 2**11
_LONG_BYTES = 2**15
_LONGEST_TYPE = 8
_CASTS = {"as_expression", "satisfies_expression"}
_WRAPPERS = {"parenthesized_expression", "non_null_expression", "type_assertion", *_CASTS}
FUNCTIONS = {"function_declaration", "function_expression", "arrow_function", "method_definition"}


@dataclass(eq=False, slots=True)
class Syntax:
    """A node, without its comments, its punctuation, or brackets and type casts around it."""

    kind: str
    line: int
    start: int
    source: memoryview = field(repr=False)
    parent: "Syntax | None" = field(repr=False)
    children: list["Syntax"] = field(default_factory=list)
    fields: dict[str, "Syntax"] = field(default_factory=dict)

    def __getitem__(self, name: str) -> "Syntax":
        return self.fields[name]

    @property
    def text(self) -> str:
        return str(self.source, "utf-8")

    @property
    def brief(self) -> str:
        """The start of its text, on one line."""
        text = " ".join(str(self.source[:240], "utf-8", "ignore").split())
        return text if len(text) <= 80 else text[:79] + "…"

    @property
    def arguments(self) -> list["Syntax"]:
        return self["arguments"].children if "arguments" in self.fields else []

    @property
    def method(self) -> str:
        """For a call, the last word of what it calls."""
        callee = self.fields.get("function") or self.fields.get("constructor")
        return callee.fields.get("property", callee).brief if callee else ""

    @property
    def receiver(self) -> "Syntax | None":
        """For a method's call, what stands before the dot."""
        return self["function"].fields.get("object") if self.kind == "call_expression" else None

    def ancestors(self) -> Iterator["Syntax"]:
        node = self.parent
        while node:
            yield node
            node = node.parent

    def walk(self) -> Iterator["Syntax"]:
        waiting = [self]
        while waiting:
            yield (node := waiting.pop())
            waiting.extend(reversed(node.children))


def parse(text: str) -> Syntax:
    if len(text.encode(errors="replace")) > MAX_TEXT_BYTES:
        raise InputError(f"is too long; the limit is {MAX_TEXT_BYTES // 2**20} MB of text")
    code = _without_markdown(re.split(r"\r\n?|\n", text.removeprefix("\ufeff"))).encode(errors="replace")
    # Code from a web page has no-break spaces, which JavaScript allows and the grammar does not.
    code = _TOKEN.sub(lambda token: b" " if token[0] == "\xa0".encode() else token[0], code)
    _refuse_deep_brackets(code)
    head = code[:_HEAD_BYTES]
    if len(code) > _LONG_BYTES and all(_is_wrong(before + head) for before, _ in _SURROUNDINGS):
        code = head  # Nothing later can mend it, and recovering from errors is what is slow.
    faults, deadline = [], time.thread_time() + MAX_PARSING_S
    for before, after in _SURROUNDINGS:
        source = before + code + after
        root = _tree(source, deadline).root_node
        # `lifespan: 900` is a valid statement too, with a label.
        labels = [node for node in root.children if node.type == "labeled_statement"]
        if not root.has_error and not labels:
            newlines = [match.start() for match in re.finditer(b"\n", source)]
            return _convert(root, memoryview(source), newlines, None, 0)
        faults.append(_fault_offset(root) - len(before) if root.has_error else 0)
    offset = min(max(faults), len(code.rstrip()))
    near = code[offset : offset + 30].decode(errors="ignore").partition("\n")[0]
    hint = (
        f"at or just before {near!r}"
        if near
        else "by the end of this line; is a bracket or a quote left open?"
    )
    line = code.count(b"\n", 0, offset) + 1
    raise InputError(f"is not valid JavaScript, TypeScript or JSON {hint}", place=f"line {line}")


def _refuse_deep_brackets(code: bytes) -> None:
    """The parser itself recurses, and would crash on what `_convert` refuses."""
    depth = 0
    for token in _TOKEN.finditer(code):
        depth = max(depth + (token[0] in b"([{") - (token[0] in b")]}"), 0)
        if depth > MAX_DEPTH:
            refuse_deeper(depth, code.count(b"\n", 0, token.start()) + 1)


def _is_wrong(head: bytes) -> bool:
    """Whether the parser starts to recover from an error before it has looked for more than `head`."""
    # The binding crashes on a log message that is not UTF-8, so each other character gets an ASCII stand-in.
    text = re.sub(r"[\u2028\u2029]", "\n", head.decode(errors="ignore"))
    head = re.sub(r"[^\n -~]", "x", re.sub(r"[^\S\n]|[\ufeff\u2060\u200b]", " ", text)).encode()
    ended = wrong = False

    def piece(offset: int, _point: tree_sitter.Point) -> bytes:
        nonlocal ended
        ended |= offset >= len(head)
        return b"" if wrong else head[offset : offset + _PIECE_BYTES]

    def hear(_kind: tree_sitter.LogType, message: str) -> None:
        nonlocal wrong
        wrong |= not ended and message.startswith("resume version")

    # The parser's log is the one place where it tells of an error before it has finished.
    parser = tree_sitter.Parser(_LANGUAGE)
    parser.logger = hear
    parser.parse(piece)
    return wrong


def _tree(source: bytes, deadline: float) -> tree_sitter.Tree:
    """Error recovery can take minutes. Fed in pieces, the parser can be cut off, and lets threads run."""

    def piece(offset: int, _point: tree_sitter.Point) -> bytes:
        return source[offset : offset + _PIECE_BYTES] if time.thread_time() < deadline else b""

    tree = tree_sitter.Parser(_LANGUAGE).parse(piece)
    if time.thread_time() >= deadline:
        raise InputError(
            "is too tangled to read as JavaScript, TypeScript or JSON; give only the emitter's code"
        )
    return tree


def _without_markdown(lines: list[str]) -> str:
    """Where there are code fences, only what is inside them; each line keeps its number."""
    fences = [_FENCE.fullmatch(line) for line in lines]
    if not any(fences):
        return "\n".join(lines)
    kept, language, separator = [], None, ""
    for line, fence in zip(lines, fences, strict=True):
        if fence:
            language = fence[1].lower() if language is None else None
        if language not in _SCRIPT_FENCES:
            kept.append("")
        else:
            kept.append(separator if fence else line)
            separator = ";"
    return "\n".join(kept)


def _fault_offset(node: tree_sitter.Node) -> int:
    while faulty := next((child for child in node.children if child.has_error), None):
        node = faulty
    # An error that swallows much was the parser giving up where that ends.
    return node.end_byte if node.child_count > 3 else node.start_byte


def _ends_a_type(node: tree_sitter.Node) -> bool:
    """The grammar reads `x as A.B.C` as the member `C` of `x as A.B`."""
    for _ in range(_LONGEST_TYPE):
        if node.type != "member_expression":
            break
        node = node.children[0]
    return node.type in _CASTS


def _convert(
    node: tree_sitter.Node, source: memoryview, newlines: list[int], parent: Syntax | None, depth: int
) -> Syntax:
    start, line = node.start_byte, bisect_left(newlines, node.start_byte) + 1
    refuse_deeper(depth, line)
    if node.type in _WRAPPERS or _ends_a_type(node):
        inner = [child for child in node.named_children if child.type not in ("comment", "type_arguments")]
        return _convert(inner[0], source, newlines, parent, depth + 1)
    made = Syntax(node.type, line, start, source[start : node.end_byte], parent)
    cursor = node.walk()
    more = cursor.goto_first_child()
    while more and (child := cursor.node):
        name = cursor.field_name
        if name or (child.is_named and child.type != "comment"):
            made.children.append(converted := _convert(child, source, newlines, made, depth + 1))
            if name:
                made.fields.setdefault(name, converted)
        more = cursor.goto_next_sibling()
    if made.receiver and "property" in made["function"].fields:
        made.line = made["function"]["property"].line  # A chained call is where its method is named.
    return made
