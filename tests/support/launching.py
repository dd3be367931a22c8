"""Starts the real daemon and waits for things, for every Python suite.

Each suite's harness puts this folder on the import path, so a suite runs with nothing set.
"""

import os
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BIN = Path(os.environ.get("HEARSAY_BIN", ROOT / "build" / "test" / "bin"))
PATIENCE = 60  # seconds; only a hang would use them up


def eventually(condition, describe=lambda: "it never happened"):
    deadline = time.monotonic() + PATIENCE
    while not (outcome := condition()):
        assert time.monotonic() < deadline, describe()
        time.sleep(0.002)
    return outcome


def require(thing, lack):
    """Gives an outside program or file. Without it the test is skipped, but CI must have it."""
    if not thing:
        raise (AssertionError if os.environ.get("CI") == "true" else unittest.SkipTest)(lack)
    return thing


def scratch_folder(add_cleanup):
    folder = tempfile.TemporaryDirectory()
    add_cleanup(folder.cleanup)
    return Path(folder.name)


def spawn_daemon(folder, *flags, faulty=False):
    """Its data and log go in `folder`. A faulty one's disk is "full" or "slow" by a file there."""
    program = BIN / ("hearsayd-faulty" if faulty else "hearsayd")
    environment = {**os.environ, "FAULTY_DISK_SWITCHES": str(folder)} if faulty else None
    with (folder / "log").open("w") as log:
        return subprocess.Popen(
            [program, "--data", folder / "data", *flags], stderr=log, env=environment
        )


def await_ready(process, folder):
    """Gives the log, which names the ports that the daemon took."""
    log = (folder / "log").read_text
    eventually(lambda: "info: ready" in log() or process.poll() is not None, log)
    assert process.poll() is None, log()
    return log()
