"""`./run test` in a tree of tiny suites, on a pretended machine whose apt is a script."""

import shutil
import subprocess
import sys
import unittest
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "support"))
from launching import PATIENCE, ROOT, scratch_folder

REAL = "awk bash cat chmod dirname env grep mkdir mktemp nproc rm sed tee xargs diff"
TAP = 'for word; do case $word in --tap=*) echo "ok - c::test" >"${word#*=}";; esac; done'
MOCKS = {
    "sudo": '"$@"',
    "sleep": "",
    "chown": "",
    "cmake": "",
    "ninja": "",
    "dpkg-deb": "",
    "redis-server": "",
    "dpkg-query": 'grep -qx -- "$4" absent || echo install ok installed',
    "apt-cache": 'grep -qx -- "$2" offered && echo "  Candidate: 1" || echo "  Candidate: (none)"',
    # Each line of the file `locks-COMMAND` turns that command away once.
    "apt-get": """
        shift 3 2>/dev/null
        if [[ -s locks-$1 ]]; then sed -n 1p "locks-$1" >&2; sed -i 1d "locks-$1"; exit 100; fi
        echo "$*" >>apt.log
        [[ $1 == update ]] || grep -qx -- "$2" offered || { echo "E: no $2" >&2; exit 100; }""",
}
SCRIPTS = {
    "build/test/bin/unit-tests": TAP,
    "build/test/bin/server-tests": TAP,
    "build/test/bin/hearsay-bench": "echo not a release build",
    "build/test/bin/protocol-doc": "",
    "build/test/bin/rules-doc": "",
    "build/test/bin/node-methods": "",
    "client/demo/demo.sh": "echo '(guard:east) heard it from the Guard (guard:west)'",
}
SUITES = ("ci/test_a", "inspector/test_a", "package/test_a", "sdk/test_csharp", "outside/test_a")
CASE = "import os, unittest\nclass A(unittest.TestCase):\n    def test_passes(self): pass\n"
FAILURES = """
    def test_fails_twice(self):
        for each in range(2):
            with self.subTest(each): self.fail()
    def test_skips(self): self.skipTest("no\\nmoon")
"""
LOCK = "/var/lib/{}. It is held by process 7 (unattended-upgr)"


class RunTest(unittest.TestCase):
    def setUp(self):
        self.tree = scratch_folder(self.addCleanup)
        shutil.copy(ROOT / "run", self.tree)
        shutil.copytree(ROOT / ".ci", self.tree / ".ci")
        for name, text in {**{f"bin/{n}": text for n, text in MOCKS.items()}, **SCRIPTS}.items():
            self.script(name, text)
        for name in REAL.split():
            (self.tree / "bin" / name).symlink_to(shutil.which(name))
        for name in ("absent", "offered", "apt.log", "docs/protocol.md", "docs/rules.yaml"):
            self.write(name, "")
        self.write("docs/tools/protocol.md.in", "")
        for name in ("src/methods.js", "types/methods.d.ts"):
            self.write(f"client/sdk/node/{name}", "")
        for name in SUITES:
            self.write(f"tests/{name}.py", CASE)

    def write(self, name, text):
        (self.tree / name).parent.mkdir(parents=True, exist_ok=True)
        (self.tree / name).write_text(text)

    def script(self, name, text=""):
        self.write(name, f"#!/bin/bash\n{text}\n")
        (self.tree / name).chmod(0o755)

    def shell(self, command, **environment):
        done = subprocess.run(
            ["/bin/bash", "-euo", "pipefail", "-c", command],
            cwd=self.tree,
            env={"PATH": str(self.tree / "bin"), **environment},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            timeout=PATIENCE,
        )
        return done.returncode, done.stdout.splitlines()

    def apt_calls(self):
        return (self.tree / "apt.log").read_text().splitlines()


class Play(RunTest):
    def test_the_game_gets_its_options_and_starts_in_the_callers_folder(self):
        self.script("client/play/play.sh", 'printf "%s\\n" "$PWD" "$@"')
        status, lines = self.shell("cd docs && ../run play --resume 'my game.json'")
        expected = [f"{self.tree}/docs", f"{self.tree}/build/bin", "--resume", "my game.json"]
        self.assertEqual((status, lines[-4:]), (0, expected), lines)


