"""The checks of the C sources, on tiny trees that break each rule."""

import json
import shutil
import subprocess
import sys
import unittest
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "support"))
from launching import PATIENCE, ROOT, require, scratch_folder


class LintTest(unittest.TestCase):
    def lint(self, script, files, *arguments):
        """Gives the lines that the script printed, and checks that it fails if there are any."""
        for name, text in files.items():
            (self.tree / name).parent.mkdir(parents=True, exist_ok=True)
            (self.tree / name).write_text(text)
        command = [sys.executable, "-B", ROOT / ".ci" / script, *arguments, *files]
        done = subprocess.run(
            command, cwd=self.tree, capture_output=True, text=True, timeout=PATIENCE
        )
        lines = (done.stdout + done.stderr).splitlines()
        self.assertEqual(done.returncode, 1 if lines else 0, lines)
        return lines

    def setUp(self):
        self.tree = scratch_folder(self.addCleanup)


class Layers(LintTest):
    def including(self, *pairs):
        files = {f"{header}/b.h": "" for _, header in pairs}
        for source, header in pairs:
            name = f"{source}/a.c"
            files[name] = files.get(name, "") + f'#include "{header}/b.h"\n'
        return self.lint("layers.py", files)

    def test_includes_may_run_downwards(self):
        pairs = [
            ("store/mind/belief", "store/mind"),
            ("store/mind", "store/base"),
            ("store", "store/disk"),
            ("server/daemon", "server/service"),
            *(("server/service", header) for header in ("store", "proto", "common")),
            ("client/cli", "client/lib"),
            ("client/lib", "proto"),
        ]
        self.assertEqual(self.including(*pairs), [])

    def test_they_may_not_run_upwards_or_across(self):
        pairs = [
            ("common", "proto"),
            ("proto", "store"),
            ("store/world", "store/mind/belief"),
            ("store/disk", "store"),
            ("store", "proto"),
            ("server/service", "server/methods"),
            ("server/methods", "store/base"),
            ("server/daemon", "client/lib"),
            ("client", "store"),
            ("store/base", "tests/support"),
        ]
        expected = [f"{source}/a.c:1: {source} may not include {to}/b.h" for source, to in pairs]
        found = [line for line in self.including(*pairs) if not line.startswith("tests/")]
        self.assertCountEqual(found, expected)

    def test_another_spelling_is_no_way_round(self):
        text = '#include "../mind/b.h"\n # include <store/mind/b.h>\n'
        self.assertEqual(
            self.lint("layers.py", {"store/base/a.c": text, "store/mind/b.h": ""}),
            [f"store/base/a.c:{n}: store/base may not include store/mind/b.h" for n in (1, 2)],
        )

    def test_a_new_folder_needs_its_place(self):
        (line,) = self.lint("layers.py", {"store/new/a.c": ""})
        self.assertIn("store/new is not among the layers", line)

    def test_each_library_stays_in_its_layers(self):
        both = "#include <sqlite3.h>\n#include <uv.h>\n"
        self.assertEqual(
            self.lint("layers.py", {"store/disk/a.c": both, "server/daemon/a.c": both}),
            [
                "store/disk/a.c:2: uv.h is only for server/transport and server/daemon",
                "server/daemon/a.c:1: sqlite3.h is only for store/disk",
            ],
        )

    def test_a_circle_in_the_clients_may_pass_through_a_source_file(self):
        files = {"client/a.h": "", "client/b.h": '#include "client/a.h"\n'}
        self.assertEqual(self.lint("layers.py", {**files, "client/a.c": '#include "a.h"\n'}), [])
        self.assertEqual(
            self.lint("layers.py", {**files, "client/a.c": '#include "client/b.h"\n'}),
            ["a circle of includes: client/a -> client/b -> client/a"],
        )

    def test_the_store_calls_only_exact_functions(self):
        exact = '/* exp(\n1) */ f("pow(1)", sqrt(x), my_exp(x), a->log(x)); // sin(x)\n'
        files = {
            "store/mind/a.c": exact + "c == '\"' ? x>expf(1) : tanh (2);",
            "proto/a.c": "exp(1)",
        }
        found = [line.partition("(")[0] for line in self.lint("layers.py", files)]
        self.assertEqual(found, ["store/mind/a.c:3: expf", "store/mind/a.c:3: tanh"])


class Tidy(LintTest):
    CLEAN = "static int own(int x) { return x; }\nint NAME(int x) { return own(x); }\n"

    def tidy(self, last):
        require(shutil.which("clang-tidy") and shutil.which("clang"), "clang-tidy is missing")
        shutil.copy(ROOT / ".clang-tidy", self.tree)
        files = {f"{name}.c": self.CLEAN.replace("NAME", name) for name in "ab"} | {"c.c": last}
        commands = [{"file": f"{self.tree}/{n}", "command": f"clang -o x.o -c {n}"} for n in files]
        (self.tree / "compile_commands.json").write_text(json.dumps(commands))
        return "\n".join(self.lint("tidy.py", files, ".", "25000"))

    def test_files_may_share_a_private_name(self):
        self.assertEqual(self.tidy("int c(void) { return 0; }"), "")

    def test_a_finding_in_a_batch_is_reported_in_its_own_file(self):
        found = self.tidy("int c(int x) { return x == x; }")
        self.assertRegex(found, r"/c\.c:1:\d+: error: .*misc-redundant-expression")

    def test_the_analyser_runs(self):
        found = self.tidy("int c(void) { int *p = 0; return *p; }")
        self.assertRegex(found, r"/c\.c:1:\d+: error: .*clang-analyzer-core.NullDereference")
