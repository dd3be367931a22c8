"""`hearsay move` between two daemons, and through a relay that fails at each step."""

import json
import os
import signal
import socket
import subprocess
import threading
from unittest import mock

import msgpack
from daemon import DaemonTest

DAY = 86400
PASS_ON = object()  # from a spring that lets the request through


class Relay:
    """Passes one connection's requests to a daemon, until it meets a method after another one."""

    def __init__(self, daemon, trap=None, after="hello", spring=None):
        self.path = daemon.folder / "relay"
        self.path.unlink(missing_ok=True)
        self.address = f"unix:{self.path}"
        self.listener = socket.socket(socket.AF_UNIX)
        self.listener.settimeout(60)
        self.listener.bind(str(self.path))
        self.listener.listen()
        threading.Thread(target=self.run, args=(daemon, trap, after, spring), daemon=True).start()

    def run(self, daemon, trap, after, spring):
        client = self.listener.accept()[0]
        with self.listener, client, socket.socket(socket.AF_UNIX) as upstream:
            upstream.connect(daemon.address.removeprefix("unix:"))
            requests = msgpack.Unpacker(client.makefile("rb", buffering=0))
            answers = msgpack.Unpacker(upstream.makefile("rb", buffering=0))
            previous = None
            for request in requests:
                if request[2] == trap and after in (previous, None):
                    if not spring:
                        client.shutdown(socket.SHUT_RDWR)
                        return
                    if spring(client, request) is not PASS_ON:
                        continue
                previous = request[2]
                upstream.sendall(msgpack.packb(request))
                client.sendall(msgpack.packb(next(answers)))


def refuse(client, request):
    error = {"code": "storage_failed", "message": "the disk is full"}
    client.sendall(msgpack.packb([1, request[1], error, None]))


