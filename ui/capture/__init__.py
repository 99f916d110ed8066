"""Captures from the window: the dialog, the queue and the worker process."""
