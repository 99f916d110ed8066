import json
import os
import subprocess
import sys

import pytest


@pytest.mark.skipif(not hasattr(os, "fork"), reason="The victims are forked.")
def test_a_killed_process_leaves_the_old_state_or_the_new():
    done = subprocess.run([sys.executable, "-m", "tests.killing", "12"], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert sum(json.loads(done.stdout).values()) == 12
