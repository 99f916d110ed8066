"""The right-hand panel, which follows the selection."""

from PySide6.QtTest import QTest

from tests.clip_making import BOX, keys

ONE = {"layers": {"box": BOX}}


def test_the_key_button_starts_a_track_and_typing_then_sets_keys(animator, studio):
    animator.given(ONE)
    animator.select("box")
    animator.set(Angle=10)
    assert (animator.clip.layers["box"].angle, animator.clip.tracks) == (10, {})
    studio.click("Key Angle")
    animator.editing.seek_key(800)
    animator.set(Angle=90)
    animator.editing.seek_key(400)
    assert (studio.named("Angle").text(), animator.node("box").angle) == ("50°", 50)
    for ms in (0, 800):
        animator.editing.seek_key(ms)
        studio.click("Key Angle")
    assert (animator.clip.layers["box"].angle, animator.clip.tracks) == (90, {})


def test_blend_mask_and_portrait_values_reach_the_stage(animator, studio):
    animator.given(ONE)
    animator.select("box")
    studio.choose("Layer blend", "Add")
    animator.tick("Mask is set")
    animator.set(Mask_width=20)
    assert (animator.node("box").blend, animator.node("box").stencils[0].shape.width) == ("add", 20)
    studio.keys("Ctrl+2")
    animator.set(Width=300)
    assert (animator.node("box").content.width, animator.clip.layers["box"].solid.width) == (300, 100)
    animator.pick("Width options", "Use the landscape value")
    assert animator.node("box").content.width == 100


def test_a_parameter_is_added_bound_mentioned_and_renamed(animator, studio):
    animator.given({"layers": {"label": {"text": {"words": "Lives:"}}}})
    animator.pick("Add parameter", "Number")
    animator.set(Sample_of_number=3)
    animator.select("label")
    animator.pick("X options", "Bind to a parameter", "number")
    animator.set(X_times=10)
    animator.pick("Words options", "Mention a parameter", "number")
    animator.select_nothing()
    animator.set(Parameter_number_name="lives")
    assert (animator.node("label").x, animator.node("label").content.text) == (670, "Lives: 3")
    assert animator.clip.layers["label"].text.words == "Lives: {lives}"
    studio.click("Remove lives")
    assert animator.refusals == ["'lives' is still used by layers.label"]


def test_a_parameter_that_the_game_fills_in_keeps_its_name(animator, studio):
    studio.choose("Clip", "hud")
    animator.set(Parameter_balance_name="purse")
    assert "the game fills in 'balance' by that name" in animator.refusals[0]
    assert studio.named("Parameter balance name").text() == "balance"


def test_the_flow_follows_a_parameters_new_name(animator, studio):
    studio.choose("Clip", "win")
    animator.set(Parameter_amount_name="prize")
    (step,) = [each for _, each in studio.project.outline.steps() if getattr(each, "clip", "") == "win"]
    assert step.given == {"prize": "table.win"} and not animator.refusals


def test_sections_marks_and_sounds(animator, studio):
    animator.given(ONE, at_ms=250)
    studio.click("Add section")
    animator.set(Section_2_name="outro", Section_2_length="0.3 s")
    studio.choose("A skip goes to", "outro")
    studio.click("Add mark")
    animator.pick("Add sound", "card_flip")
    studio.choose("card_flip at mark", "mark")
    animator.set(Mark_mark_name="hit")
    assert (animator.clip.duration_ms, animator.clip.skip_to, animator.clip.marks) == (
        1300,
        "outro",
        {"hit": 250},
    )
    assert [(each.key, each.start) for each in studio.timeline.sounds] == [
        ("card_flip", studio.transport.time)
    ]


def test_selected_keys_bring_their_form_and_lead_back_to_the_layer(animator, studio):
    animator.given(ONE | {"marks": {"hit": 200}, "tracks": {"box.x": keys((0, 0), (1000, 9))}})
    animator.select("box")
    animator.pick("Scale options", "Keys from a mark", "hit")
    studio.type_into("Key's value", "2")
    animator.editing.seek_key(320)
    assert animator.node("box").scale_x == 2
    studio.click("Show the layer's properties")
    assert studio.named("Scale").text() == "1"


def test_a_drag_outlasts_the_first_key_that_it_sets(animator, studio):
    animator.given(ONE, at_ms=500)
    animator.select("box")
    studio.keys("Shift+K")
    form = animator.properties.form
    studio.drag(studio.named("Angle"), 40)
    assert animator.properties.form is form and not studio.document.dragging
    assert [ms for ms, _ in animator.keys_of("box.angle")] == [0, 500]


def test_a_half_typed_name_does_not_go_to_the_next_clip_that_is_opened(animator, studio):
    animator.given(ONE, name="other")
    animator.given(ONE)
    animator.select("box")
    studio.focus()
    studio.click(field := studio.named("Layer's name"))
    QTest.keyClicks(field, "es")
    animator.editing.open("other")
    assert [*studio.project.clips["other"].layers] == ["box"]
