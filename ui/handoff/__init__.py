"""The hand-off pack and outside reviews, from the window."""
