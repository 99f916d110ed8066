import pytest

from studio.base.errors import InputError
from studio.base.time import MS
from studio.project.changes.emitters import add_emitter, remove_emitter, starter_preset
from studio.project.edits import edited
from studio.project.names import unused_name
from studio.timeline.spots import resolve_spots
from tests.samples import played, sample


def test_an_added_emitter_runs_through_its_phase_and_is_hidden_only_once_it_is_empty():
    timeline = played(project=edited(sample(), add_emitter(sample(), "coins", "coin_spill", "flop")))
    (cue,), flop = [cue for cue in timeline.emitters if cue.name == "coins"], timeline.find_phase("flop")
    assert (cue.start, cue.stop) == (flop.start, flop.end)
    assert 4000 * MS < cue.hide - cue.stop < 4500 * MS
    with pytest.raises(InputError, match="already"):
        add_emitter(sample(), "shoe", "coin_spill", "flop")


def test_what_hung_on_a_removed_emitter_keeps_its_time_and_place():
    before = edited(
        sample(),
        {
            ("layout", "layers", "shoe", "anchor"): "coin_spill",
            ("layout", "layers", "coin_spill", "portrait", "scale"): 2,
        },
    )
    after = edited(before, remove_emitter(before, "coin_spill"))
    assert not played(project=after).emitters
    assert played(project=after).sounds == played(project=before).sounds
    assert resolve_spots(after.layout, "portrait")["shoe"] == resolve_spots(before.layout, "portrait")["shoe"]
    assert starter_preset(after, None).texture == "coins"


def test_a_name_is_free_in_any_letter_case_and_never_too_long():
    assert unused_name("sparks", ["Sparks", "sparks_2"]) == "sparks_3"
    assert unused_name("a" * 64, ["a" * 64]) == "a" * 62 + "_2"
