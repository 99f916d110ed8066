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
from studio.base.errors import InputError
from studio.handoff.pack import export_pack
from studio.handoff.sounds import write_sound
from studio.project.assets import Asset
from studio.project.edits import edited
from studio.project.media import Media
from studio.references.add_version import Target, add_placeholder
from studio.references.outside_versions import add_url
from studio.references.review import approve, request_changes
from tests.handing_off import MARKUP, approved, browse
from tests.packs import gravity, reasons
from tests.phaser.browser import run_in_phaser
from tests.referencing import GRAVITY, captured, recipe_of, recorded

WIN = "VIS-HEDGE-WIN-01"


@pytest.fixture
def pack(tmp_path):
    return tmp_path / "out" / "pack #1"


def test_with_no_approval_only_a_draft_has_values(cards, pack):
    root, project = cards
    assert "--draft" in export_pack(root, project, pack).report()[-1]
    assert sorted(path.name for path in pack.iterdir()) == ["index.html", "manifest.json"]
    export_pack(root, project, pack, draft=True)
    readme = (pack / "README.md").read_text("utf-8")
    links = re.findall(r"\]\(([^)#]+)", readme)
    assert readme.startswith("# DRAFT") and links and all((pack / link).is_file() for link in links)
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
    manifest = export_pack(root, project, pack).manifest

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
        assert all((pack / unquote(link.partition("#")[0])).is_file() for link in links)
        assert str(root) not in files[page].read_text("utf-8")
    assert (
        "none yet"
        not in files["flow.md"].read_text("utf-8").partition(f"### {flop.id}")[2].partition("###")[0]
    )
    assert "left out of this pack" in files["flow.md"].read_text("utf-8")


def test_the_gallery_tells_two_references_of_one_state_apart(cards, pack):
    root, project = cards
    for fast in (False, True):
        approved(root, project, recipe_of(project, last_ms=300, play={"fast": fast}))
    manifest = export_pack(root, project, pack).manifest
    assert ["Fast Play" in each.played for each in manifest.references] == [False, True]
    assert (pack / "index.html").read_text("utf-8").count("Fast Play") == 1


def test_a_texture_goes_as_it_was_approved(cards, pack):
    root, project = cards
    approved(root, project)
    before = Media(root, project.assets.assets).sheet("coins").first.pixels
    with Image.open(root / "art/coins.png") as coins:
        coins.rotate(180).save(root / "art/coins.png")
    assert export_pack(root, project, pack).unshipped == ["picture coins: art/coins.json has changed"]
    assert np.abs(read_sheet(pack / "art/coins.json").first.pixels - before.astype(int)).max() <= 1


@pytest.mark.parametrize(
    ("pattern", "draft"),
    [
        ("references/*/v1.mp4", False),
        ("references/kept/*/art/coins.png", False),
        ("sounds/card_flip.wav", True),
    ],
)
def test_nothing_from_outside_the_project_is_packed(cards, pack, tmp_path, pattern, draft):
    root, project = cards
    approved(root, project)
    (file,) = root.glob(pattern)
    file.symlink_to(file.rename(tmp_path / file.name))
    with pytest.raises(InputError):
        export_pack(root, project, pack, draft=draft)
    assert not pack.exists()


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
        texture = export_pack(root, changed, pack).manifest.presets[0].texture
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
        ("until", "document.querySelector('.poster')"),
        ("play", "video"),
        ("play", "tr:has-text('ramp_loop') audio"),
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
    assert [(each["width"], round(each["seconds"], 1), each["from"]) for each in videos] == [
        (320, 0.3, 0)
    ] * 2
    source = read_sound(root / project.assets.assets["ramp_loop"].file)
    assert sound["seconds"] == pytest.approx(len(source) / 48000, abs=0.002)
    assert (injected, card.count(MARKUP), title) == (0, 3, project.settings.name)


def test_on_a_phone_the_gallery_keeps_its_links_and_they_download(cards, pack, tmp_path):
    root, project = cards
    approved(root, project, recipe_of(project, kind="storyboard"))
    export_pack(root, project, pack)
    unseen, downloads, card, *names = browse(
        pack / "index.html",
        ("resize", 390, 720),
        ("unseen", "nav a[href='flow.html']", "nav a[href='timing.json']", "nav a[href='#sounds']"),
        ("texts", "#presets a[download]"),
        ("text", f"#{WIN}"),
        ("save", str(tmp_path / "code"), "#presets a:text-is('coin_spill.js')"),
        ("save", str(tmp_path / "texture"), "#presets a:text-is('coins.png')"),
    )
    assert names == ["coin_spill.js", "coins.png"]
    assert (tmp_path / "texture").read_bytes() == (pack / "art/coins.png").read_bytes()
    assert unseen == [] and "storyboard" in card and "fps" not in card
    assert downloads == ["coin_spill.json", "coin_spill.js", "coin_spill.ts", "coins.png", "coins.json"]
