"""Edits that touch several values at once, as changes for `edited`."""
