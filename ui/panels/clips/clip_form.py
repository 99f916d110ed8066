"""The open clip as a whole: its parameters, sections, tiers, marks and sounds."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtWidgets import QLabel, QWidget

from studio.base.easing import EASE_NAMES
from studio.project.changes import clip_timing
from studio.project.changes.clip_parameters import (
    SAMPLES,
    add_parameter,
    add_tiers,
    remove_parameter,
    rename_parameter,
)
from studio.project.clips.clip import Clip
from studio.project.clips.faults import own_marks
from studio.project.clips.parameters import MAX_NUMBER, read_argument
from studio.project.clips.timing import END, START
from studio.project.edits import ABSENT, Changes
from studio.project.names import unused_name, usable_name
from studio.project.project import Project
from ui.panels.clips.form import OpenClipForm, Work
from ui.widgets.editor import Slot, listed
from ui.widgets.forms import hint
from ui.widgets.menus import menu_button
from ui.workbench import Workbench

_NEW_SECTION_MS = 500


class ClipForm(OpenClipForm):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self.row("About", self.paragraph(self.slot("About the clip", "about")))
        self._sections()
        self._parameters()
        self._tiers()
        self._marks()
        self._sounds()
        self.finish()

    @property
    def _clip(self) -> Clip:
        clip: Clip = self.stored()
        return clip

    def _sections(self) -> None:
        names = self._section_names = self.depends_on(lambda: [each.name for each in self._clip.sections])

        def add(project: Project, clip: str) -> Changes:
            return clip_timing.split_section(project, clip, self._clip.duration_ms + _NEW_SECTION_MS)

        self.section("Sections", self.button("Add section", "mdi6.plus", add))
        for index, name in enumerate(names):
            title = f"Section {index + 1}"
            self.line(
                field := self._name(title, name, clip_timing.rename_mark),
                self.time(self.slot(f"{title} length", "sections", index, "ms")),
                self.choice(
                    self.slot(f"{title} fill", "sections", index, "fill"),
                    {"stretch": "Stretches", "loop": "Loops"},
                ),
                self.remover(name, partial(clip_timing.remove_section, index=index)),
                grow=field,
            )
        if phases := self.depends_on(self._phases_filled):
            self.advise(f"In a round, the Timing panel sets its length: {', '.join(phases)}.")
        skip_to = self.choice(self.slot("A skip goes to", "skip_to"), listed(names, The_end=None))
        self.row(
            "Skip goes to", skip_to, about="The pose that a skip lands on. The clip plays on from there."
        )
        self.row("", self.switch(self.slot("Fast Play halves it", "fast"), "Fast Play halves it"))

    def _phases_filled(self) -> list[str]:
        phases = self.bench.document.project.vocabulary.phases
        return [name for name, spec in phases.items() if self.bench.clip_editing.name in spec.clips]

    def _parameters(self) -> None:
        types = self.depends_on(lambda: [(name, each.type) for name, each in self._clip.parameters.items()])
        kinds = {kind.capitalize(): partial(add_parameter, kind=kind) for kind in SAMPLES}
        self.section("Parameters", self._menu("Add parameter", kinds))
        for name, kind in types:
            slot = self.slot(f"Sample of {name}", "parameters", name, "sample")
            field, sample = (
                self._name(f"Parameter {name}", name, rename_parameter),
                self._sample(slot, kind),
            )
            field.setFixedWidth(96)
            about = hint(kind)
            about.setFixedWidth(62)
            if kind == "money":
                self.follow(slot, partial(self._show_money, about))
            self.line(
                field, sample, about, self.remover(name, partial(remove_parameter, name=name)), grow=sample
            )
        if not types:
            self.advise("What the game tells it, such as an amount. Text shows one as {name}.")

    def _show_money(self, label: QLabel, amount: float) -> None:
        label.setText(self.bench.document.project.settings.currency.show(int(amount)))

    def _sample(self, slot: Slot, kind: str) -> QWidget:
        if kind in ("money", "number"):
            return self.number(
                slot, *((0, MAX_NUMBER, 10, 0) if kind == "money" else (-MAX_NUMBER, MAX_NUMBER))
            )
        if kind != "place":
            return self.text(slot)

        def read() -> str:
            return place if isinstance(place := slot.read(), str) else "{:g}, {:g}".format(*place)

        def write(typed: str) -> None:
            slot.write(read_argument("place", typed, self.project.layout.layers))

        field = self.text(Slot(slot.name, read, write))
        field.setToolTip("A stage layer's name, or X, Y")
        return field

    def _tiers(self) -> None:
        counts = self.depends_on(lambda: self._clip.tiers is not None)

        def switch(on: bool) -> None:
            self.does.edit(
                "Set the tiers", add_tiers if on else lambda _, clip: {("clips", clip, "tiers"): None}
            )

        self.section("Win tiers")
        self.line(
            self.switch(
                Slot("Counts through the win tiers", lambda: counts, switch), "Counts through the win tiers"
            )
        )
        if counts:
            money = listed([name for name, each in self._clip.parameters.items() if each.type == "money"])
            self.fields(
                "Tiers",
                ("tiers",),
                section=listed(self._section_names),
                amount=money,
                bet=money,
                ease=listed(EASE_NAMES),
            )
            self.advise("Text can show {count} and {tier}. The mark tier_up comes with each new tier.")

    def _marks(self) -> None:
        def add(_: Project, clip: str) -> Changes:
            name = clip_timing.unused_mark(self._clip, "mark")
            return {("clips", clip, "marks", name): round(self.bench.clip_editing.key_ms)}

        self.section("Marks", self.button("Add mark", "mdi6.plus", add))
        for name in (names := self.depends_on(lambda: [*self._clip.marks])):
            self.line(
                field := self._name(f"Mark {name}", name, clip_timing.rename_mark),
                self.time(self.slot(f"Time of {name}", "marks", name)),
                self.remover(name, partial(clip_timing.remove_mark, mark=name)),
                grow=field,
            )
        if not names:
            self.advise("Named moments, on which sounds, keys and cues can hang.")

    def _sounds(self) -> None:
        def add(key: str, _: Project, clip: str) -> Changes:
            sound = {"key": key, "at": round(self.bench.clip_editing.key_ms)}
            return {("clips", clip, "sounds", unused_name(key, self._clip.sounds)): sound}

        keys = self.assets("sound")
        self.section("Sounds", self._menu("Add sound", {key: partial(add, key) for key in keys}))
        for name in self.depends_on(lambda: [*self._clip.sounds]):
            field = self._name(f"Sound {name}", name, clip_timing.rename_sound)
            self.line(field, self.remover(name, partial(_without_sound, name)), grow=field)
            marks = self.depends_on(lambda: [*own_marks(self._clip), *self.project.event_marks(self._clip)])
            at = partial(self.moment, marks=[START, *marks, END])
            self.fields(name, ("sounds", name), key=listed(keys), at=at, until=partial(at, Its_own_end=None))

    def _name(self, title: str, name: str, rename: Callable[[Project, str, str, str], Changes]) -> QWidget:
        def write(typed: str) -> None:
            if not self.is_stale:
                self.does.edit(
                    f"Rename {name}", lambda project, clip: rename(project, clip, name, usable_name(typed))
                )

        return self.text(Slot(f"{title} name", lambda: name, write))

    def _menu(self, title: str, offers: Mapping[str, Work]) -> QWidget:
        edits = {name: partial(self.does.edit, title, work) for name, work in offers.items()}
        return menu_button(title, lambda menu: menu.offer(edits), "mdi6.plus")


def _without_sound(name: str, _: Project, clip: str) -> Changes:
    return {("clips", clip, "sounds", name): ABSENT}
