"""The Library dock."""

from tests.clip_making import BOX
from tests.ui.panels.clips.hands import APPLY, NEW


def test_every_thumbnail_moves_and_a_clip_is_taken_with_its_art_in_one_step(animator, studio):
    before = studio.project
    studio.transport.pause()
    animator.take_from_library("Star Burst", NEW)
    studio.wait_until(lambda: animator.editing.name == "star_burst")
    animator.seek(500)
    assert animator.stage.renderer.scene.particles > 0
    library = studio.show_panel("Library")
    studio.wait_until(lambda: library.films.films.keys() == library.gallery.tiles.keys())
    assert all(any(frame != film[0] for frame in film) for film in library.films.films.values())
    studio.keys("Ctrl+Z")
    assert studio.project == before


def test_a_motion_that_suits_only_some_of_the_selection_changes_nothing(animator, studio):
    logo = {"picture": {"asset": "logo", "width": 200, "height": 100}}
    animator.given({"layers": {"logo": logo, "box": BOX}})
    before = studio.project
    animator.select("logo", "box")
    animator.take_from_library("Shine", APPLY)
    assert animator.refusals == ["Shine needs a picture layer with art and a size of its own"]
    assert studio.project == before
