import pytest

from studio.base.errors import InputError
from studio.project.edits import edited
from studio.project.market_library import market_library, market_named
from studio.project.storage import load_project, save_project
from studio.project.win_phases import win_phases
from tests.markets import MARKET, market, obeying, sample_in
from tests.own_flows import coin_toss
from tests.referencing import new_project
from tests.samples import sample


def test_the_library_has_each_markets_figures_and_a_source_for_every_rule():
    found = {
        name: (each.length.slot_ms, each.length.is_average, each.speed.bars_fast_play, each.length.sourcing)
        for name, each in market_library().items()
    }
    assert found == {
        "gb": (2500, False, True, "as_quoted"),
        "ontario": (2500, False, True, "as_quoted"),
        "de": (5000, True, False, "as_quoted"),
        "se": (3000, False, False, "one_secondary_source"),
        "es": (3000, False, False, "one_secondary_source"),
    }
    for each in market_library().values():
        assert each.length.source
        assert bool(each.speed.source) == each.speed.bars_fast_play
        assert bool(each.losses.source) == each.losses.bars_celebration


def test_a_projects_own_copy_comes_before_the_librarys():
    project = edited(sample_in("slot"), {(*MARKET, "length", "slot_ms"): 4000})
    assert market_named(project, "gb").length.slot_ms == 4000
    assert market_named(sample("slot"), "GB").length.slot_ms == 2500
    with pytest.raises(InputError, match=r"no market 'uk'.*gb \(Great Britain\)"):
        market_named(project, "uk")


def test_a_market_is_saved_with_the_project_and_leaves_no_trace_when_it_goes(tmp_path):
    root, project = new_project(tmp_path / "game")
    save_project(chosen := obeying(project), root, project)
    assert load_project(root).settings.market == market()
    save_project(edited(chosen, {MARKET: None}), root, chosen)
    assert "market" not in (root / "winstage.json").read_text("utf-8")


def test_the_least_length_follows_the_type_of_game():
    assert [sample_in(each).least_game_ms for each in ("slot", "cards", "wheel")] == [2500, 5000, 5000]
    assert edited(sample_in("wheel"), {("settings", "game_type"): "slot"}).least_game_ms == 2500
    assert sample_in("cards", "es").least_game_ms == sample("slot").least_game_ms == 0


def test_win_phases_are_told_by_their_steps_or_by_a_note():
    assert win_phases(sample("cards")) == {"win"}
    assert win_phases(sample("wheel")) == {"winner", "win", "big_win", "big_win_hold"}
    assert not win_phases(sample("slot")) & {"reel_stop", "anticipation_win", "bonus_intro", "no_win"}
    assert not win_phases(coin_toss())
    assert win_phases(edited(coin_toss(), {("flow", "phases", "paid"): {"presents": "a_win"}})) == {"paid"}
