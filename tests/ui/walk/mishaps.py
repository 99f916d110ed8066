"""Collects every exception, wherever it is raised, with the actions that led to it."""

import sys
import threading
import traceback


class Mishaps:
    def __init__(self, loop, monkeypatch):
        self.trail = []
        """A line for each action."""
        self.found = {}
        """One report for each place."""
        monkeypatch.setattr(sys, "excepthook", lambda _kind, error, _trace: self.add(error))
        monkeypatch.setattr(sys, "unraisablehook", lambda failed: self.add(failed.exc_value))
        monkeypatch.setattr(threading, "excepthook", lambda failed: self.add(failed.exc_value))
        loop.set_exception_handler(lambda _, it: self.add(it.get("exception") or RuntimeError(it["message"])))

    def add(self, error):
        steps = [(frame.f_code, line) for frame, line in traceback.walk_tb(error.__traceback__)]
        place = steps[-1] if steps else str(error)
        if place not in self.found:
            self.found[place] = "\n".join([*self.trail[-12:], "".join(traceback.format_exception(error))])
            print(self.found[place], flush=True)
