"""What leaves the studio: the hand-off pack, and the page that is sent for review."""
