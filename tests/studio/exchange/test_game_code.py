"""Games' code, run in real Phaser, against the presets that are imported from it."""

import json

import pytest

from studio.exchange.export import export_preset
from studio.exchange.importer import import_changes
from studio.project.edits import edited
from studio.project.preset_library import library
from studio.timeline.spots import resolve_spots
from tests.phaser.browser import run_in_phaser
from tests.phaser.exported import LOAD, texture_of
from tests.samples import sample
from tests.studio.exchange.test_importer import PASTE, config, problems, read

MAKE = "this.add.particles(640, 440, 'coins', "
CORNER = "this.add.particles(0, 0, 'coins', "
GAMES = [
    PASTE["screen-place.js"],
    PASTE["screen-size.js"] + "Prize.prototype.shower.call(this);",
    *(PASTE[name].replace("640, 360", "640, 440") for name in ("burst-lost.js", "set-after.js")),
    PASTE["anim-forms.js"].replace("640, 100", "640, 440"),
    "const { width } = this.cameras.main; this.add.particles(width / 2, -9, 'coins', { speed: 90 })",
    CORNER + "{ emitZone: { source: new Phaser.Geom.Rectangle(0, 0, 1280, 9) } })",
    CORNER + "{ x: 7, speed: 90, emitting: false }).explode(9, 300, 200)",
    f"const all = [{MAKE}{{ speed: 90, emitting: false }})]; all.forEach((each) => each.explode(12))",
    f"const e = {MAKE}{{ speed: 90 }}); e.stop(); const later = () => e.emitParticle(5); later()",
    MAKE + "{ speed: 90 }).setEmitterAngle(270).setParticleScale(2).setParticleAlpha(0.5).reserve(9)",
    MAKE + "{ speed: 90, scale: 3, lifespan: [99, 400] }).setParticleLifespan(50).setParticleScale(2, 4)",
    MAKE + "{ speed: 90 }).updateConfig({ speed: 200, gravityY: 900 })",
    MAKE + "{ speed: 90 }).setParticleSpeed(300)",
    f"const e = {MAKE}{{ speedX: 9 }}); e.speed = 70; e.particleRotate = 30; e.quantity = 2",
]
BOTH = f"""async (job) => {{ {LOAD}
  const watch = (start) => {{
    reseed(5);
    start();
    const emitter = scene.children.list.at(-1);
    for (let frame = 0; frame < 30; frame++) emitter.preUpdate(0, 1000 / 60);
    const rows = emitter.alive.map((p) => [
      p.x + emitter.x, p.y + emitter.y, p.scaleX, p.scaleY, p.alpha, p.angle, Number(p.frame.name),
    ]);
    emitter.destroy();
    return rows.flat();
  }};
  return [
    watch(() => new Function('keep', job.game).call(scene, (emitter) => emitter)),
    watch(() => module.play(scene, {{ orientation: 'landscape' }})),
  ];
}}"""


def imported(text, project=None):
    project = project or sample()
    return edited(project, import_changes(project, "coin_spill", read(text).preset))


def place(project, orientation="landscape"):
    spot = resolve_spots(project.layout, orientation)["coin_spill"]
    return spot.x, spot.y


def test_an_import_that_is_exported_again_gives_the_games_own_particles():
    art = texture_of(library()["f048_table"].texture_file)
    jobs = [
        {"game": game, "source": export_preset(imported(game), "coin_spill", "js")} | art for game in GAMES
    ]
    for game, (theirs, ours) in zip(GAMES, run_in_phaser(BOTH, jobs, size=(1280, 720)), strict=True):
        assert theirs, game
        assert ours == pytest.approx(theirs), game


def test_a_layer_goes_to_the_corner_and_comes_back():
    rain = imported("screen-place.js")
    assert place(rain) == place(rain, "portrait") == (0, 0)
    for language in ("json", "ts"):
        assert place(imported(export_preset(rain, "coin_spill", language))) == (0, 0)
    assert imported("burst-lost.js", rain).layout == sample().layout


@pytest.mark.parametrize(
    "rest",
    [
        "{ speed: 9 })",
        "{ x: { min: -9, max: 9 } })",
        "{ x: 99 }).startFollow(a)",
        "{ x: 99 }).explode(3, a, b)",
    ],
)
def test_an_emitter_that_the_game_places_later_stays_on_its_layer(rest):
    assert place(imported(CORNER + rest)) == place(sample())


def test_a_burst_whose_count_cannot_be_traced_is_asked_for():
    text = f"all.push({MAKE}{{ emitting: false }})); all[a].explode(3); all[b].explode(8)"
    assert problems(text) == [(1, "quantity", "quantity")]
    assert config(text, defines={"quantity": "8"}) == {"emitting": False, "frequency": -1, "quantity": 8}
    assert "frequency" not in config(f"const e = {MAKE}{{ emitting: false }}); other.explode(3)")


def test_a_given_width_comes_before_the_stages():
    assert config("screen-size.js", defines={"this.scale.width": "800"})["x"]["max"] == 800


def test_zones_that_phaser_serialised_are_the_zones_that_made_them():
    shapes = [
        "Circle(1, 2, 30)",
        "Ellipse(1, 2, 30, 40)",
        "Rectangle(1, 2, 30, 40)",
        "Triangle(0, 0, 9, 0, 0, 9)",
    ]
    zones = "new Phaser.GameObjects.Particles.Zones"
    texts = [
        f"({{ emitZone: [{zones}.EdgeZone(new Phaser.Geom.{shape}, 8, 0, true, true, 2),"
        f" {{ type: 'random', source: new Phaser.Geom.Line(0, 0, 5, 6) }}],"
        f" deathZone: {zones}.DeathZone(new Phaser.Geom.{shape}, false),"
        f" bounds: new Phaser.Geom.Rectangle(0, 0, 70, 80) }})"
        for shape in shapes
    ]
    for text, saved in zip(texts, run_in_phaser("(text) => JSON.stringify(eval(text))", texts), strict=True):
        assert "shape" not in json.loads(saved)["bounds"]
        assert config(saved) == config(text)


def test_a_parameter_has_its_default_unless_a_call_gives_it():
    text = f"function pop(n = 12, options) {{ {MAKE}{{ quantity: n, speed: options?.speed ?? 80 }}) }}"
    assert config(text) == {"quantity": 12, "speed": 80}
    assert problems(text + " pop(30)") == [(1, "quantity", "n")]
