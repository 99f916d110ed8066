"""The flow document, read back by a Markdown parser, real Mermaid and real Chromium."""

import re
from base64 import b64decode
from html import unescape
from io import BytesIO
from itertools import pairwise

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from PIL import Image

from studio.documents.chart.graph import Flowchart
from studio.documents.chart.mermaid import mermaid_text
from studio.documents.compose import Edition, compose
from studio.documents.links import link_to
from studio.documents.markdown import markdown_text
from studio.documents.model import Document, Fields, Heading, Link, Paragraph, Section, Steps, Table
from studio.documents.write import write_document
from studio.project.edits import edited
from studio.project.storage import load_project, save_project
from studio.project.templates import create_project
from studio.references.record import Reference, Version
from studio.references.store import locked, save
from studio.references.summary import ReferenceSummary
from tests.outside import shared
from tests.own_flows import ROUND, coin_toss, renamed, with_a_pick
from tests.phaser.browser import run_in_chromium
from tests.samples import rule_path, sample, sample_root, winstage

HOSTILE = '<img src=x onerror="f()"> | *b* [a](b) &lt; `c`'
MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])


def markdown_of(template, changes=None):
    project, root = edited(sample(template), changes or {}), sample_root(template)
    return markdown_text(compose(root, project, root))


def section(text, title):
    return re.search(rf"^## \d+\. {title}\n(.*?)(?=^## |\Z)", text, re.S | re.M)[1]


@pytest.fixture(scope="module")
def cards():
    return markdown_of("cards")


@pytest.fixture(scope="module")
def slot():
    return markdown_of("slot")


def test_the_card_game_has_the_figures_of_its_specs(cards):
    for row in ("| lifespan | 4000 ms |", "| speedY | min -350 / max -100 px/s |", "| frequency | 25 ms |"):
        assert row in section(cards, "Emitters")
    assert "| coin_spill (emitter) | 22 |" in section(cards, "Depth")
    assert re.search(r"^\| 2000 ms \|.*stop.*coin_spill", section(cards, "Timing"), re.M | re.I)
    assert "| dealing_cards | hole: Hole cards fly from the shoe. | at card_launch |" in section(
        cards, "Sound keys"
    )
    assert section(cards, "BONUS anticipation").strip().startswith("Not applicable")
    assert section(cards, "Completion checklist").count("\n|") == 2 + 11
    assert "to do" in section(cards, "Completion checklist")


