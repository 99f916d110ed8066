"""Previews the flow document a section at a time, and saves it."""

import asyncio
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QDesktopServices, QImage, QPainter, QTextDocument
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QGridLayout,
    QHBoxLayout,
    QListWidget,
    QTextBrowser,
    QWidget,
)

from studio.documents.chart.layout import ChartLayout
from studio.documents.chart.picture import chart_svg
from studio.documents.compose import compose
from studio.documents.model import Chart, Heading, Section
from studio.documents.page import CHART_IMAGE, section_text
from studio.documents.write import is_page
from ui.dialogs import answer, path_to_save
from ui.flow_document.job import write_flow_document
from ui.panels.flow_map.view import COLOURS
from ui.style import theme
from ui.widgets.forms import hint
from ui.workbench import Workbench

_FORMS = {".html": "HTML page", ".md": "Markdown"}
_STYLE = f"""
    table {{ border-collapse: collapse; margin-bottom: 10px; }}
    th, td {{ padding: 4px 8px; border-bottom: 1px solid {theme.HOVER}; }}
    th {{ background: {theme.CONTROL}; color: {theme.DIM_TEXT}; }}
    li {{ margin-bottom: 4px; }}
    pre {{ background: {theme.CONTROL}; white-space: pre-wrap; }}
    .todo, .open {{ color: {theme.ACCENT}; }}
    .bad {{ color: {theme.ERROR}; }}
    .good {{ color: {theme.GOOD}; }}
"""


class FlowDocumentDialog(QDialog):
    def __init__(self, parent: QWidget, bench: Workbench) -> None:
        super().__init__(parent)
        self.setWindowTitle("Flow document")
        self.resize(min(1200, parent.width() - 40), min(760, parent.height() - 50))
        self._root, self._project = bench.document.root, bench.document.project
        self._sections: list[Section] = []
        self.contents = QListWidget(accessibleName="Sections", maximumWidth=190, spacing=3)
        self.page = QTextBrowser(accessibleName="Preview", openLinks=False)
        self.page.setPlainText("Playing the scenarios, for the durations and the checklist…")
        self.page.document().setDefaultStyleSheet(_STYLE)
        self.page.document().setDocumentMargin(12)
        self.page.document().setIndentWidth(18)
        self.form = QComboBox(accessibleName="Form")
        for suffix, title in _FORMS.items():
            self.form.addItem(title, suffix)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        self.save = buttons.addButton("Save…", QDialogButtonBox.ButtonRole.AcceptRole)
        self.save.setDefault(True)

        row, grid = QHBoxLayout(), QGridLayout(self)
        row.addWidget(hint("The HTML page also shows each state's reference, or a storyboard of it."), 1)
        row.addWidget(self.form)
        row.addWidget(buttons)
        grid.addWidget(self.contents, 0, 0)
        grid.addWidget(self.page, 0, 1)
        grid.addLayout(row, 1, 0, 1, 2)

        self.contents.currentRowChanged.connect(self._show_section)
        self.page.anchorClicked.connect(self._follow)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        composing = bench.tasks.start(self._compose())
        self.finished.connect(lambda _result: composing.cancel())

    async def _compose(self) -> None:
        document = await asyncio.to_thread(compose, self._root, self._project, self._root)
        self._sections = list(document.sections)
        self.contents.addItems([f"{number}. {each.title}" for number, each in enumerate(self._sections, 1)])
        self.contents.setCurrentRow(1)

    def _show_section(self, row: int) -> None:
        section = self._sections[row]
        for item in section.items:
            if isinstance(item, Chart):
                kind = QTextDocument.ResourceType.ImageResource
                self.page.document().addResource(kind, QUrl(CHART_IMAGE), self._picture(item))
        self.page.setHtml(section_text(section))

    def _picture(self, item: Chart) -> QImage:
        renderer = QSvgRenderer(chart_svg(ChartLayout(item.chart), COLOURS).encode())
        ratio = self.devicePixelRatioF()
        image = QImage(renderer.defaultSize() * ratio, QImage.Format.Format_ARGB32_Premultiplied)
        image.fill(Qt.GlobalColor.transparent)
        with QPainter(image) as painter:
            renderer.render(painter)
        image.setDevicePixelRatio(ratio)
        return image

    def _follow(self, link: QUrl) -> None:
        if link.isRelative() and not link.path():
            for row, section in enumerate(self._sections):
                if any(
                    isinstance(each, Heading) and each.anchor == link.fragment() for each in section.items
                ):
                    self.contents.setCurrentRow(row)
                    self.page.scrollToAnchor(link.fragment())
        else:
            QDesktopServices.openUrl(QUrl.fromLocalFile(f"{self._root}/").resolved(link))


async def preview_and_save(parent: QWidget, bench: Workbench) -> None:
    bench.document.require_whole()
    document, dialog = bench.document, FlowDocumentDialog(parent, bench)
    if not await answer(dialog):
        return
    suffix, folder = dialog.form.currentData(), Path.home() if document.is_sample else document.root
    suggestion = folder / f"{document.project.settings.game_code.lower()}-flow{suffix}"
    if path := await path_to_save(
        parent, "Save the flow document", suggestion, f"{_FORMS[suffix]} (*{suffix})"
    ):
        is_page(path)  # A wrong name is refused before it waits in the queue.
        job = partial(write_flow_document, document.root, document.project, path)
        if (await bench.captures.run(f"Writing {path.name}", job)).ok:
            bench.notice.emit(f"Saved {path}.")
