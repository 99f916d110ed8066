"""A studio's own features, each made in the window as the manual says."""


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
    hands.add("Set a value", "win_meter")
    hands.pick("win_meter", "win_meter + at_bet(pick.prize)")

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
