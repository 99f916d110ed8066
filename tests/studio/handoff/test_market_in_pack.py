"""A market that is chosen after the approvals."""

from studio.handoff.pack import export_pack
from tests.handing_off import approved
from tests.markets import obeying
from tests.packs import read
from tests.referencing import new_project, recipe_of


def test_the_pack_has_the_market_unless_it_changes_an_approved_capture(tmp_path):
    root, project = new_project(tmp_path / "game")
    approved(root, project)
    export_pack(root, obeying(project), pack := tmp_path / "pack")
    assert read(pack, "manifest.json")["market"]["length"]["other_ms"] == 5000
    assert "RTS 14F" in (pack / "flow.md").read_text("utf-8")
    assert "flow.html#market-rules" in (pack / "index.html").read_text("utf-8")

    approved(root, project, recipe_of(project, "hole", last_ms=300, play={"fast": True}))
    export_pack(root, obeying(project), pack := tmp_path / "later")
    manifest = read(pack, "manifest.json")
    assert "market" not in manifest and len(manifest["references"]) == 2
    assert "the market Great Britain" in [each["what"] for each in manifest["left_out"]]
