"""The choices for a cue row's action, target, anchor, condition and skip rule."""

from functools import partial
from typing import Any, get_args

from studio.project.changes.cue_edits import change_action, change_row
from studio.project.cue_words import spaced
from studio.project.settings import ORIENTATIONS
from studio.project.timing import CUE_ANCHOR, Action, CueRow
from studio.project.win_tiers import BELOW_BIG_WIN
from studio.timeline.clip_marks import anchor_marks
from ui.document import Document
from ui.panels.timing.table import Column
from ui.widgets.menus import LiveMenu

_TIER_TITLES = {"none": "No win", "small": "Small win"}
_RETURN_TITLES = {
    None: "Any return",
    "above_stake": "Above the stake",
    "at_or_below_stake": "At or below the stake",
    "celebrated": "Celebrated: unless the market bars it",
    "subdued": "Subdued: where the market bars celebrating it",
}


class RowChoices:
    def __init__(self, document: Document, row: CueRow) -> None:
        self._document, self._project, self._row = document, document.project, row

    def fill(self, column: Column, menu: LiveMenu) -> None:
        if column == Column.ACTION:
            for action in get_args(Action):
                if action.endswith(self._row.subject):
                    self._offer_action(menu, action)
        elif column == Column.TARGET:
            for target in sorted(self._project.cue_targets(self._row.subject), key=str.casefold):
                self._offer(menu, target, "target", target)
        elif column == Column.ANCHOR:
            self._fill_anchors(menu)
        elif column == Column.WHEN:
            self._fill_conditions(menu)
        else:
            self._offer(menu, "Cut: a skip ends it", "on_skip", "cut")
            self._offer(menu, "Ring out: it carries on", "on_skip", "ring_out")
            if self._row.action == "play_sound":
                self._offer(
                    menu, "Play once: a skip plays it, if any are still to come", "on_skip", "play_once"
                )
                self._offer(
                    menu, "Play each: a skip plays all that are still to come", "on_skip", "play_each"
                )

    def _offer(self, menu: LiveMenu, title: str, field: str, value: Any, ticked: bool | None = None) -> None:
        row, document = self._row, self._document
        menu.entry(
            title,
            lambda: document.edit(
                f"{row.id} {spaced(field)}", change_row(document.project, row.id, **{field: value})
            ),
            ticked=getattr(row, field) == value if ticked is None else ticked,
        )

    def _offer_action(self, menu: LiveMenu, action: Action) -> None:
        row, document = self._row, self._document
        menu.entry(
            spaced(action),
            lambda: document.edit(f"{row.id} action", change_action(document.project, row.id, action)),
            ticked=row.action == action,
        )

    def _fill_anchors(self, menu: LiveMenu) -> None:
        phases, roots = self._project.vocabulary.phases, self._project.timing.roots()
        own = roots[self._row.id].phase

        def fill_phase(phase: str, into: LiveMenu) -> None:
            for mark in self._project.anchors(phase):
                self._offer(into, mark, "anchor", f"{phase}.{mark}")
            into.addSeparator()
            for row in self._project.timing.cues:
                if roots[row.id].phase == phase and row.id != self._row.id:
                    self._offer(into, f"↳ {row.id}", "anchor", f"{CUE_ANCHOR}.{row.id}")
                    if row.clip and row.begins:
                        into.submenu(f"↳ {row.id}: a mark", partial(self._fill_marks, row))

        def fill_others(into: LiveMenu) -> None:
            for phase in (each for each in phases if each != own):
                into.submenu(phase, partial(fill_phase, phase))

        fill_phase(own, menu)
        menu.addSeparator()
        menu.submenu("Another phase", fill_others)

    def _fill_marks(self, row: CueRow, menu: LiveMenu) -> None:
        for mark in anchor_marks(self._project, row.clip or ""):
            self._offer(menu, mark, "anchor", f"{CUE_ANCHOR}.{row.id}.{mark}")

    def _fill_conditions(self, menu: LiveMenu) -> None:
        when = self._row.when

        def option(title: str, ticked: bool, **changed: Any) -> None:
            self._offer(menu, title, "when", when.model_copy(update=changed), ticked)

        option("Any result", not when.tiers, tiers=())
        tiers = self._project.win_tiers
        if big_wins := tiers[len(BELOW_BIG_WIN) :]:
            option("Big win or more", when.tiers == big_wins, tiers=big_wins)
        for tier in tiers:
            toggled = tuple(each for each in tiers if (each in when.tiers) != (each == tier))
            option(_TIER_TITLES.get(tier, f"{spaced(tier).title()} win"), tier in when.tiers, tiers=toggled)
        menu.addSeparator()
        for returns, title in _RETURN_TITLES.items():
            option(title, when.returns == returns, returns=returns)
        menu.addSeparator()
        for way in (None, *ORIENTATIONS):
            option(
                f"{way.title()} only" if way else "Either orientation",
                when.orientation == way,
                orientation=way,
            )
