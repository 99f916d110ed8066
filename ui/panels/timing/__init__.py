"""The Timing dock: each phase's durations, and the cue rows that hang on it."""
