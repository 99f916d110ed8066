"""The dialogs and commands that move presets in and out of a game's code."""
