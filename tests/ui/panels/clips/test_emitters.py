"""Emitters within a clip."""

from tests.clip_making import BOX, keys

FLYING = {
    "sections": [{"name": "main", "ms": 4000}],
    "layers": {"pot": BOX | {"x": 300}, "coins": {"emitter": {"preset": "coin_spill"}}},
    "tracks": {"coins.emitting": keys((0, True), (500, False))},
}


def test_the_emitter_panel_tunes_and_counts_a_clips_emitter(animator, studio):
    animator.given(FLYING, at_ms=400)
    animator.select("coins")
    studio.click("Tune the preset")
    panel = studio.window.docks["Emitter"].widget()
    assert studio.named("Emitter to edit").currentText() == "fx/coins"
    studio.type_into("quantity", "7")
    assert animator.node("coins").content.preset.config["quantity"] == 7
    on_stage = animator.stage.renderer.scene.particles
    assert on_stage > 7
    studio.wait_until(
        lambda: studio.named("Particles alive", panel).text().startswith(f"{on_stage} alive now")
    )


def test_a_flight_and_all_that_hangs_on_it_follow_renames_and_go_together(animator, studio):
    animator.given(FLYING)
    animator.select("coins")
    studio.choose("Fly to", "pot, in this clip")
    animator.select("pot")
    animator.pick("Scale options", "Keys from a mark", "coins_arrive")
    for layer, name in (("pot", "jar"), ("coins", "gold")):
        animator.select(layer)
        studio.type_into("Layer's name", name)
    assert "jar.scale@gold_arrive" in animator.clip.tracks
    assert studio.named("Fly to").currentText() == "jar, in this clip"
    studio.choose("Fly to", "Nowhere")
    assert [*animator.clip.tracks] == ["gold.emitting"]
    assert not animator.refusals
