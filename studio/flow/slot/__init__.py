"""The slot: reels, wins, the bonus, and the feature modules."""
