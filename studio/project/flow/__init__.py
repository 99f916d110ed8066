"""A game's flow as project data: its files, their steps and expressions, and what follows from them."""
