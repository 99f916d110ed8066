"""Text as game developers paste it, and what it should give."""

import json
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from studio.base.errors import InputError
from studio.exchange.importer import read_preset
from studio.project.edits import edited
from tests.phaser.browser import TRACES
from tests.samples import sample

PASTE = {path.name: path.read_text("utf-8") for path in (Path(__file__).parent / "paste").iterdir()}


def read(text, **options):
    return read_preset(PASTE.get(text, text), sample(), **options)


def config(text, **options):
    reading = read(text, **options)
    assert reading.preset, reading.problems
    return reading.preset.config


def problems(text, **options):
    reading = read(text, **options)
    assert reading.preset is None
    return [(each.line, each.key, *each.names) for each in reading.problems]


def told(text, **options):
    return "\n".join(map(str, read(text, **options).notices))


def test_a_config_is_found_inside_its_call():
    assert config("whole-call.ts") == {
        "frame": [0, 1, 2, 3],
        "lifespan": 3500,
        "speedY": {"min": -320, "max": -90},
        "speedX": {"min": -180, "max": 180},
        "scale": {"start": 0.9, "end": 0.45, "ease": "quad.out"},
        "tint": 16765514,
        "blendMode": "ADD",
        "frequency": 25,
        "emitting": False,
    }
    assert "line 12: setDepth: left out" in told("whole-call.ts")


def test_geometry_becomes_shapes():
    found = config("zones.js")
    assert found["emitZone"]["source"] == {"shape": "circle", "x": 0, "y": 0, "radius": 120}
    assert found["deathZone"]["source"] == {
        "shape": "rectangle",
        "x": 0,
        "y": 650,
        "width": 1280,
        "height": 70,
    }
    assert found["angle"] == {"min": -60, "max": -120}


def test_constants_are_resolved_and_unknown_ones_asked_for():
    assert problems("constants.js") == [(5, "x", "width")]
    reading = read("constants.js", defines={"width": "1280"})
    assert reading.preset.config == {
        **{"gravityY": 420, "emitting": False, "lifespan": 1800, "tint": [0xFFE08A, 0xF2B705]},
        **{"quantity": 4, "x": {"min": 0, "max": 640}},
    }
    assert reading.preset.texture == "gem"
    assert "no picture 'gem'" in str(reading.notices[0])


def test_the_form_from_before_3_60_is_upgraded_and_each_change_told():
    found, notices = config("before-3.60.js"), told("before-3.60.js")
    assert (found["emitting"], found["speed"]) == (False, {"min": 420, "max": 560})
    assert not {"on", "moveToX", "moveToY"} & found.keys()
    for change in ("line 3: on", "line 5: speed", "line 8: moveToX", "line 8: moveToY"):
        assert change in notices


def test_nothing_is_dropped_unless_agreed():
    assert problems("callback.js") == [(3, "x"), (5, "repeat")]
    assert problems("callback.js", drops=["x"])
    assert config("callback.js", drops=["x", "repeat"]) == {"lifespan": 2000, "speedY": 700}


def test_a_whole_scene_class():
    assert [str(each) for each in read("scene.ts").emitters] == ["coins (line 29)", "sparks (line 37)"]
    assert read("scene.ts").preset is None
    coins = read("scene.ts", emitter="coins").preset
    assert coins.config == {
        **{"anim": "spin", "lifespan": 2400, "frequency": 30, "angle": {"min": -120, "max": -60}},
        **{"alpha": {"start": 1, "end": 0, "ease": "Quad.easeIn"}, "gravityY": 1024},
        "deathZone": [{"shape": "rectangle", "x": 0, "y": 640, "width": 1280, "height": 80}],
    }
    frames = ["gold_01", "gold_02", "gold_03"]
    assert coins.anims == [{"key": "spin", "frames": frames, "frameRate": 20, "repeat": -1}]
    assert coins.gravity_wells == [{"x": 0, "y": -200, "power": 1.5}]
    assert problems("scene.ts", emitter="2") == [(36, "tint", "SPARK_TINT")]
    assert config("scene.ts", emitter="sparks", defines={"SPARK_TINT": "0xff00ff"}) == {
        **{"frame": ["s1", "s2", "s3"], "tint": 0xFF00FF, "emitting": False},
        **{"frequency": -1, "quantity": 24},
    }


