"""The live link's switch, with the line to copy into a game."""

from PySide6.QtGui import QFontDatabase, QGuiApplication, QTextOption
from PySide6.QtWidgets import QDialog, QPlainTextEdit, QPushButton, QWidget

from studio.base.plurals import counted
from ui.dialogs import answer
from ui.live.link import LiveLink
from ui.widgets.pieces import row, stack, text

_ABOUT = (
    "A game that runs on this computer shows your edits as you make them, with no reload. "
    "It can read the clips, cue rows, art and sounds, and can change nothing."
)
_PACK = (
    "The game needs a hand-off pack first, from Review ▸ Export Hand-off Pack. A draft will do. "
    "The pack's README says how to start its example game."
)
_STEP = "Paste this line into the example game, or add it to your development build after createShow:"
_ADVICE = "The line works whenever you turn the link on. It holds your own token: do not commit or ship it."


class LiveDialog(QDialog):
    def __init__(self, parent: QWidget, link: LiveLink) -> None:
        super().__init__(parent)
        self.setWindowTitle("Live link")
        self._link = link
        self.state, self.warning, self.problem = text("", "title"), text("", "warning"), text("", "error")
        self.switch = _button("", "Turn the live link on or off")
        self.switch.clicked.connect(lambda: link.turn_off() if link.is_on else link.turn_on())
        self.line = QPlainTextEdit(objectName="prose", readOnly=True, accessibleName="The line for the game")
        self.line.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self.line.setWordWrapMode(QTextOption.WrapMode.WrapAnywhere)
        self.line.setPlaceholderText("Turn the link on to get the line.")
        self.line.setTabChangesFocus(True)
        self.line.setFixedHeight(3 * self.line.fontMetrics().lineSpacing() + 14)
        self.copy = _button("&Copy the Line", "Copy the line")
        self.copy.clicked.connect(self._copy)
        self.renew = _button("&New Token", "New token")
        self.renew.setToolTip("Every line that you have copied stops working")
        self.renew.clicked.connect(lambda: link.turn_on(new_token=True))
        close = _button("Close", "Close")
        close.clicked.connect(self.accept)
        top, bottom = row(self.state, self.switch), row(self.copy, self.renew, None, close)
        parts = (
            text(_ABOUT, "hint"),
            text(_PACK, "hint"),
            text(_STEP),
            self.line,
            text(_ADVICE, "hint"),
            self.warning,
            self.problem,
        )
        stack(self, top, *parts, bottom, margin=14, spacing=10)
        self.setFixedWidth(640)
        link.changed.connect(self._refresh)
        self._refresh()

    def _copy(self) -> None:
        QGuiApplication.clipboard().setText(self.line.toPlainText())
        self.copy.setText("&Copied")

    def _refresh(self) -> None:
        link, address = self._link, self._link.address
        games = f"{counted(link.games, 'game')} connected" if link.games else "waiting for a game"
        self.state.setText(
            f"On: {games}" if address else "Starting…" if link.is_on else "The live link is off"
        )
        self.switch.setText("&Turn Off" if link.is_on else "&Turn On")
        if (line := address.line if address else "") != self.line.toPlainText():
            self.line.setPlainText(line)
            self.copy.setText("&Copy the Line")
        for button in (self.copy, self.renew):
            button.setEnabled(address is not None)
        for button, leads in ((self.switch, not link.is_on), (self.copy, link.is_on)):
            button.setObjectName("primary" if leads else "plain")
            button.style().polish(button)
        for label, words in ((self.warning, link.warning), (self.problem, link.problem[:400])):
            label.setText(words)
            label.setVisible(bool(words))
        self.resize(self.width(), self.heightForWidth(self.width()))


def _button(title: str, name: str) -> QPushButton:
    return QPushButton(title, objectName="plain", accessibleName=name)


async def show_link(parent: QWidget, link: LiveLink) -> None:
    await answer(LiveDialog(parent, link))
