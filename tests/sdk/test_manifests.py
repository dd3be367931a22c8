"""What the packages' own files repeat of the rest of the tree."""

import json
import re
import runpy
import unittest

from harness import BIN, ROOT, SDK, run

VERSIONS = runpy.run_path(ROOT / ".ci" / "version.py")


class ManifestTest(unittest.TestCase):
    def test_each_copy_of_the_version_and_the_licence_is_current(self):
        for path, due in VERSIONS["due_texts"]():
            self.assertEqual(path.read_text(), due, f"{path} is stale: run ./run version")
        self.assertEqual(run(BIN / "hearsayd", "--version"), f"hearsayd {VERSIONS['version']()}\n")

    def test_unity_has_an_id_for_each_file(self):
        """It passes over a file that has none, in a package that it may not write to."""
        folder = SDK / "csharp" / "Hearsay"
        metas = set(folder.glob("*.meta"))
        files = set(folder.iterdir()) - metas
        self.assertEqual({meta.with_suffix("") for meta in metas}, files)
        ids = {re.search(r"^guid: ([0-9a-f]{32})$", each.read_text(), re.M)[1] for each in metas}
        self.assertEqual(len(ids), len(files))
        self.assertEqual(json.loads((folder / "Hearsay.asmdef").read_text())["name"], "Hearsay")

    def test_the_dll_exports_each_function_of_the_header(self):
        library = ROOT / "client" / "lib"
        declared = re.findall(r"\b(hearsay_\w+)\(", run("cc", "-E", library / "hearsay.h"))
        exported = (library / "hearsay.def").read_text().partition("EXPORTS")[2].split()
        self.assertEqual(exported, sorted(declared))
