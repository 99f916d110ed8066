"""Whatever is clicked, dragged and pressed, nothing breaks, and undoing it all gives the clip back."""

import random

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QApplication, QLineEdit

from tests.clip_making import keys
from tests.ui.panels.keys.hands import ALT, CTRL, NONE, SHIFT
from ui.panels.keys.metrics import ROWS_TOP, TITLES_WIDTH

SHORTCUTS = [
    *("Ctrl+A", "Ctrl+C", "Ctrl+V", "Ctrl+D", "Ctrl+Right", "Ctrl+Left", "Ctrl+Up", "Ctrl+Down", "Alt+Left"),
    *("Alt+Shift+Right", "Return", "Down", "Up", "F9", "G", "G", "Z", "Shift+Z", "-", "Esc", "Del"),
]
TRACKS = {
    "box.place": keys(
        (0, [1, 2]), (500, {"parameter": "goal"}, "Sine.easeIn"), portrait=keys((50, "shoe"))["keys"]
    ),
    "box.tint": keys((0, "#ff0000"), (300, "#00ff00"), repeat=-1, yoyo=True),
    "box.visible": keys((100, False), (100, True)),
    "back.y@hit": keys((0, 9), (200, {"parameter": "far"}), shake={}),
    "it.alpha": keys((0, None), (450, 0.5)),
}


def somewhere(hands, dice):
    """Mostly on a key."""
    sheet = hands.sheet
    if sheet.curves:
        places = [place.toPoint() for _, place in sheet.curves.places()]
        places += [place.toPoint() for *_, place in sheet.curves.handles(sheet.keys.selected)]
    else:
        rows = ((track, top) for row, top in sheet.rows_in_sight() for track in row.tracks)
        places = [
            QPoint(round(sheet.x_of(ms)), top + 9) for track, top in rows for ms in sheet.placing.times(track)
        ]
    places = [each for each in places if each.x() > TITLES_WIDTH and each.y() > ROWS_TOP]
    if places and dice.random() < 0.6:
        return dice.choice(places)
    return QPoint(dice.randrange(sheet.width()), dice.randrange(sheet.height()))


@pytest.mark.parametrize("seed", range(2))
def test_anything_can_be_undone(hands, seed):
    dice, studio = random.Random(seed), hands.studio
    changes = {("clips", "fx", "tracks", name): track for name, track in TRACKS.items()}
    assert studio.document.edit("Add tracks", changes | {("clips", "fx", "layers", "it"): {"drives": "shoe"}})
    history, before = studio.document.history, hands.clip
    first = history.index()
    hands.show_curves()
    for _ in range(70):
        held = dice.choice([NONE, NONE, SHIFT, CTRL, ALT])
        dice.choice(
            [
                lambda: hands.press(dice.choice(SHORTCUTS)),
                lambda: hands.press(*dice.sample(SHORTCUTS, 2)),
                lambda held=held: hands.click(somewhere(hands, dice), held),
                lambda held=held: hands.drag(somewhere(hands, dice), somewhere(hands, dice), held=held),
                lambda: hands.double_click(somewhere(hands, dice)),
                lambda: hands.sheet.scroll_rows_to(dice.randrange(150)),
                lambda: studio.bench.programme.set_orientation(dice.choice(["landscape", "portrait"])),
                lambda: history.index() > first and history.undo(),
            ]
        )()
        if popup := QApplication.activePopupWidget():
            popup.close()
        if isinstance(QApplication.focusWidget(), QLineEdit):
            hands.sheet.setFocus()
        QApplication.processEvents()
        assert not studio.document.dragging
    assert history.count() > first
    history.setIndex(first)
    assert hands.clip == before
