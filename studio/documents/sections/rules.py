"""The rules of the flow: anticipation, results, modules, and skip and recovery."""

from collections.abc import Iterator, Mapping

from studio.blocks.block import Block
from studio.blocks.wording import ms_text
from studio.documents.model import Fields, Heading, Item, Paragraph, Steps, Table
from studio.project.branches import modules_on
from studio.project.cue_words import spaced
from studio.project.project import Project
from studio.project.slot_view import SlotRules, resolves, slot_rules
from studio.project.symbols import State

NOT_APPLICABLE = "Not applicable"

_TITLES = {"expanding_wild": "Expanding Wild", "cascade": "Cascade", "hold_and_win": "Hold and Win"}
_MODULES = {
    "expanding_wild": (
        "The new wilds stand out where they landed (wild_reveal).",
        "One at a time, from left to right, each fills its reel (wild_expand).",
        "When the last is full, the wins are shown on the expanded board.",
        "A wild that the server holds keeps its reel still in the next free spin.",
    ),
    "cascade": (
        "Each of the server's steps is replayed, beginning with its wins (line_win).",
        "The symbols that it names go, the others fall, and new ones drop in "
        "(cascade_remove, cascade_collapse, cascade_refill).",
        "A multiplier that has changed is shown (modifier), and the next step begins.",
        "On the terminal board, any board multiplier is applied, and the spin's win is judged once.",
    ),
    "hold_and_win": (
        "The triggering prizes lock, and a popup gives the number of respins (hold_trigger, hold_intro).",
        "Only free cells spin (respin). A new prize locks and resets the counter (hold_lock).",
        "A collector gathers the other prizes as it lands (hold_collect).",
        "After the last respin, prizes are added up, then each jackpot is shown (hold_count, jackpot).",
        "A popup shows the server's total for the feature (hold_outro).",
    ),
}
"""In the order in which they hand over."""


def anticipation(project: Project, blocks: Mapping[str, Block]) -> Iterator[Item]:
    rules = slot_rules(project)
    if not (rules and rules.bonus):
        yield Paragraph(f"{NOT_APPLICABLE}: this game has no BONUS trigger.")
        return
    rule = rules.anticipation
    if not rule.enabled:
        yield Paragraph(f"{NOT_APPLICABLE}: this game's reels never anticipate.")
        return
    hinted, symbol = rule.source == "server_hint", rule.symbol or "BONUS"
    starts = (
        ["A reel anticipates if the server's answer marks it so, even once the trigger is complete."]
        if hinted
        else [
            f"The reels stop from the left, and the server's {symbol} symbols on them are counted.",
            f"While the count is exactly {rule.required - 1}, each eligible reel that still turns "
            "anticipates in its turn. Other reels stop as usual.",
        ]
    )
    ends = [
        f"With {rule.required} or more on the board, the win resolve plays; with fewer, the miss resolve. "
        "The spin's result follows.",
        "The result is known before the first reel stops. Anticipation alters neither it nor its odds.",
    ]
    yield Steps([*starts, *ends], numbered=True)

    def resolve(phase: str, state: State) -> str:
        clips = ", ".join(resolves(project, state))
        return f"{clips}; audio: {blocks[phase]['audio'].text}" if phase in blocks else "none"

    again = rule.required_in_free_spins
    eligible = f"reels {', '.join(map(str, rule.eligible_reels))}" if rule.eligible_reels else "any reel"
    wait = project.timing.phases["anticipation"].durations["reel_ms"]
    yield Fields(
        [
            ("Trigger symbol", rule.symbol or "BONUS: whichever symbol the round marks as its scatter"),
            ("Required count", f"{rule.required} (in free spins: {again or 'no anticipation'})"),
            (
                "Eligible reel/cell rule",
                "those that the server marks" if hinted else f"any cell of {eligible}",
            ),
            (
                "Anticipation starts after",
                "the reel before the first that is marked"
                if hinted
                else f"{rule.required - 1} are showing, and never before reel {rule.starts_after_reel} stops",
            ),
            ("Duration per reel", f"{ms_text(wait)} until it lands"),
            ("Win resolve animation/audio", resolve("anticipation_win", "hit")),
            ("Miss resolve animation/audio", resolve("anticipation_miss", "miss")),
        ]
    )


def result_branching(project: Project) -> Iterator[Item]:
    yield Paragraph("The server's answer picks the branch. Every amount on show is read from it.")
    if not (rules := slot_rules(project)):
        rows = [("No bet pays", "settle → ready"), ("A bet pays, on a win or a tie", "win → ready")]
        yield Table(("The answer", "What is presented"), rows)
        return
    yield Table(("The answer", "What is presented"), list(_branches(rules)))
    if rules.big_win.plays:
        yield Paragraph(
            "Each spin's win is judged against these tiers. A tier changes how the win is shown, and adds "
            "nothing to it."
        )
        tiers = [
            (spaced(name).capitalize(), tier.title, f"{tier.bets:g}× the bet")
            for name, tier in rules.big_win.tiers.items()
        ]
        yield Table(("Tier", "Title", "From"), tiers)
    if rules.bonus:
        order = {
            "win_first": "the win first, up to its total, and then the trigger",
            "trigger_first": "the trigger first, and then the win"
            + (". Cascades still come before it, since its symbols lie on the last board" * rules.cascade),
        }
        yield Paragraph(f"Order, where one spin both wins and triggers the bonus: {order[rules.order]}.")


def _branches(rules: SlotRules) -> Iterator[tuple[str, str]]:
    yield "Nothing pays, and no feature opens", "no_win → ready"
    yield "A win", "line_win, with every win that contributes → total_win → ready"
    if rules.big_win.plays:
        big_win = "line_win → big_win_handover → big_win → big_win_hold → total_win → ready"
        yield f"A win of {rules.big_win.least_bets:g}× the bet or more", big_win
    if rules.bonus:
        yield "Free spins open", "bonus_trigger → bonus_intro → each free spin → bonus_outro → ready"
    if rules.hold_and_win:
        yield (
            "Hold and Win opens",
            "hold_trigger → hold_intro → each respin → hold_count → hold_outro → ready",
        )


def modules(project: Project) -> Iterator[Item]:
    used = [name for name in _MODULES if name in modules_on(project)]
    if not used:
        yield Paragraph(f"{NOT_APPLICABLE}: this game uses no feature module.")
        return
    spin = [_TITLES[name] for name in used if name != "hold_and_win"]
    order = ["the reels stop", *spin, "the spin's result", *(_TITLES[name] for name in used[len(spin) :])]
    yield Paragraph(f"Handover order: {' → '.join(order)}. Each finishes before the next begins.")
    for name in used:
        yield Heading(_TITLES[name])
        yield Steps(_MODULES[name], numbered=True)


def skip_and_recovery(project: Project) -> Iterator[Item]:
    button = "Spin" if slot_rules(project) else "Deal"
    yield Steps(
        [
            "A skip ends the phase at once, in the final state that its animation block gives, as soon as "
            "that block allows. An amount that was counting up shows the server's figure.",
            "A skip that comes before the server's answer is kept until there is a result to present.",
            "On a skip, each cue of the phase is cut, rings out or plays at once, as the timing tables say.",
            "A lost connection or a closed scene leaves no popup, tween, timer or listener behind.",
            "On reconnecting, the game reads the server's receipt and makes no new wager. A result that had "
            "not been shown is presented; one that was being shown is finalised, and play goes on.",
            "Every answer carries the token of its request. One with an older token is ignored.",
            f"{button} cannot be pressed while an answer is awaited or presented, or during a recovery.",
        ]
    )
