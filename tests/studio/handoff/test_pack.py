"""What a pack holds, and what it leaves out."""

import base64
import hashlib
import json
import re
from urllib.parse import unquote

import numpy as np
import pytest
from PIL import Image

from studio.art.sheets import read_sheet
from studio.audio.decode import read_sound
from studio.handoff.pack import export_pack
from studio.handoff.sounds import write_sound
from studio.project.assets import Asset
from studio.project.edits import edited
from studio.project.media import Media
from studio.references.adding import Target, add_placeholder
from studio.references.outside import add_url
from studio.references.review import approve, request_changes
from tests.handing_off import MARKUP, approved, browse
from tests.phaser.browser import run_in_phaser
from tests.referencing import GRAVITY, captured, recipe_of, recorded

WIN = "VIS-HEDGE-WIN-01"


@pytest.fixture
def pack(tmp_path):
    return tmp_path / "out" / "pack #1"


def gravity(pack):
    return json.loads((pack / "presets/coin_spill.json").read_text("utf-8"))["config"]["gravityY"]


def reasons(manifest):
    return {each.what: each.reason for each in manifest.left_out}


def test_a_project_with_no_references_has_a_pack(cards, pack):
    root, project = cards
    assert reasons(export_pack(root, project, pack)) == {"preset coin_spill": "unapproved"}
    assert json.loads((pack / "timing.json").read_bytes()) == json.loads((root / "timing.json").read_bytes())
    for name in ("desktop/dealing_cards.m4a", "desktop/dealing_cards.mp3", "mobile/dealing_cards.m4a"):
        assert (pack / "sounds" / name).is_file()
    assert not (root / "references").exists()


def test_only_what_is_approved_is_packed_and_every_link_and_hash_holds(cards, pack):
    root, project = cards
    approved(root, project, content=b"approved")
    recorded(root, edited(project, {GRAVITY: 420}), content=b"newer")
    flop = recorded(root, project, recipe_of(project, "flop", last_ms=300))
    request_changes(root, flop.id, "Pat")
    add_placeholder(root, project, Target("turn"))
    approve(root, add_url(root, project, Target("river"), "https://example.com/a.mp4").id, "Pat")
    manifest = export_pack(root, project, pack)

    assert [path.read_bytes() for path in (pack / "references").iterdir()] == [b"approved"]
    assert [each.link for each in manifest.references] == [
        "https://example.com/a.mp4",
        f"references/{WIN}.mp4",
    ]
    assert reasons(manifest) == {
        f"{WIN} v2": "candidate",
        f"{flop.id} v1": "candidate",
        "VIS-HEDGE-TURN-01": "placeholder",
    }
    assert gravity(pack) == 300
    assert all(
        "gravityY: 300" in (pack / f"presets/coin_spill.{each}").read_text("utf-8") for each in ("js", "ts")
    )
    files = {path.relative_to(pack).as_posix(): path for path in pack.rglob("*") if path.is_file()}
    listed = json.loads(files.pop("manifest.json").read_bytes())["files"]
    assert listed == {name: hashlib.sha256(path.read_bytes()).hexdigest() for name, path in files.items()}
    for page in ("index.html", "flow.html", "flow.md"):
        links = re.findall(
            r'(?:href="|src="|\]\(<?)(?!#|data:|https:)([^")>]+)', files[page].read_text("utf-8")
        )
        assert f"references/{WIN}.mp4" in links
        assert all((pack / unquote(link)).is_file() for link in links)


def test_the_gallery_tells_two_references_of_one_state_apart(cards, pack):
    root, project = cards
    for fast in (False, True):
        approved(root, project, recipe_of(project, last_ms=300, play={"fast": fast}))
    manifest = export_pack(root, project, pack)
    assert ["Fast Play" in each.played for each in manifest.references] == [False, True]
    assert (pack / "index.html").read_text("utf-8").count("Fast Play") == 1


def test_a_stale_capture_stays_out_and_its_preset_goes_as_it_was_approved(cards, pack):
    root, project = cards
    approved(root, project)
    before = Media(root, project.assets.assets).sheet("coins").first.pixels
    with Image.open(root / "art/coins.png") as coins:
        coins.rotate(180).save(root / "art/coins.png")
    manifest = export_pack(root, edited(project, {GRAVITY: 420}), pack)
    assert not (pack / "references").exists()
    assert reasons(manifest) == {f"{WIN} v1": "stale", "the changes to preset coin_spill": "unapproved"}
    assert gravity(pack) == 300
    assert np.abs(read_sheet(pack / "art/coins.json").first.pixels - before.astype(int)).max() <= 1
    assert all(
        "gravityY 300 → 420" in (pack / page).read_text("utf-8") for page in ("index.html", "manifest.json")
    )


@pytest.mark.parametrize("fault", ["altered", "missing", "linked"])
def test_a_capture_that_is_not_the_one_on_record_stays_out(cards, pack, tmp_path, fault):
    root, project = cards
    file = root / approved(root, project).version().file
    if fault == "altered":
        file.write_bytes(b"other")
    else:
        outside = file.rename(tmp_path / "outside.mp4")
        if fault == "linked":
            file.symlink_to(outside)
    manifest = export_pack(root, project, pack)
    assert (manifest.references, reasons(manifest)) == ((), {f"{WIN} v1": "unreadable"})
    assert not (pack / "references").exists()


