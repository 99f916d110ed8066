"""What the project's market asks of the game."""

from collections.abc import Iterator

from studio.audit.market_rules import breaches
from studio.blocks.field_words import ms_text
from studio.documents.model import Heading, Item, Paragraph, Steps, Table
from studio.play.played_scenarios import playable_timelines, showings
from studio.project.branches import active_phases
from studio.project.flow.common import BUILT_IN_PHASES, MARKET_WAIT
from studio.project.market import CAUTION, Clause, Market
from studio.project.project import Project
from studio.project.win_phases import slam_stop_phases


def market_rules(project: Project, market: Market) -> Iterator[Item]:
    yield Paragraph(f"The game is made for {market.title}. {CAUTION}")
    yield from [Paragraph(market.about)] if market.about else ()
    if rows := [(rule, duty, clause.citation) for rule, duty, clause in _rules(project, market)]:
        yield Table(("Rule", "What the game must do", "Source"), rows)
    timelines = playable_timelines(project, False, "landscape").values()
    broken = (breach for played in timelines for breach in breaches(played, market))
    if found := [*dict.fromkeys(breach.told(cause) for breach in broken for cause in breach.causes)]:
        yield Heading("Findings in the scenarios")
        yield Steps(found)


def _rules(project: Project, market: Market) -> Iterator[tuple[str, str, Clause]]:
    if least_ms := project.least_game_ms:
        duty = (
            f"Take no wager until {ms_text(least_ms)} after the last one, even after a skip or a lost "
            f"connection. A shorter round stands still for the rest, in the phase {MARKET_WAIT}."
        )
        average = " The market asks for this only on average; holding every game to it is one way."
        yield "Least game length", duty + average * market.length.is_average, market.length
    if market.speed.bars_fast_play:
        yield "No Fast Play", "Offer no Fast Play, turbo or quick spin. Leave show.fast off.", market.speed
    if market.speed.bars_slam_stop:
        free = (
            name for name, shown in showings(project).items() if all(each.phase.in_feature for each in shown)
        )
        barred = slam_stop_phases(project) - {*BUILT_IN_PHASES, *free}
        duty = (
            f"Ignore a skip in {', '.join(name for name in active_phases(project) if name in barred)}, "
            "whatever their blocks say, except within a feature that takes no further stake."
        )
        yield "No slam stop", duty, market.speed
    if (losses := market.losses).bars_celebration:
        duty = (
            "While the round's return so far, with the win being shown, is no more than its total stake, "
            "the return is subdued: play no win's sound or effect. A bought feature's stake is its cost. "
            f"Allowed are the amount, win lines for up to {ms_text(losses.brief_lines_ms)}, and a sound of "
            f"its own of up to {ms_text(losses.brief_sound_ms)}. Give show.signal atOrBelowStake."
        )
        yield "No celebrated loss", duty, losses
