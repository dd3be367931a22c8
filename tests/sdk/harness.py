"""The real daemon, at addresses that outlast a restart, and what else the suite shares."""

import contextlib
import re
import shutil
import signal
import socket
import sqlite3
import subprocess
import sys
import unittest
from pathlib import Path

import msgpack

sys.path.append(str(Path(__file__).resolve().parents[1] / "support"))
from launching import BIN as BIN
from launching import PATIENCE, ROOT, await_ready, scratch_folder, spawn_daemon
from launching import eventually as eventually
from launching import require as require

SDK = ROOT / "client" / "sdk"


def run(*words, **options):
    """Gives what the program printed, and fails the test unless it exits 0."""
    done = subprocess.run(
        [str(word) for word in words], capture_output=True, text=True, timeout=180, **options
    )
    assert done.returncode == 0, f"{words} gave {done.returncode}:\n{done.stdout}{done.stderr}"
    return done.stdout


def require_programs(*names):
    for name in names:
        require(shutil.which(name), f"{name} is not installed")


def commit_the_sources(repository):
    """As they are now, committed or not. Gives the new repository's URL."""
    for name in ("common", "proto", "store", "server", "client"):
        shutil.copytree(ROOT / name, repository / name, ignore=lambda *_: ["node_modules"])
    for name in ("CMakeLists.txt", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / name, repository)
    git = ["git", "-C", repository, "-c", "user.name=Test", "-c", "user.email=test@localhost"]
    run(*git, "init", "-q", "-b", "main")
    run(*git, "add", ".")
    run(*git, "commit", "-q", "-m", "Hearsay")
    return f"file://{repository}"


def free_port(kind=socket.SOCK_STREAM):
    with socket.socket(socket.AF_INET, kind) as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Daemon:
    """hearsayd-faulty is hearsayd on a disk that a test can fill or stall."""

    def __init__(self, folder):
        self.folder = folder
        self.unix = f"unix:{folder}/socket"
        self.tcp = "127.0.0.1:0"
        self.http = "off"
        self.token = None
        self.process = None

    def start(self, *flags):
        if self.token:
            (self.folder / "token").write_text(self.token)
            flags += ("--token-file", self.folder / "token")
        places = ["--http", self.http, "--listen", self.tcp, "--listen", self.unix]
        self.process = spawn_daemon(self.folder, *places, *flags, faulty=True)
        log = await_ready(self.process, self.folder)
        self.tcp = re.search(r"listening on (127\.0\.0\.1:\d+)", log)[1]

    def kill(self):
        if self.process:
            self.process.kill()
            self.process.wait()

    def restart(self, *flags):
        self.kill()
        self.start(*flags)

    def restore(self, backup):
        self.kill()
        data = self.folder / "data"
        for file in data.glob("hearsay.db*"):
            file.unlink()
        shutil.copy(data / "backups" / f"{backup}.db", data / "hearsay.db")
        self.start()

    def freeze(self, frozen):
        self.process.send_signal(signal.SIGSTOP if frozen else signal.SIGCONT)

    def set_disk(self, condition, on):
        switch = self.folder / condition
        switch.touch() if on else switch.unlink()

    @contextlib.contextmanager
    def being_read(self):
        """An `erase` waits for another program's read, and a `load` for the `erase`."""
        with contextlib.closing(sqlite3.connect(self.folder / "data" / "hearsay.db")) as reader:
            reader.execute("BEGIN")
            reader.execute("SELECT * FROM worlds").fetchall()
            yield

    def fill_disk(self):
        """Leaves it a megabyte short of room, which deleting the world "old" would make."""
        deeds = [("do", {"actor": n, "task": "say", "text": "x" * 1000}) for n in range(2000)]
        self.call("checkpoint", deeds, world="old")
        self.process.terminate()
        self.process.wait()
        with (self.folder / "capacity").open("w") as capacity:
            capacity.truncate(9 << 20)
        self.start()

    def fill_memory(self):
        """With clients' names, as minds could be evicted. A restart makes room again."""
        writes = [("advance", {"t": 1, "client": f"{n:1000}", "seq": 1}) for n in range(1200)]
        self.call("sync", writes, world="crowd")
        self.restart("--max-memory=1M")

    def call(self, method, writes=(), **args):
        """On a plain connection of its own, after streaming `writes` into the same world."""
        hello = {"world": args.get("world"), "token": self.token}
        messages = [[2, "hello", [hello]], *([2, name, [each]] for name, each in writes)]
        with socket.socket(socket.AF_UNIX) as peer:
            peer.settimeout(PATIENCE)
            peer.connect(self.unix.removeprefix("unix:"))
            peer.sendall(b"".join(map(msgpack.packb, [*messages, [0, 1, method, [args]]])))
            with peer.makefile("rb", buffering=0) as stream:
                answer = next(msgpack.Unpacker(stream, strict_map_key=False))
        assert answer[0] == 1 and answer[2] is None, answer
        return answer[3]

    def digest(self, world="default", writes=()):
        return self.call("digest", writes, world=world)["digest"]


class DaemonTest(unittest.TestCase):
    def setUp(self):
        self.folder = scratch_folder(self.addCleanup)
        self.daemon = Daemon(self.folder)
        self.addCleanup(self.daemon.kill)

    def assert_c_example_plays(self, *command):
        self.daemon.start()
        output = run(*command, self.daemon.tcp)
        self.assertEqual(output.count("Learned: "), 3)
        self.assertRegex(output, r"Answer: .*knead.*bake.*sell bread")

    def assert_tells_martas_morning(self, output):
        """What every other example prints."""
        self.assertIn("Tom saw Marta knead\n", output)
        self.assertRegex(output, r"06:00 +knead.*\n.*07:00 +bake.*\n.*08:00 +sell bread")