class Summary(RunTest):
    def test_on_ubuntu_what_cannot_be_had_is_skipped_and_no_snap_is_installed(self):
        self.write("absent", "chromium\nchromium-driver\nmono-mcs\n")
        status, lines = self.shell("./run test")
        self.assertEqual((status, lines[-1]), (0, "9 passed, 0 failed, 2 skipped"), lines)
        self.assertRegex(lines[-3], "^Skipped in tests/inspector: .*snap install chromium")
        self.assertRegex(lines[-2], "^Skipped in tests/sdk/test_csharp.py: .*Mono cannot be had")
        self.assertEqual(self.apt_calls(), ["update", "install mono-mcs"])

    def test_under_ci_it_is_a_failure(self):
        status, lines = self.shell("./run test", CI="true")
        self.assertEqual((status, lines[-1]), (1, "9 passed, 2 failed, 0 skipped"), lines)
        self.assertEqual(lines[-2], "Failed in tests/sdk/test_csharp.py: Mono cannot be had")

    def test_every_sort_of_failure_is_counted_and_stops_no_other_suite(self):
        self.script("bin/mcs")
        self.script("build/test/bin/unit-tests", f"{TAP}; exit 1")
        self.script(
            "build/test/bin/server-tests", f"{TAP}; echo crashed during its setup or teardown"
        )
        self.script("build/test/bin/rules-doc", "echo new")
        self.write("tests/outside/test_a.py", CASE + FAILURES)
        self.write("tests/outside/test_dies.py", CASE.replace("pass\n", "os._exit(3)\n"))
        self.write("tests/outside/test_empty.py", "")
        self.write("tests/outside/test_unloadable.py", "import nothing_of_that_name")
        status, lines = self.shell("./run test")
        self.assertEqual((status, lines[-1]), (1, "9 passed, 7 failed, 2 skipped"), lines)
        self.assertIn("Skipped in tests/outside/test_a.py: test_a.A.test_skips: no moon", lines)
        self.assertIn("Failed in tests/outside/test_a.py: test_a.A.test_fails_twice", lines)

    def test_a_sanitizers_failure_outlasts_the_next_run_of_that_program(self):
        self.script("build/asan/bin/unit-tests", TAP)
        self.script("build/asan/bin/server-tests", TAP.replace("ok -", "not ok -"))
        for name in ("seeds", "frames", "words", "checkpoint"):
            self.script(f"build/asan/bin/fuzz-{name}")
        self.write("tests/outside/test_sim_a.py", CASE)  # not run again
        (self.tree / "build" / "tsan").mkdir()
        status, lines = self.shell("./run sanitize")
        self.assertEqual((status, lines[-1]), (1, "4 passed, 1 failed, 0 skipped"), lines)

    def test_ci_runs_every_step_and_fails_if_any_does(self):
        (self.tree / "bin" / "nice").symlink_to(shutil.which("nice"))
        self.script("run", 'echo "$*" >>steps; [[ $* != "$BROKEN" ]]')
        self.assertEqual(self.shell(".ci/run", BROKEN="nothing")[0], 0)
        steps = (self.tree / "steps").read_text().splitlines()
        expected = "test sanitize brief lint python shell lua javascript lint layers c"
        self.assertCountEqual(" ".join(steps).split(), expected.split())
        for step in steps:
            status, lines = self.shell(".ci/run", BROKEN=step)
            self.assertEqual((status, lines[-1]), (1, f"== failed: {step}"))

    def test_a_build_that_fails_is_a_failure(self):
        self.script("bin/cmake", "exit 1")
        status, lines = self.shell("./run test")
        self.assertEqual((status, lines[-1]), (1, "0 passed, 1 failed, 0 skipped"), lines)


class Packages(RunTest):
    def test_it_waits_for_apts_locks_and_says_so_once(self):
        locks = [LOCK.format("apt/lists/lock"), LOCK.format("dpkg/lock-frontend")]
        for command, lock in zip(("update", "install"), locks, strict=True):
            self.write(f"locks-{command}", f"E: Could not get lock {lock}\n" * 3)
        self.write("absent", "cmake\n")
        self.write("offered", "cmake\n")
        waits = [f"Waiting for the lock {lock}" for lock in locks]
        self.assertEqual(self.shell("./run build"), (0, ["Installing cmake", *waits]))
        self.assertEqual(self.apt_calls(), ["update", "install cmake"])

    def test_it_does_not_wait_out_another_error(self):
        self.write("absent", "cmake\n")
        self.assertEqual(self.shell("./run build"), (1, ["Installing cmake", "E: no cmake"]))

    def test_each_debian_gets_its_own_packages(self):
        command = """source .ci/setup.sh
            has_program() { [[ $1 == dpkg-query ]]; }
            need() { echo install "$1"; }
            need_unpacked() { echo unpack "$1"; }
            need_promtool; need_luanti"""
        self.assertEqual(self.shell(command), (0, ["unpack prometheus", "unpack minetest-server"]))
        self.write("offered", "promtool\nluanti-server\nminetest-server\n")
        self.assertEqual(self.shell(command), (0, ["install promtool", "unpack luanti-server"]))

    def test_a_snap_that_is_there_is_used(self):
        self.script("bin/chromium.chromedriver")
        command = "source .ci/setup.sh; need_modules() { echo $1; }; need_browser"
        self.assertEqual((self.shell(command), self.apt_calls()), ((0, ["selenium"]), []))
