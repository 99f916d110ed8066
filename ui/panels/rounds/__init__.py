"""The round browser."""