def test_nothing_from_outside_the_project_is_packed(cards, pack, tmp_path):
    root, project = cards
    approved(root, project)
    for file in (root / project.assets.assets["card_flip"].file, root / "art/coins.png"):
        file.symlink_to(file.rename(tmp_path / file.name))
    for kept in (root / "references/kept").rglob("coins.png"):
        kept.unlink()
        kept.symlink_to(tmp_path / "coins.png")
    left_out = reasons(export_pack(root, project, pack))
    assert left_out["sound card_flip"] == left_out["preset coin_spill"] == "unreadable"
    assert not [*pack.rglob("card_flip*"), *pack.rglob("coins*")]
    for page in ("index.html", "manifest.json", "flow.md", "flow.html"):
        assert str(tmp_path) not in (pack / page).read_text("utf-8")


@pytest.mark.parametrize(("attack", "length"), [(0, 2400), (4321, 30011)])
def test_sounds_keep_their_attack_and_length(tmp_path, attack, length):
    samples = np.zeros((length, 2), np.float32)
    samples[attack:] = 0.5 * np.sin(np.arange(length - attack) * 0.13)[:, None]
    for name in write_sound(tmp_path, "click", samples):
        heard = read_sound(tmp_path / name)
        assert len(heard) == length, name
        assert abs(np.argmax(np.abs(heard[:, 0]) > 0.25) - (attack + 5)) <= 24, name
        assert np.corrcoef(heard[:, 0], samples[:, 0])[0, 1] > 0.98, name


def test_phaser_loads_each_kind_of_art(cards, pack):
    root, project = cards
    colours = [(255, 0, 0), (0, 255, 0), (0, 0, 255)]
    (root / "art/loose").mkdir()
    strip = Image.new("RGB", (24, 6))
    for index, colour in enumerate(colours):
        Image.new("RGB", (8, 6 + index), colour).save(root / f"art/loose/c{index}.png")
        strip.paste(colour, (8 * index, 0, 8 * index + 8, 6))
    strip.save(root / "art/strip.png")
    forms = [{"file": "art/loose"}, {"file": "art/strip.png", "grid": (8, 6)}]
    jobs = []
    for form in [*forms, forms[1] | {"frame": "1"}]:
        changed = edited(project, {("assets", "assets", "coins"): Asset(kind="picture", **form)})
        approved(root, changed)
        texture = export_pack(root, changed, pack).presets[0].texture
        data = [base64.b64encode((pack / name).read_bytes()).decode() for name in texture.arguments]
        jobs.append({"loader": texture.loader, "data": data})
    script = """async ({ loader, data }) => {
      scene.textures.remove('coins');
      const bytes = data.map((each) => Uint8Array.from(atob(each), (c) => c.charCodeAt(0)));
      const urls = bytes.map((each) => URL.createObjectURL(new Blob([each])));
      const loaded = new Promise((done) => scene.load.once('complete', done));
      scene.load[loader]('coins', ...urls).start();
      await loaded;
      const texture = scene.textures.get('coins'), names = texture.getFrameNames();
      return (names.length ? names : ['__BASE']).map((name) => {
        const { red, green, blue } = scene.textures.getPixel(1, 1, 'coins', name);
        return [name, texture.get(name).height, red, green, blue, texture.get() === texture.get(name)];
      });
    }"""
    assert run_in_phaser(script, jobs, timeout_s=50) == [
        [[f"c{n}", 6 + n, *colour, n == 0] for n, colour in enumerate(colours)],
        [[str(n), 6, *colour, n == 0] for n, colour in enumerate(colours)],
        [["__BASE", 6, *colours[1], True]],
    ]


def test_the_gallery_plays_offline_and_words_stay_words(cards, pack, qapp):
    root, project = cards
    project = edited(project, {("settings", "name"): "<b id=run>A & B</b>"})
    for phase, kind in {"hole": "webm", "flop": "sequence", "turn": "gif", "win": "mp4"}.items():
        reference = captured(root, project, recipe_of(project, phase, last_ms=300, kind=kind), proves=MARKUP)
        approve(root, reference.id, MARKUP, MARKUP)
    export_pack(root, project, pack)
    videos, (sound,), injected, card, title = browse(
        pack / "index.html",
        ("play", "video"),
        ("play", "tr:has-text('dealing_cards') audio"),
        ("click", ".flipbook button"),
        ("until", "document.querySelector('.flipbook img').src.endsWith('00002.png')"),
        (
            "until",
            "[...document.querySelectorAll('#references img')].every((each) => each.naturalWidth === 320)",
        ),
        ("count", "#run"),
        ("text", f"#{WIN}"),
        ("text", "h1"),
    )
    assert [(each["width"], round(each["seconds"], 1)) for each in videos] == [(320, 0.3)] * 2
    source = read_sound(root / project.assets.assets["dealing_cards"].file)
    assert sound["seconds"] == pytest.approx(len(source) / 48000, abs=0.002)
    assert (injected, card.count(MARKUP), title) == (0, 3, project.settings.name)
