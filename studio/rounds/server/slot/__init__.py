"""The stand-in slot's maths: seeded rounds on five reels of three rows, made to show a flow off."""
