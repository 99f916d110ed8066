"""The menu that fills a field from the round on the stage, with each choice's value beside it."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtWidgets import QWidget

from studio.flow import expression_offers
from studio.flow.functions import functions_of
from studio.flow.performance import GIVEN_VALUES, METERS
from studio.flow.step_drafts import nearest_values
from studio.project.changes.flow_steps import lengths_at
from studio.project.flow.parts.registry import CARDS
from studio.project.flow.steps import StepPath
from studio.project.flow.values import StepFault
from ui.dialogs import ask_text
from ui.panels.flow.add_menu import unused_duration
from ui.widgets.menus import LiveMenu
from ui.workbench import Workbench

_MOST_LIKELY = 12


class Wanted(NamedTuple):
    """What a field takes."""

    kind: str
    stem: str = "show"
    """What a new duration for it is called."""
    blank: str | None = None
    """What it means for it to be empty. None if it cannot be."""
    adds_to: str = ""
    """The value that it replaces, which a running total is likely to build on."""


class Picker:
    def __init__(
        self,
        bench: Workbench,
        parent: QWidget,
        at: StepPath,
        wanted: Wanted,
        current: str,
        put: Callable[[str], object],
    ) -> None:
        self._bench, self._parent, self._at, self._put = bench, parent, at, put
        self._wanted, self._current = wanted, current
        self._project, self._visit = bench.document.project, bench.flow_editing.visit(at)

    def fill(self, menu: LiveMenu) -> None:
        kind, visit = self._wanted.kind, self._visit
        near = nearest_values(self._project, self._at, visit)
        if kind == "length":
            self._durations(menu)
        elif kind == "layer":
            for name in getattr(self._project.flow.parts.get(CARDS), "piles", ()):
                menu.entry(name, partial(self._put, repr(name)), "a pile")
        for text in [*expression_offers.likely(visit, near, kind)][:_MOST_LIKELY] if visit else ():
            self._offer(menu, text, text, kind)
        menu.addSeparator()
        total = self._wanted.adds_to
        if visit and total and type(expression_offers.value_or_none(visit, total)) in (int, float):
            for text in [
                *expression_offers.likely(visit, near[:1], "money" if kind == "money" else "number")
            ][:4]:
                self._offer(menu, f"{total} + {text}", f"{total} + {text}", kind)
        menu.addSeparator()
        if kind in ("text", "symbol", "any"):
            menu.entry("Words…", lambda: self._bench.tasks.start(self._ask_words()), glyph="mdi6.format-text")
        if kind in ("flag", "any"):
            for title, text in (("Yes", "true"), ("No", "false")):
                menu.entry(title, partial(self._put, text))
        if kind == "place":
            menu.entry("The middle of the stage", partial(self._put, "stage.middle"))
            menu.submenu("One of a row of places", partial(self._rows, near))
        if kind in ("place", "layer", "any"):
            menu.submenu("A layer's place" if kind == "place" else "A layer", self._layers)
        menu.addSeparator()
        if visit:
            for name in near:
                self._branch(menu, name, name)
            menu.submenu("Other values", partial(self._others, near))
        else:
            menu.heading("Play a round that comes here, to pick from its values")
        menu.addSeparator()
        menu.submenu("Apply a function", self._functions, glyph="mdi6.function-variant")
        if self._current:
            menu.submenu("Compare or calculate", self._combinations, glyph="mdi6.calculator-variant-outline")
            if self._wanted.blank is not None:
                menu.entry("Clear", partial(self._put, ""), self._wanted.blank, "mdi6.close")

    def _value(self, text: str, kind: str = "any") -> str:
        try:
            return (
                expression_offers.shown(self._visit.value(text), kind, self._project.settings.currency)
                if self._visit
                else ""
            )
        except StepFault:
            return ""

    def _offer(self, menu: LiveMenu, title: str, text: str, kind: str = "any") -> None:
        menu.entry(title, partial(self._put, text), self._value(text, kind))

    def _branch(self, menu: LiveMenu, title: str, text: str) -> None:
        def fill(inner: LiveMenu) -> None:
            inner.entry("All of it", partial(self._put, text))
            inner.addSeparator()
            for part in parts:
                self._branch(inner, *part)

        if parts := expression_offers.parts_of(text, expression_offers.value_or_none(self._visit, text)):
            menu.submenu(title, fill, self._value(text))
        else:
            self._offer(menu, title, text)

    def _others(self, near: list[str], menu: LiveMenu) -> None:
        assert self._visit
        names = [name for name in self._visit.playing.values if name not in near]
        given = {*GIVEN_VALUES, *self._project.outline.parts}
        for group in (
            [each for each in names if each not in (*given, *METERS)],
            METERS,
            given.intersection(names),
        ):
            menu.addSeparator()
            for name in sorted(group):
                self._branch(menu, name, name)

    def _durations(self, menu: LiveMenu) -> None:
        lengths = lengths_at(self._project, self._at)
        new = unused_duration(self._wanted.stem, [*lengths])
        menu.entry("A new duration", partial(self._put, new), new, "mdi6.plus")
        for name, ms in lengths.items():
            menu.entry(name, partial(self._put, name), f"{ms:g} ms")

    def _layers(self, menu: LiveMenu) -> None:
        for name in self._project.layout.layers:
            menu.entry(name, partial(self._put, repr(name)))

    def _rows(self, near: list[str], menu: LiveMenu) -> None:
        """Each pairing of a place in the row with a count that has room for it."""
        visit = self._visit
        counts = [*expression_offers.likely(visit, near, "number")] if visit else []
        lists = (
            [f"len({each})" for each in expression_offers.likely(visit, near[-1:], "list")] if visit else []
        )
        numbers = {
            text: expression_offers.value_or_none(visit, text)
            for text in (*counts, *lists)
            if "range(" not in text
        }
        small = {text: value for text, value in numbers.items() if type(value) is int and 0 <= value <= 30}
        pairs = [(a, b) for a in counts if a in small for b in small if small[a] < small[b]]
        for index, count in pairs[:_MOST_LIKELY]:
            text = f"in_row({index}, {count}, 200)"
            menu.entry(
                f"Place {index} of {count}", partial(self._put, text), f"{small[index]} of {small[count]}"
            )
        menu.entry("Another", partial(self._put, "in_row(0, 5, 200)"))

    def _functions(self, menu: LiveMenu) -> None:
        for name, each in sorted(expression_offers.helps(functions_of(self._project.outline)).items()):
            text = expression_offers.applied(each, self._current)
            menu.entry(name, partial(self._put, text), each.about[:70]).setToolTip(
                f"{text}  {self._value(text)}"
            )

    def _combinations(self, menu: LiveMenu) -> None:
        for title, text in expression_offers.combinations(
            self._current, expression_offers.value_or_none(self._visit, self._current)
        ):
            menu.entry(title, partial(self._put, text), text[-40:])

    async def _ask_words(self) -> None:
        now = expression_offers.value_or_none(self._visit, self._current)
        if typed := await ask_text(
            self._parent, "Words", "As they should be shown", now if isinstance(now, str) else ""
        ):
            self._put(repr(typed))
