"""The C# client, under Mono."""

import atexit
import functools
import re
import select
import subprocess
from pathlib import Path

import msgpack
from guarantees import Guarantees, deed, methods_of_the_daemon
from harness import PATIENCE, SDK, DaemonTest, require_programs, run, scratch_folder

LIBRARY = sorted((SDK / "csharp" / "Hearsay").glob("*.cs"))


def setUpModule():
    require_programs("mcs", "mono")


@functools.cache
def compile_with_library(program):
    built = scratch_folder(atexit.register) / f"{program.stem}.exe"
    run("mcs", "-warn:4", "-warnaserror", "-checked", f"-out:{built}", program, *LIBRARY)
    return built


class Driver:
    """Each of its methods is a command to Puppet.cs."""

    def __init__(self):
        puppet = compile_with_library(Path(__file__).with_name("Puppet.cs"))
        self.process = subprocess.Popen(
            ["mono", puppet], stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )
        self.replies = msgpack.Unpacker(max_buffer_size=256 << 20)

    def __getattr__(self, name):
        return functools.partial(self.command, name)

    def command(self, *words):
        self.process.stdin.write(msgpack.packb(words))
        self.process.stdin.flush()
        while not (reply := next(self.replies, None)):
            assert select.select([self.process.stdout], [], [], PATIENCE)[0], f"{words[0]} blocked"
            received = self.process.stdout.read1()
            assert received, "the puppet died"
            self.replies.feed(received)
        return reply[0]

    def end(self):
        self.process.kill()
        self.process.communicate()


class CSharpTest(Guarantees, DaemonTest):
    def open_client(self, *options):
        driver = Driver()
        self.addCleanup(driver.end)
        driver.open(*options)
        return driver

    def test_it_knows_which_methods_are_writes(self):
        source = (SDK / "csharp" / "Hearsay" / "Client.cs").read_text()
        for name, kind in (("Writes", "WRITE"), ("Queries", "QUERY")):
            listed = re.search(name + r" = .*?};", source, re.DOTALL)[0]
            self.assertEqual(set(re.findall(r'"(\w+)"', listed)), methods_of_the_daemon(kind))

    def test_calls_wait_and_disposing_delivers_what_is_queued(self):
        self.daemon.start()
        self.open()
        self.assertEqual(self.client.call("recall", {"npc": "ann"}), "unknown_npc")
        self.client.send("do", deed(0))
        self.assertIsNone(self.client.call("recall", {"npc": "ann"}))
        self.client.send("do", deed(1))
        self.client.dispose()
        self.daemon.restart()
        self.assertEqual(self.daemon.call("stats")["clock"], 10)

    def test_the_example_runs(self):
        example = compile_with_library(SDK / "csharp" / "Example.cs")
        self.daemon.start()
        self.assert_tells_martas_morning(run("mono", example, self.daemon.tcp))