def test_blocks_have_the_templates_labels_in_its_order_and_none_of_its_sentences(slot):
    template = shared("spec/slot-presentation-flow.txt").read_text("utf-8")
    for number, title, count in (
        (4, "BONUS anticipation", 1),
        (7, "Visual references", 20),
        (8, "Animation blocks", 32),
    ):
        part = template.split(f"#{number}. ")[1].split("\n#")[0].replace("[GAME TODO] ", "")
        labels = re.findall(r"^([A-Z][\w /()]{2,30}):(?: |\n(?!\n)|(?=\n\nIf))", part, re.M)
        written = re.findall(r"^- (.+?): ", section(slot, title), re.M)
        assert len(labels) >= 5
        assert written == labels * max(len(written) // len(labels), count)
    sentences = (each.strip("•0123456789. ") for each in re.split(r"\n|\. ", template))
    assert not [each for each in sentences if len(each.split()) > 5 and "TODO]" not in each and each in slot]


def test_a_length_that_depends_on_the_round_says_how_wherever_it_is_shown(slot):
    for title in ("Phase sheet", "Animation blocks", "Timing"):
        text = section(slot, title)
        assert "3950 ms at exactly 15× the bet" in text and "13500 ms above 100×" in text
        assert text.count("11000 ms") == text.count("11000 ms above 50×") == 1
    assert "| at end | at end | Stop emitter coin_spill |" in section(slot, "Timing")


def test_it_follows_the_settings(slot):
    changed = markdown_of(
        "slot",
        {
            rule_path("order"): "trigger_first",
            rule_path("hold_and_win"): False,
            rule_path("big_win.tiers.big.bets"): 20,
            rule_path("anticipation.required"): 4,
            ("timing", "phases", "anticipation", "durations", "reel_ms"): 1234,
        },
    )
    assert "| after_stop | Expanding Wild → Cascade |" in slot
    assert "| a big win | big_win_handover → big_win → big_win_hold → total_win |" in slot
    assert "| Order | win first |" in slot
    assert "| Order | trigger first |" in changed
    assert "| Big | BIG WIN | 20× the bet |" in changed
    assert "exactly 3" in changed
    assert "- Duration per reel: 1234 ms" in changed
    assert "hold_intro" in slot
    assert "hold_intro" not in changed


def test_it_follows_a_studios_own_flow():
    root = sample_root("slot")
    toss, pick = (markdown_text(compose(root, each, root)) for each in (coin_toss(), with_a_pick()))
    assert "| Round | heads | paid |" in section(toss, "Result branching")
    for title in ("BONUS anticipation", "Feature modules"):
        assert section(toss, title).strip().startswith("Not applicable")
    assert not re.search(
        "big_win|line_win|Spin", section(toss, "Result branching") + section(toss, "Skip and recovery")
    )
    assert "plus 500 ms for each pick" in section(pick, "Phase sheet")


@given(st.text("a1_*`~[]()<>&|\\#!-+.:=;$ \n", min_size=1).filter(str.strip))
@example(HOSTILE)
@example("[GAME TODO](x) ![GAME TODO] __a__ a_b_")
@example("[GAME TODO]: x")
@example("---")
def test_any_text_stays_text_in_markdown(text):
    items = [Paragraph(text), Heading(text), Steps([text]), Fields([("L", text)]), Table([text], [[text]])]
    html = MARKDOWN.render(markdown_text(Document("T", "lead", [Section("s", "S", items)])))
    shown = re.findall(r"<(?:p|h3|li|th|td)>([^<]*)</", html)
    plain = " ".join(text.split())
    assert list(map(unescape, shown)) == ["lead", plain, plain, plain, f"L: {plain}", plain, plain]


def test_only_web_addresses_and_relative_paths_become_links(tmp_path):
    for target in (
        "javascript:f()",
        " javascript:f()",
        "data:text/html,a",
        "//host/a",
        "/a",
        "C:\\a",
        "\\\\a\\b",
    ):
        assert link_to(target, tmp_path, tmp_path) == target
    assert (
        link_to("a b/c#(1).mp4", tmp_path / "game", tmp_path / "docs").address
        == "../game/a%20b/c%23%281%29.mp4"
    )
    address = "https://example.test/a(1)?b=1&c=2"
    assert link_to(address, tmp_path, tmp_path) == Link(address, "https://example.test/a%281%29?b=1&c=2")


def test_a_caller_supplies_the_references_and_their_links(tmp_path):
    given = ReferenceSummary(
        "VIS-HEDGE-WIN-07", "win", "clips/win 7.mp4", "video", "Coins.", "approved", False
    )
    write_document(sample_root(), sample(), tmp_path / "flow.md", edition=Edition([given], sample_root()))
    text = (tmp_path / "flow.md").read_text("utf-8")
    for label in ("Reference link", "Visual reference link"):
        assert f"- {label}: [clips/win 7.mp4](clips/win%207.mp4)" in text
    assert "VIS-HEDGE-WIN-01" not in text


def test_real_mermaid_draws_every_node_and_edge_with_names_as_typed(cards, slot):
    names = ['"] --> x["<b>a</b>', "`*a*` _b_ #35; &lt; %%{init}%% |", "direction TB end $$x$$ fa:fa-car"]
    label = (*ROUND, 1, "choose", 0, "about")
    projects = [sample("cards"), sample("slot"), *(edited(coin_toss(), {label: each}) for each in names)]
    projects.append(renamed("slot", no_win="end", line_win="n1"))
    charts = [Flowchart(each) for each in projects]
    texts = [re.search("```mermaid\n(.*?)```", each, re.S)[1] for each in (cards, slot)]
    drawn = run_in_chromium(
        "flow_document.mjs", {"charts": [*texts, *map(mermaid_text, charts[2:])]}, "mermaid"
    )
    for chart, each in zip(charts, drawn, strict=True):
        nodes = sum(map(len, chart.members.values()))
        assert (each["nodes"], each["edges"], each["elements"]) == (nodes, len(chart.edges), 0)
    for name, each in zip(names, drawn[2:], strict=False):
        assert name in each["labels"]


def test_the_page_needs_no_network_and_a_state_opens_its_reference(tmp_path):
    root, page = tmp_path / "my game #1", tmp_path / "docs" / "flow.html"
    page.parent.mkdir()
    create_project(root, "cards")
    save_project(edited(load_project(root), {("settings", "name"): HOSTILE}), root, None)
    clip, address = "references/VIS-HEDGE-WIN-01/v1.gif", "https://example.test/turn.mp4"
    with locked(root):
        for state, link in (("win", {"file": clip}), ("turn", {"url": address})):
            version = Version(number=1, type="GIF", sha256="0" * 64, **link)
            save(root, Reference(id=f"VIS-HEDGE-{state.upper()}-01", state=state, versions=(version,)))
    Image.new("P", (8, 8)).save(root / clip)
    winstage("doc", root, "-o", page)
    first = page.read_bytes()
    winstage("doc", root, "-o", page)
    assert page.read_bytes() == first

    job = {"url": page.as_uri(), "states": ["win", "turn", "hole"], "tags": ["ready"]}
    seen = run_in_chromium("flow_document.mjs", job)
    assert seen["tagged"] == ["ANIM-HEDGE-READY (ready)"]
    win, turn, hole = seen["opened"]
    assert (seen["title"], seen["errors"]) == (f"{HOSTILE}: presentation flow", [])
    assert {each for each in seen["requests"] if not each.startswith("data:")} == {
        page.as_uri(),
        (root / clip).as_uri(),
    }
    assert win["media"] == [(root / clip).as_uri()]
    assert (turn["media"], turn["links"]) == ([], [address])
    assert "Placeholder storyboard" in hole["text"]
    frames = [Image.open(BytesIO(b64decode(each.partition(",")[2]))).tobytes() for each in hole["media"]]
    assert len(frames) == 3
    assert all(before != after for before, after in pairwise(frames))


def test_a_wrong_output_is_named_and_nothing_is_written(tmp_path):
    assert ".md or .html" in winstage("doc", sample_root(), "-o", tmp_path / "flow.pdf", status=2).stderr
    assert (
        "cannot be written"
        in winstage("doc", sample_root(), "-o", tmp_path / "no" / "flow.md", status=2).stderr
    )
    assert not list(tmp_path.iterdir())