@pytest.mark.parametrize(
    "text",
    [
        '{"lifespan": 900, "speed": 40}',
        '\ufeff{\r\n  // short\r\n  "lifespan": 900, /* slow */\r\n  "speed": 40,\r\n}\r\n',
        '{"config": {"lifespan": 900, "speed": 40}}',
        "lifespan: 900,\nspeed: 40,",
        "{\n\xa0\xa0lifespan:\xa0900,\n\xa0\xa0speed: 40 }",
        "{ lifespan: 900, speed: 40 },",
        "config = { lifespan: 900, speed: 40 };",
        "Try this:\n\n```sh\nnpm i phaser\n```\n```js\nconst A = 900\n```\n"
        "Then:\n```ts\n({ lifespan: A, speed: 40 })\n```\nIt's nice!",
        "export default { lifespan: 900, speed: 40 } satisfies Phaser.Types.Some.Config;",
        "const base = { lifespan: 1, speed: 40 }; export const big = { ...base, lifespan: 900 };",
        "create() {\n this.add.particles(0, 0, 'coins', { lifespan: 900, speed: 40 });\n}\nupdate() {}",
        "const a = 1; function f() { const a = 900;"
        " s.add.particles(0, 0, 'coins', { lifespan: a, speed: 40 }) }",
        "s.add.particles(0, 0, 'coins', Object.assign({}, { lifespan: 900 }, { speed: 1 > 2 ? 1 : 40 }))",
        "s.make.particles({ key: 'coins', config: { lifespan: 900, speed: 40, delay: undefined } })",
        "new Phaser.GameObjects.Particles.ParticleEmitter(s, 0, 0, 'coins', { lifespan: 900, speed: 40 })",
        "const e = s.add.particles(0, 0, 'coins'); e.setConfig({ lifespan: 900, speed: 40 })",
        "s.add.particles('coins', null, { lifespan: 900, speed: 40 })",
        "s.add.particles('coins').createEmitter({ lifespan: 900 }).setSpeed(40)",
        "var p = s.add.particles('coins'); var e = p.createEmitter(); e.setLifespan(900); e.setSpeed(40);",
    ],
)
def test_ways_to_write_one_config(text):
    assert config(text) == {"lifespan": 900, "speed": 40}


@pytest.mark.parametrize(
    ("code", "wanted"),
    [
        ("let n = 1; n = 2; make({ quantity: n })", ("quantity", "n")),
        ("let n = 1; n++; make({ quantity: n })", ("quantity", "n")),
        ("const n = 1; function f(n) { make({ quantity: n }) }", ("quantity", "n")),
        ("for (const n of [1]) make({ quantity: n })", ("quantity", "n")),
        ("const c = { speed: 1 }; c.speed = 5; make(c)", ("speed", "c.speed")),
        ("const t = [1]; t.push(2); make({ tint: t })", ("tint", "t")),
        ("const a = b, b = a; make({ speed: a })", ("speed", "b")),
        ("make({ x: w - this.door.width })", ("x", "w", "this.door.width")),
        ("make({ speed: Phaser.Math.Between(1, 5) })", ("speed", "Phaser.Math.Between(1, 5)")),
        ("make({ speed: 1 / 0 })", ("speed", "1 / 0")),
        ("make({ ...shared, speed: 1 })", ("...shared", "shared")),
        ("make({ scale: { start: 1, end: 0, eas: 'Quad' } })", ("scale.eas",)),
        ("make({ lifespan: -5 })", ("lifespan",)),
        ("make({ follow: player })", ("follow",)),
        ("make({ anim: 'spin' })", ("anim",)),
        ("make({ speed: 1 }).onParticleDeath(boom)", ("onParticleDeath",)),
        ("const e = make({ speed: 1 }); if (big) e.setQuantity(9)", ("setQuantity",)),
        ("const e = make({ speed: 1 }); e.gravityY += 5", ("e.gravityY",)),
    ],
)
def test_what_only_the_running_game_knows_is_never_guessed(code, wanted):
    text = "\n" + code.replace("make(", "this.add.particles(0, 0, 'coins', ")
    assert problems(text) == [(2, *wanted)]
    assert read(text, drops=[wanted[0]]).preset


