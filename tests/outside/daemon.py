"""Drives the real daemon with Python's msgpack, a client that this project did not write."""

import os
import socket
import subprocess
import sys
import unittest
from pathlib import Path

import msgpack

sys.path.append(str(Path(__file__).resolve().parents[1] / "support"))
from launching import BIN, PATIENCE, ROOT, await_ready, scratch_folder, spawn_daemon

DATA = ROOT.parent / "shared" / "data"


def outside_file(name):
    """Real data that is kept beside the checkout. CI must have it."""
    path = DATA / name
    if not path.exists() and os.environ.get("CI") != "true":
        raise unittest.SkipTest(f"{name} is not in ../shared/data")
    return path


class RefusedError(Exception):
    pass


class DaemonTest(unittest.TestCase):
    flags = ()  # more of the daemon's, such as ("--http", "127.0.0.1:0")

    def setUp(self):
        self.folder = scratch_folder(self.addCleanup)
        self.address = f"unix:{self.folder}/socket"
        self.start()
        self.addCleanup(self.stop)

    def start(self):
        places = ["--listen", self.address, "--http", "off"]
        self.daemon = spawn_daemon(self.folder, *places, *self.flags)
        await_ready(self.daemon, self.folder)
        self.socket = socket.socket(socket.AF_UNIX)
        self.socket.settimeout(PATIENCE)
        self.socket.connect(self.address.removeprefix("unix:"))
        self.unpacker = msgpack.Unpacker(strict_map_key=False)
        self.notifications = []

    def stop(self):
        self.socket.close()
        self.daemon.terminate()
        self.assertEqual(self.daemon.wait(), 0, (self.folder / "log").read_text())

    def crash(self):
        self.daemon.kill()
        self.daemon.wait()
        self.socket.close()
        self.start()

    def notify(self, method, **args):
        self.socket.sendall(msgpack.packb([2, method, [args]]))

    def call(self, method, **args):
        return self.exchange(msgpack.packb([0, 7, method, [args]]))

    def exchange(self, request):
        self.socket.sendall(request)
        while True:
            for message in self.unpacker:
                if message[0] == 2:
                    self.notifications.append(message[2][0])
                elif message[2] is not None:
                    raise RefusedError(message[2])
                else:
                    return message[3]
            received = self.socket.recv(65536)
            self.assertTrue(received, "the daemon closed the connection")
            self.unpacker.feed(received)

    def command(self, *words):
        return [BIN / "hearsay", "--connect", self.address, *words]

    def hearsay(self, *words):
        done = subprocess.run(self.command(*words), capture_output=True, text=True, check=False)
        self.assertEqual((done.returncode, done.stderr), (0, ""))
        return done.stdout
