"""Pretended machines, each a folder in which the daemon and the real replica.sh run."""

import contextlib
import json
import os
import random
import shutil
import signal
import socket
import subprocess
import sys
import time
from http.client import HTTPConnection
from pathlib import Path

import msgpack

sys.path.append(str(Path(__file__).resolve().parents[1] / "support"))
from launching import PATIENCE, ROOT, await_ready, spawn_daemon

SIDECAR = ROOT / "docs" / "deploy" / "replica"
TASKS = ("bake", "sweep", "steal", "sing", "fish", "pray")


class RefusedError(Exception):
    pass


class Connection:
    def __init__(self, path):
        self.socket = socket.socket(socket.AF_UNIX)
        self.socket.settimeout(5 * PATIENCE)
        self.socket.connect(str(path))
        self.unpacker = msgpack.Unpacker()

    def send(self, writes):
        self.socket.sendall(b"".join(msgpack.packb([2, name, [args]]) for name, args in writes))

    def call(self, method, **args):
        self.socket.sendall(msgpack.packb([0, 1, method, [args]]))
        while True:
            for message in self.unpacker:
                if message[0] == 2 or message[2] is not None:
                    raise RefusedError(message[2])
                return message[3]
            received = self.socket.recv(65536)
            assert received, "the daemon closed the connection"
            self.unpacker.feed(received)


class Machine:
    def __init__(self, folder, settings, sidecar=SIDECAR):
        folder.mkdir()
        self.folder, self.data, self.script = folder, folder / "data", sidecar / "replica.sh"
        self.socket = folder / "socket"
        # Nothing of the user's own AWS settings, so that no other host can be asked.
        self.environment = {
            "PATH": os.environ["PATH"],
            "HOME": str(folder),
            "HEARSAY_DATA": str(self.data),
            "REPLICA_SCRATCH": str(folder / "scratch"),
            "REPLICA_SOCKET": str(folder / "litestream"),
            **settings,
        }
        self.daemon = self.sidecar = self.game = None

    def run(self, command):
        return subprocess.run(
            [self.script, command], env=self.environment, capture_output=True, text=True
        )

    def must_run(self, command):
        done = self.run(command)
        assert done.returncode == 0, done.stdout + done.stderr

    def spawn(self, command):
        with (self.folder / "sidecar.log").open("a") as log:
            self.sidecar = subprocess.Popen(
                [self.script, command],
                env=self.environment,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )

    def sidecar_log(self):
        return (self.folder / "sidecar.log").read_text()

    def start_daemon(self):
        self.daemon = spawn_daemon(self.folder, "--listen", f"unix:{self.socket}", "--http", "off")
        await_ready(self.daemon, self.folder)
        self.game = Connection(self.socket)

    def start(self):
        """What Compose and Kubernetes do."""
        self.must_run("start")
        if self.sidecar:
            assert self.sidecar.wait(PATIENCE) == 0, self.sidecar_log()
        self.spawn("replicate")
        self.restored_at = time.monotonic()
        self.start_daemon()

    def daemon_cpu_seconds(self):
        fields = Path(f"/proc/{self.daemon.pid}/stat").read_text().split()
        return (int(fields[13]) + int(fields[14])) / os.sysconf("SC_CLK_TCK")

    def follow(self):
        self.spawn("follow")
        self.await_copy((self.data / "standby" / "hearsay.db-txid").exists)

    def await_copy(self, is_done):
        """That of a large database takes minutes on a busy machine."""
        deadline = time.monotonic() + 10 * PATIENCE
        while not is_done():
            assert self.sidecar.poll() is None and time.monotonic() < deadline, self.sidecar_log()
            time.sleep(0.05)

    def is_replicated(self):
        """The request that docs/replication.md shows."""
        request = {"path": str(self.data / "hearsay.db"), "wait": True}
        with contextlib.closing(HTTPConnection("litestream")) as http:
            http.sock = socket.socket(socket.AF_UNIX)
            try:
                http.sock.connect(self.environment["REPLICA_SOCKET"])
                http.request("POST", "/sync", json.dumps(request))
                return http.getresponse().status == 200
            except OSError:
                return False

    def await_replica(self):
        self.game.call("sync")
        self.await_copy(self.is_replicated)

    def kill_sidecar(self):
        if self.sidecar and self.sidecar.poll() is None:
            os.killpg(self.sidecar.pid, signal.SIGKILL)
            self.sidecar.wait()
        self.sidecar = None

    def kill_daemon(self):
        if self.daemon:
            self.daemon.kill()
            self.daemon.wait()
        if self.game:
            self.game.socket.close()

    def kill(self):
        self.kill_sidecar()
        self.kill_daemon()

    def destroy(self):
        self.kill()
        shutil.rmtree(self.folder, ignore_errors=True)


class History:
    """One client's writes. A daemon that is never killed is given those that survive."""

    def __init__(self, reference, npcs, seed):
        self.reference, self.npcs, self.dice = reference, npcs, random.Random(seed)
        self.kept = 0
        self.pending = []  # the writes after those, and when each was sent
        self.synced = 0
        reference.game.call("hello", client="game")

    def join(self, machine):
        self.game = machine.game
        self.receipt = self.game.call("hello", client="game")["receipt"]

    def send(self, writes):
        first = self.kept + len(self.pending) + 1
        writes = [(name, {**args, "seq": first + i}) for i, (name, args) in enumerate(writes)]
        now = time.monotonic()
        self.pending += [(write, now) for write in writes]
        self.game.send(writes)

    def sync(self):
        answer = self.game.call("sync", receipt=self.receipt)
        self.receipt, self.synced = answer["receipt"], answer["last_seq"]

    def deed(self):
        actor, *others = (f"npc{i}" for i in self.dice.sample(range(self.npcs), 3))
        deed = {"actor": actor, "task": self.dice.choice(TASKS), "witnesses": others}
        t = (self.kept + len(self.pending)) // 20
        return "do", {**deed, "t": t, "text": self.dice.randbytes(16).hex()}

    def stream(self, seconds, rate=2000):
        """A tick every 20 ms, which ends with a `sync`."""
        began = time.monotonic()
        sent = 0
        while (elapsed := time.monotonic() - began) < seconds:
            count = int(elapsed * rate) + 1 - sent
            self.send([self.deed() for _ in range(count)])
            sent += count
            self.sync()
            time.sleep(0.02)

    def compare(self, machine, killed_at):
        """After a takeover. Gives the age, at the kill, of the oldest write that was lost."""
        hello = machine.game.call("hello", client="game", receipt=self.receipt)
        last = hello["last_seq"]
        assert hello.get("lost_after") == (last if last < self.synced else None), hello
        assert last >= self.kept, "writes of an earlier round are gone"
        survivors, lost = self.pending[: last - self.kept], self.pending[last - self.kept :]
        self.reference.game.send(write for write, _ in survivors)
        self.reference.game.call("sync")
        assert machine.game.call("digest") == self.reference.game.call("digest"), "it is no prefix"
        self.kept, self.pending, self.synced = last, [], last
        self.join(machine)
        return killed_at - lost[0][1] if lost else 0.0


def holders_of(text, folder):
    """The files in a folder that have it in their bytes."""
    found = []
    for path in folder.rglob("*"):
        with contextlib.suppress(FileNotFoundError):  # Litestream has just deleted it
            if path.is_file() and text.encode() in path.read_bytes():
                found.append(path.relative_to(folder))
    return found
