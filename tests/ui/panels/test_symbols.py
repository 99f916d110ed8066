"""The Symbols panel, in the real window."""

import pytest
from PIL import Image
from PySide6.QtWidgets import QDialogButtonBox

from studio.timeline.nodes import Art
from ui.panels.assets.import_dialog import ImportDialog
from ui.panels.symbols.row_dialog import RowDialog
from ui.panels.symbols.table import COLUMNS, title_of
from ui.panels.symbols.win_marks import WinMarksDialog

CHOOSER = "Clip or art of the cell"


@pytest.fixture
def panel(studio):
    studio.document.open_sample("slot")
    studio.focus()
    studio.keys("F8")
    panel = studio.show_panel("Symbols")
    studio.wait_until(lambda: panel.model.lines)
    return panel


def go_to(panel, title, state):
    panel.refresh()
    index = panel.model.index([*map(title_of, panel.model.lines)].index(title), COLUMNS.index(state))
    panel.table.setCurrentIndex(index)
    return index


def frames_on_stage(studio):
    return {node.content.frame for node in studio.timeline.frame(0) if isinstance(node.content, Art)}


def test_a_chosen_clip_is_one_undo_step_and_going_back_leaves_no_row(studio, panel):
    before = studio.project.symbols
    go_to(panel, "L1", "win")
    studio.choose(CHOOSER, "wild_win")
    assert go_to(panel, "L1", "win").data() == "wild_win"
    assert go_to(panel, "L2", "win").data() == "symbol_win"
    go_to(panel, "L1", "win")
    studio.choose(CHOOSER, "As usual")
    assert studio.project.symbols == before
    studio.document.history.undo()
    assert go_to(panel, "L1", "win").data() == "wild_win"


def test_a_cells_clip_opens_with_its_symbol_and_can_be_made_its_own(studio, panel):
    go_to(panel, "L3", "win")
    studio.click("Edit clip")
    assert studio.bench.clip_editing.name == "symbol_win" and "L3" in frames_on_stage(studio)
    before = studio.project
    studio.click("Make its own")
    assert studio.bench.clip_editing.name == go_to(panel, "L3", "win").data() == "l3_win"
    assert "L3" in frames_on_stage(studio)
    assert studio.project.clips["l3_win"].tracks == before.clips["symbol_win"].tracks
    studio.document.history.undo()
    assert studio.project == before


def test_a_row_for_a_value_takes_its_own_art(studio, panel):
    go_to(panel, "M", "idle")
    studio.click("Add a row")
    dialog = studio.dialog(RowDialog)
    studio.named("Times", dialog).set_value(4)
    studio.click(dialog.findChild(QDialogButtonBox).button(QDialogButtonBox.StandardButton.Ok))
    studio.wait_until(lambda: "M ×4" in map(title_of, panel.model.lines))
    studio.choose(CHOOSER, "H2")
    row = studio.project.symbols.rows[-1]
    assert (row.symbol, row.multiplier, row.frame) == ("M", 4, "H2")
    go_to(panel, "M ×4", "idle")
    studio.click("Remove row")
    assert row not in studio.project.symbols.rows


@pytest.mark.parametrize(("title", "frame"), [("L1", "L1"), ("Any ×4", "Any_x4")])
def test_one_symbol_takes_a_picture_unstretched_and_the_others_keep_theirs(
    studio, panel, tmp_path, title, frame
):
    Image.new("RGB", (2000, 1000), "red").save(tmp_path / "mine.png")
    studio.document.edit("Add", {("symbols", "rows"): [{"multiplier": 4}]})
    before, old = studio.project, studio.document.media.sheet("symbols").frames
    go_to(panel, title, "idle")
    studio.click("Use my picture")
    studio.give_path(tmp_path / "mine.png")
    studio.click(studio.named("Import", studio.dialog(ImportDialog)))
    studio.wait_until(lambda: studio.project is not before)
    studio.wait_until(lambda: frame in frames_on_stage(studio))
    assert go_to(panel, title, None).data() == frame
    new = studio.document.media.sheet("symbols").frames
    red = (new[frame].pixels == (0, 0, 255, 255)).all(axis=2)
    assert red.shape == (600, 600) and red[150:450].all() and red.sum() == 600 * 300
    assert all((new[name].pixels == old[name].pixels).all() for name in old if name != frame)
    studio.document.history.undo()
    assert studio.project == before


def test_a_line_colour_is_removed(studio, panel):
    before = studio.project.symbols.wins.line_colors
    studio.click("Win lines")
    dialog = studio.dialog(WinMarksDialog)
    studio.click("Remove the colour")
    dialog.reject()
    assert studio.project.symbols.wins.line_colors == before[1:]


def test_the_stage_draws_a_board_whose_symbols_are_drawn_as_nothing(studio):
    studio.document.open_sample("slot")
    studio.pause_at("spin_start")
    before = studio.stage_pixels()
    studio.document.edit("Blank", {("clips", "symbol_idle", "layers"): {}})
    studio.wait_until(lambda: (studio.stage_pixels() != before).any())
