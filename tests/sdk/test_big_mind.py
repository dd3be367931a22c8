"""Each library exports and imports a mind that is just under the limit of 64 MiB."""

import ctypes
import unittest

import msgpack
import test_csharp
from harness import BIN, PATIENCE, Daemon, eventually, scratch_folder
from puppets import Puppet
from test_python import hearsay

DEEDS = 16200


class Options(ctypes.Structure):
    _fields_ = [
        *((name, ctypes.c_char_p) for name in ("address", "world", "token")),
        ("timeout_ms", ctypes.c_int),
        *((name, ctypes.c_void_p) for name in ("on_refusal", "context")),
        ("queue_bytes", ctypes.c_size_t),
    ]


class BigMindTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.daemon = Daemon(scratch_folder(cls.addClassCleanup))
        cls.addClassCleanup(cls.daemon.kill)
        cls.daemon.start()
        deeds = (
            {"actor": "ann", "task": "read", "t": n, "text": f"{n:4096}"} for n in range(DEEDS)
        )
        cls.daemon.call("sync", [("do", deed) for deed in deeds])

    def move_with(self, call, npc):
        mind = call("export", {"npc": "ann"})["mind"]
        self.assertGreater(len(mind), 63.5 * 2**20)
        self.assertEqual(call("import", {"npc": npc, "mind": mind})["episodes"], DEEDS)

    def test_c(self):
        library = ctypes.CDLL(BIN.parent / "lib" / "libhearsay.so")
        library.hearsay_open.restype = ctypes.c_void_p
        library.hearsay_call_packed.restype = ctypes.c_bool
        options = Options(self.daemon.unix.encode(), timeout_ms=1000 * PATIENCE)
        connection = ctypes.c_void_p(library.hearsay_open(ctypes.byref(options), None))
        self.addCleanup(library.hearsay_close, connection)

        def call(method, args):
            packed, result, size = msgpack.packb(args), ctypes.c_void_p(), ctypes.c_size_t()
            given = (method.encode(), packed, ctypes.c_size_t(len(packed)))
            self.assertTrue(
                library.hearsay_call_packed(connection, *given, *map(ctypes.byref, (result, size)))
            )
            return msgpack.unpackb(ctypes.string_at(result, size.value))

        self.move_with(call, "bo")

    def test_python(self):
        with hearsay.Client(self.daemon.unix, timeout=PATIENCE) as client:
            self.move_with(client.call, "cy")

    def test_csharp(self):
        client = Puppet(test_csharp.puppet_command())
        self.addCleanup(client.end)
        client.open(self.daemon.unix, PATIENCE, 16 << 20, None)

        def call(method, args):
            client.request(method, args)
            answers = eventually(lambda: [each for each in client.poll() if "request" in each])
            return answers[0]["value"]

        self.move_with(call, "di")
