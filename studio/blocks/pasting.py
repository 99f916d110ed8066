"""Pasted blocks, as changes to the project and a report of whatever could not be taken."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from studio.base.errors import InputError
from studio.blocks import editing, field_words
from studio.blocks.block import Block, Field
from studio.blocks.block_text import read_blocks
from studio.blocks.editing import plain
from studio.project.edits import ValuePath
from studio.project.project import Project
from studio.project.prose import TODO

_STANDARD = re.compile(r"n/a\W+uses standard (.+)")
_EFFECTS = re.compile(rf"{field_words.EFFECTS} (the clip [\w-]+ \(|[\w-]+ at \w).*$", re.IGNORECASE)
_BUDGET = re.compile(r"(no )?budget:?", re.IGNORECASE)


@dataclass
class Pasted:
    changes: dict[ValuePath, Any] = field(default_factory=dict)
    reports: list[str] = field(default_factory=list)


def paste(project: Project, blocks: Sequence[Block], text: str, phase: str) -> Pasted:
    """One block goes to `phase`. Several go each to the phase, or else the animation, that it names."""
    pasted, given = Pasted(), read_blocks(text)
    targets = [_named(blocks, {"phase": phase} if len(given) == 1 else values) for values in given]
    for block, values in zip(targets, given, strict=True):
        if sum(each is block for each in targets) > 1:
            raise InputError(f"the text has two blocks for {block.phase}")
        reader = _Reader(project, blocks, block)
        for each in block.fields:
            if each.key in values:
                reader.take(each, values[each.key])
        if reader.values:
            pasted.changes |= editing.animation_change(project, block.phase, **reader.values)
        pasted.changes |= reader.timing
        pasted.reports += (f"{block.phase}: {each}" if len(given) > 1 else each for each in reader.reports)
    return pasted


def _state(text: str) -> str:
    return re.sub("[ -]", "_", plain(text))


def _named(blocks: Sequence[Block], values: dict[str, str]) -> Block:
    for key in ("phase", "id"):
        for block in blocks:
            if _state(values.get(key, "")) == _state(block[key].text):
                return block
    name = values.get("phase") or values.get("id") or ""
    raise InputError(f"each of several blocks must name its phase, and this game has no phase {name[:40]!r}")


class _Reader:
    def __init__(self, project: Project, blocks: Sequence[Block], block: Block) -> None:
        self.values: dict[str, Any] = {}
        self.timing: dict[ValuePath, Any] = {}
        self.reports: list[str] = []
        self._project, self._block = project, block
        self._others = [each for each in blocks if each is not block]

    def take(self, field: Field, text: str) -> None:
        if text != field.text:
            try:
                self._take(field, text)
            except InputError as error:
                self.reports.append(f"{field.label} was not taken: {error}.")

    def _take(self, field: Field, text: str) -> None:
        if field.key == "reference" and (standard := _STANDARD.fullmatch(plain(text))):
            self._take_standard(_state(standard[1]))
        elif field.filled == field.text:
            self._compare(field, text)
        elif field.key == "sequence":
            effects = _EFFECTS.search(text)
            self.values["sequence"] = editing.read_prose(text[: effects.start()] if effects else text)
            self._compare(field, effects[0] if effects else "")
        elif field.key == "duration":
            self._take_budget(field, text)
        elif field.key == "skippable":
            self.timing = editing.skippable_change(self._block.phase, text)
        else:
            self.values |= editing.read_field(self._project, self._block.phase, field.key, text)

    def _compare(self, field: Field, text: str) -> None:
        if plain(text) not in ("", plain(TODO), plain(field.filled)):
            own = repr(field.filled) if field.filled else "no effects"
            self.reports.append(f"{field.label} comes from the project, which has {own}, not {text[:200]!r}.")

    def _take_standard(self, state: str) -> None:
        if state not in (each.phase for each in self._others):
            raise InputError(f"this game has no other state {state[:40]!r}")
        self.values["uses_standard"] = state

    def _take_budget(self, field: Field, text: str) -> None:
        """A time on its own can only be meant as the budget, since the duration is measured."""
        if word := _BUDGET.search(text):
            self._compare(field, text[: word.start()].rstrip(" ;,/"))
            self.values["budget_ms"] = None if word[1] else editing.read_budget(text[word.end() :])
        elif plain(text) != plain(field.filled):
            self.values["budget_ms"] = budget = editing.read_budget(text)
            if budget is not None:
                self.reports.append(f"{text!r} was taken as the budget. The real duration is {field.filled}.")
