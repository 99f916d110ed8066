"""Jobs for the worker, which must be able to import them."""

import os
import time

from studio.base.errors import InputError


def process_id(progress):
    return os.getpid()


def refuse(progress):
    raise InputError("no such round")


def endless(progress):
    while True:
        progress(1, 4)
        time.sleep(0.01)
