"""The Debian packages of an existing build, unpacked in a scratch folder outside the checkout."""

import atexit
import functools
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "support"))
from launching import BIN, PATIENCE, eventually
from launching import ROOT as ROOT

BUILD = BIN.parent

_scratch = tempfile.TemporaryDirectory()
atexit.register(_scratch.cleanup)
SCRATCH = Path(_scratch.name)
USR = SCRATCH / "root" / "usr"
ENVIRONMENT = {"PATH": f"{USR}/bin:/usr/bin:/bin", "HOME": str(SCRATCH), "LC_ALL": "C.UTF-8"}


def run(*words, **options):
    """Gives all that the program printed, and fails the test unless it exits 0."""
    options = {"env": ENVIRONMENT, "cwd": SCRATCH, "stderr": subprocess.STDOUT, **options}
    done = subprocess.run(words, stdout=subprocess.PIPE, text=True, timeout=PATIENCE, **options)
    assert done.returncode == 0, f"{words} gave {done.returncode}:\n{done.stdout}"
    return done.stdout


@functools.cache
def packages():
    run("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", SCRATCH / "packages", env=None)
    found = {path.name.split("_")[0]: path for path in (SCRATCH / "packages").glob("*.deb")}
    for path in found.values():
        run("dpkg-deb", "--extract", path, USR.parent)
    return found


class InstalledTest(unittest.TestCase):
    def setUp(self):
        packages()
        self.folder = Path(tempfile.mkdtemp(dir=SCRATCH))
        self.environment = {
            **ENVIRONMENT,
            "HEARSAY_DATA": f"{self.folder}/data",
            "HEARSAY_LISTEN": f"unix:{self.folder}/socket",
            "HEARSAY_CONNECT": f"unix:{self.folder}/socket",
            "HEARSAY_HTTP": "off",
        }

    def spawn(self, *words, until):
        """Gives the process, and a function that waits for more of its output."""
        with tempfile.NamedTemporaryFile(dir=self.folder, delete=False) as output:
            process = subprocess.Popen(
                words, env=self.environment, cwd=SCRATCH, stdout=output, stderr=output
            )
        self.addCleanup(process.wait)
        self.addCleanup(process.kill)
        printed = Path(output.name).read_text

        def await_output(text):
            eventually(lambda: process.poll() is not None or text in printed(), printed)
            self.assertIn(text, printed())
            return printed()

        await_output(until)
        return process, await_output

    def start_daemon(self):
        return self.spawn("hearsayd", until="info: ready")[0]

    def stop(self, process):
        process.terminate()
        self.assertEqual(process.wait(PATIENCE), 0)

    def hearsay(self, *words, **options):
        return run("hearsay", *words, env=self.environment, **options)
