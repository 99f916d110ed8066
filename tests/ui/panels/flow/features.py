"""A studio's own features, each made in the window as the manual says."""

from PySide6.QtTest import QTest

from tests.ui.driver import LEFT


def pick_bonus(hands):
    hands.give_routine()
    hands.select("Play pick_bonus_title")
    hands.studio.keys("Del")
    hands.add_from_library("Dim")
    hands.studio.choose("Stays", "To the routine's end")
    hands.tick("Wait for it")
    hands.add_from_library("Banner")
    hands.type("Words", "PICK A BOX")

    hands.add("For each of a list", "range(event.boxes)")
    hands.type("Called", "box")
    hands.pick("Stagger", "A new duration")
    hands.add_from_library("Closed Box")
    hands.pick("At", "One of a row of places", "Place box of event.boxes")

    hands.select("pick_bonus")
    hands.add("For each of a list", "event.picks")
    hands.add_from_library("Opening Box")
    hands.pick("At", "One of a row of places", "Place pick.box of event.boxes")

    hands.select("pick_bonus")
    hands.add("Pause")
    hands.type("wait_ms", "1200")


def mystery_reveal(hands):
    hands.give_routine()
    hands.select("Play mystery_reveal_title")
    hands.studio.keys("Del")
    hands.add("Reels", "React")
    hands.add("For each of a list", "event.positions")
    hands.pick("Stagger", "A new duration")
    hands.add("Reels", "Replace")
    hands.add_from_library("Reveal Flash")


def multiplier_collect(hands):
    hands.give_routine()
    hands.select("Play multiplier_collect_title")
    hands.studio.keys("Del")
    hands.add("Set a value", "multiplier")
    hands.type("multiplier", "0")
    hands.add("For each of a list", "event.sources")
    hands.add_from_library("Flying Value")
    hands.pick("Words", "'×' + source.value")
    hands.pick("To", "A layer's place", "multiplier")
    hands.add("Set a value", "multiplier")
    hands.pick("multiplier", "multiplier + source.value")
    hands.select("multiplier_collect")
    hands.add_from_library("Banner")
    hands.pick("Words", "'×' + event.total")


def coin_toss(hands):
    hands.give_routine()
    hands.select("Play win_info_title")
    hands.studio.keys("Del")
    hands.add_from_library("Coin Flip")
    hands.type("Words", "WIN")
    hands.pick("Words", "Compare or calculate", "This only if…, and otherwise…")
    hands.pick("Words 2", "event.totalWin")
    hands.type("Words 3", "LOSE")
    hands.type("Other words", "LOSE")
    hands.pick("Other words", "Compare or calculate", "This only if…, and otherwise…")
    hands.pick("Other words 2", "event.totalWin")
    hands.type("Other words 3", "WIN")
    hands.add("Pause")


def baccarat(hands):
    studio = hands.studio
    hands.use("More for routines", "Modules and parts…")
    pages = studio.named("Settings page")
    QTest.mouseClick(pages, LEFT, pos=pages.tabRect(2).center())
    hands.use("Add a part", "Cards")
    for pile in ("player", "banker"):
        studio.wait_until(lambda: "cards" in studio.project.flow.parts)
        studio.click("Add a pile")
        hands.answer(pile)

    hands.give_routine()
    hands.select("Play draw_title")
    studio.keys("Del")
    hands.add("Cards", "Deal and turn")
    hands.add_from_library("Score Badge")
    hands.pick("Words", "event.score")
    hands.pick("Title", "event.side")
    hands.pick("Title", "Apply a function", "upper")
    hands.pick("At", "event.side")
    hands.pick("At", "Apply a function", "moved")
    hands.type("At down", "180")
    studio.choose("Stays", "To the round's end")

    hands.give_routine()
    hands.select("Play result_title")
    studio.keys("Del")
    hands.add_from_library("Banner")
    hands.pick("Words", "event.winner")
    hands.pick("Words", "Apply a function", "upper")
    hands.pick("Words", "Compare or calculate", "Plus, or followed by")
    hands.type("Words 2", " WINS")
    hands.pick("At", "The middle of the stage")
    hands.pick("At", "Apply a function", "moved")
    hands.type("At down", "-200")
