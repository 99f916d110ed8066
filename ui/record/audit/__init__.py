"""The Audit dock."""
