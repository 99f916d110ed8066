from studio.particles.preset import Preset
from studio.particles.retexture import with_texture

FACES = Preset(config={"frame": [0, 1, 2], "gravityY": 300})
SPINNING = Preset(config={"anim": "spin"}, anims=[{"key": "spin", "frames": [0, 1], "frameRate": 10}])
FRAMES = ["a", "b", "c", "d"]


def test_by_default_the_preset_does_what_it_did():
    assert with_texture(FACES, "new", FRAMES).config == {"frame": FRAMES, "gravityY": 300}
    (anim,) = with_texture(SPINNING, "new", FRAMES).anims
    assert (anim["frames"], anim["frameRate"]) == (FRAMES, 20)


def test_spin_is_switched_on_and_off():
    spinning = with_texture(FACES, "new", FRAMES, spin=True)
    (anim,) = spinning.anims
    assert spinning.config == {"anim": anim["key"], "gravityY": 300}
    assert (anim["repeat"], anim["randomFrame"]) == (-1, True)
    assert anim["key"] != with_texture(SPINNING, "new", FRAMES, spin=True).anims[0]["key"]
    assert with_texture(spinning, "new", FRAMES, spin=False) == with_texture(FACES, "new", FRAMES)


def test_a_plain_image_has_no_frames_to_name():
    assert with_texture(SPINNING, "new", ["coin"], spin=True) == Preset(texture="new", config={})
