"""The Document dock: document control, the phase sheet and the popup inventory."""
