def test_undo_waits_for_a_drag_that_has_changed_nothing_yet(studio):
    studio.transport.pause()
    studio.document.edit("Gravity", {("presets", "coin_spill", "config", "gravityY"): 123})
    edited = studio.project
    studio.document.begin_drag()
    studio.keys("Ctrl+Z")
    studio.document.end_drag()
    assert studio.project is edited and studio.document.history.undoText() == "Gravity"
