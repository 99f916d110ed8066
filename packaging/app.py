"""Where the self-contained app starts: the `winstage` command, or `--self-test FILE`."""

import multiprocessing
import os
import sys
from pathlib import Path

from platformdirs import user_cache_path

if __name__ == "__main__":
    # A windowed program on Windows has no streams, and libraries write to them regardless.
    for stream in ("stdout", "stderr"):
        if getattr(sys, stream) is None:
            setattr(sys, stream, Path(os.devnull).open("w", encoding="utf-8"))  # noqa: SIM115
    if getattr(sys, "frozen", False):
        # numba would write inside the app, which breaks its signature on macOS.
        os.environ.setdefault("NUMBA_CACHE_DIR", str(user_cache_path("Winstage", appauthor=False) / "numba"))
    # A worker is this same program, started again. It turns off here, and never returns.
    multiprocessing.freeze_support()

    if sys.argv[1:2] == ["--self-test"]:
        from self_test import self_test

        self_test(Path(sys.argv[2]).absolute())
    else:
        from ui.cli.main import main

        main()
