"""Works a client library that is in another language, through a small program of that language.

The puppet reads commands and writes replies, each a MessagePack list. `open` gives it a new client.
"""

import functools
import select
import subprocess

import msgpack
from guarantees import Guarantees, deed
from harness import PATIENCE


class Puppet:
    """Each of its methods is a command."""

    def __init__(self, words):
        self.process = subprocess.Popen(words, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.replies = msgpack.Unpacker(max_buffer_size=256 << 20)
        self.is_idle = True

    def __getattr__(self, name):
        return functools.partial(self.command, name)

    def command(self, *words):
        self.is_idle = False
        self.process.stdin.write(msgpack.packb(words))
        self.process.stdin.flush()
        while not (reply := next(self.replies, None)):
            assert select.select([self.process.stdout], [], [], PATIENCE)[0], f"{words[0]} blocked"
            received = self.process.stdout.read1()
            assert received, "the puppet died"
            self.replies.feed(received)
        self.is_idle = True
        return reply[0]

    def end(self):
        self.process.kill()
        self.process.communicate()


class PuppetGuarantees(Guarantees):
    """A subclass gives `puppet_command`. Its tests share a puppet, until one breaks it."""

    puppet = None

    def open_client(self, *options):
        if not (self.puppet and self.puppet.is_idle):
            type(self).puppet = Puppet(self.puppet_command())
            self.addClassCleanup(self.puppet.end)
        self.puppet.open(*options)
        return self.puppet

    def test_calls_wait_and_closing_delivers_what_is_queued(self):
        self.daemon.start()
        self.open()
        self.assertEqual(self.client.call("recall", {"npc": "ann"}), "unknown_npc")
        self.client.send("do", deed(0))
        self.assertIsNone(self.client.call("recall", {"npc": "ann"}))
        self.client.send("do", deed(1))
        self.client.close()
        self.daemon.restart()
        self.assertEqual(self.daemon.call("stats")["clock"], 10)