def test_each_emitter_that_a_variable_holds_gets_its_own_calls():
    text = "let e = s.add.particles(0,0,'a',{}); e.setQuantity(2); e = s.add.particles(0,0,'a',{}); e.flow(5)"
    assert [config(text, emitter=each) for each in "12"] == [{"quantity": 2}, {"frequency": 5}]


def test_a_text_with_no_texture_keeps_that_of_the_preset_replaced():
    project = edited(sample(), {("presets", "gems"): {"texture": "gem", "config": {}}})
    textures = [read_preset("{speed: 1}", project, name).preset.texture for name in ("gems", "new")]
    assert textures == ["gem", "coins"]


def test_long_text_in_any_script_is_read_whole():
    name = "金貨🪙é(" * 400
    assert config(f"{{ speed: 1, name: '{name}' }}")["name"] == name


def test_a_key_written_twice_is_told():
    assert "line 2: speed: is written twice" in told("{ speed: 1,\n speed: 2 }")


def test_every_trace_gives_its_preset():
    for path in TRACES:
        text = path.read_text("utf-8")
        preset, trace = read(text).preset, json.loads(text)
        assert [preset.config, preset.anims, preset.gravity_wells] == [
            trace[key] for key in ("config", "anims", "gravity_wells")
        ]


def doubling(first, step):
    lines = [f"const a0 = {first};", *(f"const a{n + 1} = {step.replace('@', f'a{n}')};" for n in range(45))]
    return "\n".join([*lines, "s.add.particles(0, 0, 'coins', { frame: a45 })"])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        *(
            (doubling("[1]", step), "expands to too much")
            for step in ("[@, @]", "[...@, ...@]", "{a: @, b: @}")
        ),
        *((doubling("'x'", step), "expands to too much") for step in ("@ + @", "`${@}${@}`")),
        ("({speed: " + "[" * 5000 + "]" * 5000 + "})", "nested too deeply"),
        ("".join(f"const a{n} = a{n + 1};" for n in range(999)) + "({speed: a0})", "nested too deeply"),
        ("{a:" * 300_000, "nested too deeply"),
        ("{speed: 1, " + "".join(f"k{n}: 1," for n in range(1000)) + "}", "1,001 keys"),
        (" " * 2**20 + "{}", "the limit is 1 MB"),
        ("s.add.particles(0, 0, 'a', {});" * 201, "the limit is 200"),
        ("{\n speed: 1,\n lifespan: 5 6,\n x: 1\n}", "line 3: is not valid"),
        ('{"frames": {"a": {"frame": {"x": 1}}}}', "holds no Phaser emitter"),
    ],
    ids=lambda value: value[:24],
)
def test_refusals(text, cause):
    with pytest.raises(InputError, match=cause):
        read(text)


def test_too_many_particles_are_refused_with_the_reason():
    (problem,) = read("{ quantity: 90000, lifespan: 9000 }").problems
    assert "the limit is 200,000" in problem.cause


PIECES = (
    "null",
    "[]",
    "{}",
    "'a'",
    "1e999",
    "x",
    "...x",
    "()",
    "=>",
    ",",
    "[[1]]",
    "true",
    "-1",
    "{a:[]}",
    "",
)


@settings(max_examples=300)
@given(st.sampled_from(sorted(PASTE)), st.sampled_from(PIECES), st.integers(0, 10_000), st.integers(0, 12))
def test_damaged_text_gives_a_preset_or_a_reason(name, piece, at, length):
    at %= len(text := PASTE[name])
    with suppress(InputError):
        reading = read(text[:at] + piece + text[at + length :], emitter="1")
        assert reading.preset or reading.problems
