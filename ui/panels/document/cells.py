"""The three tables' cells, and the edit that each makes."""

from collections.abc import Callable, Sequence
from typing import Any, get_args

from studio.blocks import editing, field_words
from studio.blocks.block import Block
from studio.blocks.tables import CONTROL_LABELS, phase_sheet, popup_inventory
from studio.project.document import VersionStatus
from studio.project.edits import ABSENT, Changes
from studio.project.prose import TODO
from ui.document import Document
from ui.panels.document.table import Cell

IN_SCOPE = "In scope"
_SCOPES = (IN_SCOPE, field_words.OUT_OF_SCOPE)


class DocumentCells:
    def __init__(self, document: Document) -> None:
        self._document = document

    def control(self) -> list[list[Cell]]:
        stored = self._document.project.document
        rows = []
        for key, label in CONTROL_LABELS.items():
            out = key in stored.out_of_scope
            value = Cell(
                getattr(stored, key) or ("" if out else TODO), self._storing(label, self._control, key)
            )
            scope = Cell(_SCOPES[out], self._storing(label, self._control_scope, key), _SCOPES)
            rows.append([Cell(label), value, scope])
        return rows

    def versions(self) -> list[list[Cell]]:
        versions, title = self._document.project.document.versions, "Client version"
        rows = [
            [
                Cell(version.name, self._storing(title, self._version_name, index)),
                Cell(version.status, self._storing(title, _version_status, index), get_args(VersionStatus)),
            ]
            for index, version in enumerate(versions)
        ]
        adding = Cell("", self._storing(title, self._version_name, len(versions)), prompt="Add a version…")
        return [*rows, [adding, Cell("")]]

    def phases(self, blocks: Sequence[Block]) -> list[list[Cell]]:
        project, rows = self._document.project, []
        for row in phase_sheet(blocks):
            written, own = project.animations.of(row.phase), [row.phase]
            comment = Cell(written.comment, self._storing("Comment", self._field, own, "comment"))
            treatment = Cell(
                field_words.exemption_text(written) or editing.OWN_TREATMENT,
                self._storing("Treatment", self._field, own, "treatment"),
                [*editing.treatments(project, row.phase)],
            )
            rows.append(
                [Cell(row.phase), Cell("; ".join(row.duration)), Cell(row.assets), comment, treatment]
            )
        return rows

    def popups(self) -> list[list[Cell]]:
        return [
            [
                Cell(row.title),
                Cell(row.open, self._storing("Open rule", self._field, row.phases[:1], "trigger")),
                Cell(
                    row.dismiss,
                    self._storing("Dismiss rule", self._dismissal, row.name),
                    [*field_words.DISMISSALS.values()],
                ),
                Cell(row.skip, self._storing("Skip rule", self._field, row.phases, "skippable")),
                Cell(
                    row.failure,
                    self._storing("Failure rule", self._field, row.phases, "fallback"),
                    [*field_words.FALLBACKS.values()],
                ),
                Cell(_SCOPES[row.out_of_scope], self._storing("Scope", self._popup_scope, row.name), _SCOPES),
            ]
            for row in popup_inventory(self._document.project)
        ]

    def _storing(self, title: str, change: Callable[..., Changes], *subject: Any) -> Callable[[str], object]:
        document = self._document
        return lambda text: document.attempt(lambda: document.edit(title, change(*subject, text)), title)

    def _field(self, phases: Sequence[str], key: str, text: str) -> Changes:
        changes = (editing.field_change(self._document.project, phase, key, text) for phase in phases)
        return {path: value for change in changes for path, value in change.items()}

    def _control(self, key: str, text: str) -> Changes:
        """Writing an item brings it into scope."""
        return {("document", key): editing.read_prose(text), **self._control_scope(key, IN_SCOPE)}

    def _control_scope(self, key: str, text: str) -> Changes:
        others = [each for each in self._document.project.document.out_of_scope if each != key]
        return {("document", "out_of_scope"): others if text == IN_SCOPE else [*others, key]}

    def _version_name(self, index: int, text: str) -> Changes:
        """No name removes the version."""
        before = self._document.project.document.versions[index : index + 1]
        version = (before[0].model_dump() if before else {}) | {"name": text}
        return {("document", "versions", index): version if text.strip() else ABSENT}

    def _dismissal(self, name: str, text: str) -> Changes:
        last = self._document.project.vocabulary.popups[name].phases[-1]
        how = next(key for key, each in field_words.DISMISSALS.items() if each == text)
        return {("timing", "phases", last, "dismiss"): how}

    def _popup_scope(self, name: str, text: str) -> Changes:
        return self._popup(name, out_of_scope=text != IN_SCOPE)

    def _popup(self, name: str, **values: Any) -> Changes:
        return {
            ("document", "popups", name): self._document.project.document.popup(name).model_dump() | values
        }


def _version_status(index: int, text: str) -> Changes:
    return {("document", "versions", index, "status"): text}
