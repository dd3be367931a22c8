"""The C# client, under Mono."""

import atexit
import functools
import re
from pathlib import Path

from guarantees import methods_of_the_daemon
from harness import SDK, DaemonTest, require_programs, run, scratch_folder
from puppets import PuppetGuarantees

LIBRARY = sorted((SDK / "csharp" / "Hearsay").glob("*.cs"))


def setUpModule():
    require_programs("mcs", "mono")


@functools.cache
def compile_with_library(program):
    built = scratch_folder(atexit.register) / f"{program.stem}.exe"
    run("mcs", "-warn:4", "-warnaserror", "-checked", f"-out:{built}", program, *LIBRARY)
    return built


def puppet_command():
    return ["mono", compile_with_library(Path(__file__).with_name("Puppet.cs"))]


class CSharpTest(PuppetGuarantees, DaemonTest):
    puppet_command = staticmethod(puppet_command)

    def test_it_knows_which_methods_are_writes(self):
        source = (SDK / "csharp" / "Hearsay" / "Client.cs").read_text()
        for name, kind in (("Writes", "WRITE"), ("Queries", "QUERY")):
            listed = re.search(name + r" = .*?};", source, re.DOTALL)[0]
            self.assertEqual(set(re.findall(r'"(\w+)"', listed)), methods_of_the_daemon(kind))

    def test_the_example_runs(self):
        example = compile_with_library(SDK / "csharp" / "Example.cs")
        self.daemon.start()
        self.assert_tells_martas_morning(run("mono", example, self.daemon.tcp))
