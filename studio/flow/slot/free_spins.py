"""The bonus: its intro, its loop with the counter and retriggers, and its outro."""

from studio.flow.slot.cabinet import Cabinet
from studio.flow.slot.modules import expanding_wild
from studio.flow.slot.popups import announce, count_total
from studio.flow.slot.reels import Reels
from studio.flow.slot.spin import present_spin, set_win
from studio.rounds.slot import FreeSpins, Modifiers, shape_of


def present_free_spins(cabinet: Cabinet, feature: FreeSpins, outro_title: str) -> Cabinet:
    show, awarded = cabinet.show, feature.awarded
    cabinet = cabinet.but(in_feature=True, message="", locked=frozenset())
    with show.phase("bonus_intro"):
        announce(cabinet, "bonus_intro", spins=awarded)
    for number, spin in enumerate(feature.spins, 1):
        counter = (
            show.caption("free_spin_counter"),
            show.caption("free_spin_count", number=number, total=max(awarded, number)),
        )
        # Cells' multipliers wait for a board of their own shape.
        fits = shape_of(spin.board) == cabinet.grid.shape
        modifiers = spin.modifiers if fits else Modifiers(multiplier=spin.modifiers.multiplier)
        cabinet = expanding_wild.keep_held(
            cabinet.but(counter=counter, message="", modifiers=modifiers), spin
        )
        with show.scope(f"free_spin[{number}]"):
            set_win(cabinet, spin.win)
            reels = Reels(cabinet)
            reels.start()
            with show.phase("spin_loop"):
                show.play(show.duration("least_ms"), reels.spinning())
            cabinet = present_spin(cabinet, reels, spin, awarded)
            if not spin.win:
                with show.phase("free_spin_rest"):
                    cabinet.play()
        awarded = max(awarded, spin.trigger.spins if spin.trigger else 0)
    set_win(cabinet, feature.win)
    count_total(cabinet.but(message=""), "bonus_outro", outro_title, feature.win)
    return cabinet