class Move(DaemonTest):
    def setUp(self):
        super().setUp()
        self.far = DaemonTest()
        self.addCleanup(self.far.doCleanups)
        self.far.setUp()
        self.call("do", actor="ann", task="fish", t=DAY + 36000, place="river")
        self.call("advance", t=2 * DAY)

    def move(self, *words):
        command = self.command("--json", "move", "ann", *words)
        with subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=subprocess.PIPE
        ) as self.mover:
            output, problems = self.mover.communicate()
        return self.mover.returncode, output and json.loads(output)["at"], problems.decode()

    def fails(self, *words, at, saying):
        status, found_at, problems = self.move(*words)
        self.assertEqual((status, found_at), (1, at), problems)
        self.assertIn(saying, problems)

    def counts(self):
        return [daemon.call("stats")["episodes"] for daemon in (self, self.far)]

    def test_she_arrives_for_good_and_tells_the_same_story(self):
        story = self.call("story", npc="ann", when="yesterday")["text"]
        self.assertIn("fished", story)
        self.far.call("advance", t=9 * DAY)
        self.assertEqual(self.move("--to", self.far.address), (0, "destination", ""))
        self.crash()
        self.far.crash()
        self.assertEqual(self.counts(), [0, 1])
        self.assertEqual(self.far.call("story", npc="ann", when="yesterday")["text"], story)
        self.fails("--to", self.far.address, "--replace", at="destination", saying="already")
        self.assertEqual(self.counts(), [0, 1])

    def test_another_world_of_the_same_daemon(self):
        self.call("do", world="isle", actor="ann", task="sulk", t=2 * DAY)
        self.fails("--to-world", "isle", at="source", saying="conflict")
        said = self.hearsay("move", "ann", "--to-world", "isle", "--replace")
        self.assertEqual(said, f'Moved ann to "isle" at {self.address}.\n')
        episodes = self.call("recall", world="isle", npc="ann")["episodes"]
        self.assertEqual(([e["task"] for e in episodes], self.counts()), ([["fish"]], [0, 0]))

    def test_never_onto_itself(self):
        digest = self.call("digest")
        for address in (self.address, f"unix:{self.folder}/./socket", Relay(self).address):
            self.fails("--to", address, "--replace", at="source", saying="the source itself")
        self.fails("--to-world", "default", "--replace", at="source", saying="the source itself")
        self.assertEqual(self.call("digest"), digest)

    def test_a_failing_destination_leaves_her_at_the_source(self):
        digest = self.call("digest")
        self.fails("--to", f"unix:{self.folder}/none", at="source", saying="has not moved")
        self.far.call("configure", world="short", rules={"calendar.day_length": 24000})
        self.fails(
            "--to", self.far.address, "--to-world=short", at="source", saying="has not moved"
        )
        for trap in (("import", "sync"), ("sync", "import"), ("sync", "import", refuse)):
            relay = Relay(self.far, *trap)
            self.fails("--to", relay.address, "--replace", at="source", saying="may have a copy")
        relay = Relay(self.far, "sync", "import", lambda *_: self.mover.send_signal(signal.SIGINT))
        self.fails("--to", relay.address, "--replace", at=b"", saying="still at the source")
        self.assertEqual(self.call("digest"), digest)

    def test_a_failing_source_is_told_apart(self):
        words = ("--to", self.far.address, "--replace", "--connect")
        relay = Relay(self, "retire", "stats", refuse)
        self.fails(*words, relay.address, at="both", saying="`retire` it there")
        self.assertEqual(self.counts(), [1, 1])
        relay = Relay(self, "sync", "retire")
        self.fails(*words, relay.address, at="destination", saying="may have kept it")

    def interrupted_by(self, events):
        """Words for a move whose source runs the next of `events` just before each `retire`."""
        events = iter(events)

        def spring(*_):
            next(events, lambda: None)()
            return PASS_ON

        return "--to", self.far.address, "--connect", Relay(self, "retire", None, spring).address

    def deed(self, task, daemon=None):
        return lambda: (daemon or self).call("do", actor="ann", task=task)

    def tasks(self, daemon):
        return sorted(e["task"][0] for e in daemon.call("recall", npc="ann")["episodes"])

    def test_events_between_export_and_retire_go_with_her(self):
        words = self.interrupted_by([self.deed("pack"), self.deed("wave")])
        self.assertEqual(self.move(*words), (0, "destination", ""))
        self.crash()
        self.far.crash()
        self.assertEqual((self.tasks(self), self.tasks(self.far)), ([], ["fish", "pack", "wave"]))

    def test_the_rest_of_the_world_does_not_hold_her_up(self):
        def bustle():
            self.call("do", actor="bob", task="dig", t=self.call("stats")["clock"] + 600)

        self.assertEqual(self.move(*self.interrupted_by([bustle] * 9)), (0, "destination", ""))

    def test_one_who_never_stops_stays_whole_at_the_source(self):
        words = self.interrupted_by(self.deed(f"job{i}") for i in range(9))
        self.fails(*words, at="source", saying="stop the game's events")
        self.far.crash()
        self.assertEqual(self.counts(), [4, 0])
        self.assertEqual(self.move("--to", self.far.address), (0, "destination", ""))
        self.assertEqual(self.tasks(self.far), ["fish", "job0", "job1", "job2"])

    def test_the_only_copy_is_never_taken_back(self):
        words = self.interrupted_by([lambda: self.call("retire", npc="ann")])
        self.fails(*words, at="destination", saying="remembers nothing there")
        self.assertEqual(self.counts(), [0, 1])

    def test_events_at_both_ends_are_all_kept(self):
        def both():
            self.deed("pack")()
            self.deed("land", daemon=self.far)()

        self.fails(*self.interrupted_by([both]), at="source", saying="has had other events")
        self.assertEqual(self.tasks(self), ["fish", "pack"])
        self.assertEqual(self.tasks(self.far), ["fish", "land"])

    def test_the_destination_has_its_own_token(self):
        token = self.folder / "token"
        token.write_text("open sesame, far daemon")
        with mock.patch.dict(os.environ, HEARSAY_TOKEN_FILE=str(token)):
            self.far.crash()
        words = ("--to", self.far.address)
        self.fails(*words, "--token-file", token, at="source", saying="--to-token-file")
        self.assertEqual(self.move(*words, "--to-token-file", token), (0, "destination", ""))
