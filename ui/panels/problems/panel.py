"""Every finding, with its fixes. A click goes to the cause."""

from functools import partial
from html import escape

from PySide6.QtWidgets import QHBoxLayout, QHeaderView, QToolButton, QTreeWidget, QTreeWidgetItem, QWidget

from studio.checks.finding import Finding
from studio.checks.sign_off import VOUCHING, signing
from ui.dialogs import ask_text
from ui.panels.problems.go_to_cause import go_to
from ui.panels.problems.lines import Line, checklist_line, finding_lines
from ui.panels.problems.marks import mark
from ui.style.theme import DIM_TEXT, brush
from ui.widgets.panel import Panel
from ui.widgets.pieces import tool_button
from ui.workbench import Workbench

_TEXT, _FIXES, _ASIDE = range(3)
_ASIDE_WIDTH, _LINE_HEIGHT = 270, 22
_SIGNED_ITEMS = {"sign-off": "diagram", "sample-text": "todos"}


class _Item(QTreeWidgetItem):
    def __init__(self, parent: QTreeWidgetItem, line: Line) -> None:
        super().__init__(parent, [line.text, "", line.aside])
        self.line = line
        self.setIcon(_TEXT, mark(line.mark))
        self.setForeground(_ASIDE, brush(DIM_TEXT))
        for column in (_TEXT, _ASIDE):
            self.setToolTip(column, f"<p>{escape(line.text)}</p><p>{escape(line.aside)}</p>")
        if line.inside:
            self.setChildIndicatorPolicy(QTreeWidgetItem.ChildIndicatorPolicy.ShowIndicator)


class ProblemsPanel(Panel):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self._watch = bench.problems
        self._shown: object = None
        self._buttons: list[QWidget] = []
        self._items: list[_Item] = []
        self.tree = tree = QTreeWidget(columnCount=3, headerHidden=True, uniformRowHeights=True)
        tree.setAccessibleName("Problems")
        tree.setExpandsOnDoubleClick(False)
        tree.setVerticalScrollMode(QTreeWidget.ScrollMode.ScrollPerPixel)
        header = tree.header()
        header.setStretchLastSection(False)
        header.setMinimumSectionSize(0)
        header.setSectionResizeMode(_TEXT, QHeaderView.ResizeMode.Stretch)
        header.resizeSection(_ASIDE, _ASIDE_WIDTH)
        tree.itemClicked.connect(self._choose)
        tree.itemActivated.connect(self._go)
        tree.itemExpanded.connect(self._fill)
        self.column.addWidget(tree)
        self._watch.changed.connect(self.refresh_if_seen)

    def refresh(self) -> None:
        self._watch.hurry()
        if self._shown is not self._watch.findings:
            self._shown = self._watch.findings
            self._list()
        # A fix names values by their place, which an edit may have moved.
        for buttons in self._buttons:
            buttons.setEnabled(self._watch.current)

    def _list(self) -> None:
        watch, tree = self._watch, self.tree
        opened = {item.line.key for item in self._items if item.isExpanded()}
        chosen = {item.line.key for item in self._items if item is tree.currentItem()}
        scrolled = tree.verticalScrollBar().value()
        self._buttons, self._items = [], []
        tree.clear()
        tree.setColumnWidth(_FIXES, 0)
        if watch.checklist:
            lines = [*finding_lines(watch.findings), checklist_line(watch.checklist)]
        else:
            stopped = "The checks stopped unexpectedly. They start again at your next edit."
            lines = [Line("", "error", stopped) if watch.failed else Line("", "note", "Checking…")]
        for line in lines:
            self._add(tree.invisibleRootItem(), line).setExpanded(line.key in opened)
        for item in [item for item in self._items if item.line.key in chosen][:1]:
            tree.setCurrentItem(item)
        tree.doItemsLayout()
        tree.verticalScrollBar().setValue(scrolled)

    def _fill(self, group: QTreeWidgetItem) -> None:
        """A group's lines are made when it is first opened."""
        if isinstance(group, _Item) and not group.childCount():
            for line in group.line.inside:
                self._add(group, line)

    def _add(self, parent: QTreeWidgetItem, line: Line) -> _Item:
        self._items.append(item := _Item(parent, line))
        if line.finding and (buttons := self._answers(line.finding)):
            holder = QWidget(enabled=self._watch.current)
            holder.setFixedHeight(_LINE_HEIGHT)
            row = QHBoxLayout(holder)
            row.setContentsMargins(4, 1, 8, 1)
            row.setSpacing(4)
            for button in buttons:
                row.addWidget(button)
            row.addStretch()
            self.tree.setItemWidget(item, _FIXES, holder)
            self.tree.setColumnWidth(_FIXES, max(self.tree.columnWidth(_FIXES), holder.sizeHint().width()))
            self._buttons.append(holder)
        return item

    def _answers(self, finding: Finding) -> list[QToolButton]:
        if item := _SIGNED_ITEMS.get(finding.rule):
            title = "Sign off…" if finding.rule == "sign-off" else "Keep the text…"
            return [tool_button(title, lambda: self.bench.tasks.start(self._sign(item)), text=title)]
        return [
            tool_button(fix.title, partial(self.document.edit, fix.title, fix.changes), text=fix.title)
            for fix in finding.fixes
        ]

    async def _sign(self, item: str) -> None:
        prompt = f"{VOUCHING[item]}\nYour name:"
        if name := await ask_text(self, "Sign off", prompt, ""):
            self.document.edit("Sign off", signing(self.document.project, item, name))

    def _choose(self, item: QTreeWidgetItem) -> None:
        if isinstance(item, _Item) and item.line.inside:
            item.setExpanded(not item.isExpanded())
        self._go(item)

    def _go(self, item: QTreeWidgetItem) -> None:
        if isinstance(item, _Item) and item.line.finding:
            go_to(self.bench, item.line.finding)
