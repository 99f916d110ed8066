"""What a text leaves to its surroundings: the screen's size, a texture's frames, and the files it imports."""

import re
from contextlib import suppress
from pathlib import Path
from typing import Any

from studio.base.errors import InputError
from studio.base.files import read_text
from studio.exchange.argument_defaults import default_of
from studio.exchange.draft import Notice
from studio.exchange.script import known
from studio.exchange.script.evaluate import Evaluator
from studio.exchange.script.limits import MAX_TEXT_BYTES
from studio.exchange.script.syntax import Syntax, parse
from studio.exchange.script.values import Unknown, tidy
from studio.project.media import Media
from studio.project.project import Project

_SCREEN = re.compile(
    r"(?:(?:this|\w*[sS]cene|game)\.)(?:(?:\w*[sS]cene|sys|game)\.)*"
    r"(?:scale(?:\.(?:gameSize|baseSize))?|cameras\.main|canvas|renderer)|(?:\w+\.)*game\.config"
)
_ENDINGS = ("", ".ts", ".js", ".mjs", "/index.ts", "/index.js")
_MOST_FILES = 32


class Surroundings:
    """Answers the evaluator where the text alone does not. `notices` tells of each answer."""

    def __init__(self, project: Project, media: Media | None) -> None:
        self.pictures = project.asset_keys("picture")
        self.notices: list[Notice] = []
        self._stage, self._media = project.settings.stage("landscape"), media
        self._modules: dict[Path, tuple[Syntax, Evaluator]] = {}

    def evaluator(self, root: Syntax, defines: dict[str, Any], file: Path | None) -> Evaluator:
        def answer(node: Syntax) -> Any:
            value, source = self._answer(node, root, evaluator, file)
            if value is not None and all(root is not other for other, _ in self._modules.values()):
                self.notices.append(Notice(node.line, f"{node.brief}: {source}"))
            return value

        evaluator = Evaluator(root, defines, answer)
        return evaluator

    def frames(self, texture: Any) -> list[str]:
        """Empty if the project lacks the texture."""
        return list(self._media.sheet(texture).frames) if self._media and texture in self.pictures else []

    def _answer(self, node: Syntax, root: Syntax, evaluator: Evaluator, file: Path | None) -> tuple[Any, str]:
        if node.kind == "member_expression" and _SCREEN.fullmatch(re.sub(r"[?!]", "", node.brief)):
            width, height = self._stage.width, self._stage.height
            size = {"width": width, "height": height, "displayWidth": width, "displayHeight": height}
            middle = {"centerX": tidy(width / 2), "centerY": tidy(height / 2)}
            return size | middle, f"its size is taken from the project's stage, {width}×{height}"
        if node.kind == "call_expression" and node.method in known.FRAME_LISTS and node.arguments:
            return self._frame_list(node.method, *evaluator.items(node.arguments)), "has the project's frames"
        if (default := default_of(node, root, evaluator.names)) and not isinstance(
            value := evaluator.value(default), Unknown
        ):
            return value, f"its default, {default.brief}, is used"
        variable = evaluator.names.variable(node) if node.kind.endswith("identifier") else None
        if file and variable and not variable.values and not variable.varies:
            return self._imported(node.text, root, file)
        return None, ""

    def _frame_list(self, method: str, texture: Any, spec: Any = None, *_: Any) -> Any:
        names, spec = self.frames(texture), spec or {}
        if not names or not isinstance(spec, dict) or spec.keys() - {"start", "end"}:
            return None
        if method == "generateFrameNames":
            return None if spec else [{"key": texture, "frame": name} for name in names]
        if spec.get("end", -1) != -1 or not isinstance(start := spec.get("start", 0), int):
            return None
        numbers = [number for number in range(max(start, 0), len(names)) if str(number) in names]
        return [{"key": texture, "frame": number} for number in numbers] or None

    def _imported(self, name: str, root: Syntax, file: Path) -> tuple[Any, str]:
        for statement in root.children:
            if statement.kind != "import_statement" or "source" not in statement.fields:
                continue
            for part in statement.walk():
                if part.kind == "import_specifier" and part.fields.get("alias", part["name"]).text == name:
                    path = _module_file(statement["source"].text[1:-1], file)
                    value = self._exported(part["name"].text, path) if path else None
                    return value, f"was read from {path.name}" if path else ""
        return None, ""

    def _exported(self, name: str, path: Path) -> Any:
        with suppress(InputError):
            if path not in self._modules and len(self._modules) < _MOST_FILES:
                root = parse(read_text(path, MAX_TEXT_BYTES))
                self._modules[path] = root, self.evaluator(root, {}, path)
            if path in self._modules:
                root, evaluator = self._modules[path]
                for statement in root.children:
                    declared = statement.fields.get("declaration", statement)
                    for part in (declared, *declared.children):
                        if (label := part.fields.get("name")) and label.text == name:
                            value = evaluator.value(label)
                            return None if isinstance(value, Unknown) else value
        return None


def _module_file(source: str, importer: Path) -> Path | None:
    """Packages are not followed. `@/` and `~/` are taken for the `src` folder, as is the custom."""
    folder: Path | None = importer.parent if source.startswith(".") else None
    if source.startswith(("@/", "~/")):
        folder, source = (
            next((up for up in importer.absolute().parents if up.name == "src"), None),
            source[2:],
        )
    with suppress(OSError, ValueError):
        for ending in _ENDINGS if folder else ():
            for stem in (source, source.removesuffix(".js")):
                if folder and (path := folder / (stem + ending)).suffix in _ENDINGS[1:] and path.is_file():
                    return path.resolve()
    return None
