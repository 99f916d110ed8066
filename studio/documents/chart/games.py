"""Each game's flow as lanes, with only the branches and modules that the project has on."""

from studio.documents.chart.parts import Branch, Jump, Lane, Loop, Part, Parts, State, given, optional
from studio.project.branches import active_phases
from studio.project.project import Project
from studio.project.slot_view import SlotRules, slot_rules

_OPENING = (State("splash"), State("loading"), State("ready"))
_TO_READY, _TO_END = Jump("ready", "Ready"), Jump("round_end", "Round end")
_RECOVERY = Lane(
    "reconnect",
    "Reconnect, from any state",
    ("connection lost", State("recovery"), "receipt read", Jump("", "Resume or finalise")),
)


def lanes_of(project: Project) -> list[Lane]:
    rules = slot_rules(project)
    return [*(_slot(rules, active_phases(project)) if rules else _cards()), _RECOVERY]


def _cards() -> list[Lane]:
    stages = tuple((State(name),) for name in ("flop", "turn", "river"))
    stage = (
        State("betting"),
        "Deal pressed",
        State("waiting", within="waiting["),
        Branch("Which stage?", stages),
    )
    result = Branch("Any payout?", (("a bet pays", State("win")), ("no payout", State("settle"))))
    deal = (*_OPENING, "Deal pressed", State("waiting"), State("hole", "Hole cards"), Jump("board", "Board"))
    return [
        Lane("deal", "Deal", deal),
        Lane("board", "Board", (Loop(stage, "Board complete?", "cards to come"), result, _TO_READY)),
    ]


def _slot(rules: SlotRules, active: list[str]) -> list[Lane]:
    spin = [
        ("reels", "Reel stops", _reel_stops(rules, active)),
        ("wilds", "Expanding Wild", given(rules.expanding_wild, _expanding_wild())),
        ("cascades", "Cascade", given(rules.cascade, _cascade())),
        ("result", "Result", _result(rules)),
    ]
    spin = [each for each in spin if each[2]]
    onward = [*(Jump(key, title) for key, title, _ in spin), _TO_END]
    start: Part = onward[0]
    if rules.bonus or rules.hold_and_win:
        start = Branch("Is there a spin?", ((start,), ("bought feature", _TO_END)))
    lanes = [
        Lane(
            "base", "Base game", (*_OPENING, "Spin pressed", State("spin_start"), State("spin_loop"), start)
        ),
        *(Lane(key, title, (*parts, to)) for (key, title, parts), to in zip(spin, onward[1:], strict=True)),
        Lane("round_end", "Round end", _round_end(rules)),
        Lane("free_spins", "Free spins", given(rules.bonus, *_free_spins())),
        Lane("hold", "Hold and Win", given(rules.hold_and_win, *_hold_and_win())),
    ]
    return [lane for lane in lanes if lane.parts]


def _reel_stops(rules: SlotRules, active: list[str]) -> Parts:
    rule, stop = rules.anticipation, State("reel_stop", "Reels stop")
    held = [("all are held",)] if rules.expanding_wild else []
    if not (rules.bonus and rule.enabled):
        return (Branch("Any reel turning?", ((stop,), *held)) if held else stop,)
    symbol = " ".join(rule.symbol.split()) or "BONUS"
    when = f"{rule.required - 1} {symbol} showing" if rule.source == "rule" else "the server hints"
    reel = Branch("How does it stop?", (("in order", stop), (when, State("anticipation")), *held))
    resolves = (
        ("it lands", *given("anticipation_win" in active, State("anticipation_win", "Win resolve"))),
        ("it misses", *given("anticipation_miss" in active, State("anticipation_miss", "Miss resolve"))),
        ("no anticipation",),
    )
    return Loop((reel,), "All reels stopped?", "reels still turn"), Branch("Anticipated symbol?", resolves)


def _expanding_wild() -> Part:
    expand = State("wild_expand", "Expand, left to right", repeats=True)
    return optional("Wilds to expand?", "new wilds", State("wild_reveal"), expand)


def _cascade() -> Part:
    tumble = (State(f"cascade_{name}", name.capitalize()) for name in ("remove", "collapse", "refill"))
    step = (
        optional("Step wins?", "wins", State("line_win", "Step's wins", within="cascade[")),
        optional("Step tumbles?", "symbols go", *tumble),
        optional("Modifier changes?", "it changes", State("modifier", within="cascade[")),
    )
    return optional("Cascades?", "cascades", Loop(step, "Terminal board?", "another step"))


def _result(rules: SlotRules) -> Parts:
    triggers = ("bonus opens", State("bonus_trigger")), ("more free spins", State("retrigger")), ()
    trigger = given(rules.bonus, Branch("Bonus trigger?", triggers))
    big_win = optional(
        "Big win?",
        f"{rules.big_win.least_bets:g}× the bet or more",
        State("big_win_handover", "Handover"),
        State("big_win"),
        State("big_win_hold", "Whole amount"),
    )
    wins = (
        optional("Wins to show?", "wins", State("line_win", repeats=True)),
        *given(rules.cascade, optional("Board multiplier?", "on the board", State("modifier", "Multiplier"))),
        optional("Spin pays?", "pays", *given(rules.big_win.plays, big_win), State("total_win")),
    )
    return (*wins, *trigger) if rules.order == "win_first" else (*trigger, *wins)


def _round_end(rules: SlotRules) -> Parts:
    arms = (
        given(rules.bonus, "free spins are open", Jump("free_spins", "Free spins")),
        given(rules.hold_and_win, "Hold and Win opens", Jump("hold", "Hold and Win")),
        ("payout not all shown", Jump("total_win", "Total win")),
    )
    unpaid = optional("Nothing won?", "no payout, no feature", State("no_win"))
    return (Branch("What is left?", (("nothing is left to show", unpaid, _TO_READY), *filter(None, arms))),)


def _free_spins() -> Parts:
    rest = optional("Free spin lost?", "it won nothing", State("free_spin_rest", "Rest"))
    outro = ("none left", State("bonus_outro"), _TO_END)
    return (
        Branch("Just opened?", (("just opened", State("bonus_intro")), ("after a free spin", rest))),
        Branch("Spins left?", (("spins left", Jump("spin_start", "Spin start")), outro)),
    )


def _hold_and_win() -> Parts:
    respin = (
        State("respin"),
        optional("New prizes?", "new prizes", State("hold_lock", "Lock, reset")),
        optional("Collector?", "a collector", State("hold_collect", "Collect", repeats=True)),
    )
    return (
        optional("Prizes to lock?", "prizes", State("hold_trigger", "Trigger")),
        State("hold_intro", "Intro"),
        Loop(respin, "Respins over?", "respins left"),
        optional("Prizes to count?", "prizes", State("hold_count", "Count")),
        optional("Jackpot?", "won", State("jackpot", repeats=True)),
        State("hold_outro", "Outro"),
        _TO_END,
    )
