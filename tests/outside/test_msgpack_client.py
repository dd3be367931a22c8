import json

import msgpack
from daemon import DaemonTest, RefusedError, outside_file


class MsgpackClient(DaemonTest):
    def test_a_stream_a_refusal_and_a_question_after_a_crash(self):
        self.assertEqual(self.call("hello", client="py", world="village")["protocol"], 1)
        self.notify("entity", id=7, name="Марта", seq=1)
        self.notify("begin", actor=7, task=["Bake", "揉面"], t=21600.7, objects="🥖", seq=2)
        self.notify("stop", actor=b"7", t=25200, seq=3)
        self.notify("do", actor=7, task="Sell", t=1_700_000_000_000, seq=4)
        self.notify("advance", t=86400, seq=5)
        self.assertEqual(self.call("sync"), {"last_seq": 5})
        self.assertEqual([(n["code"], n["seq"]) for n in self.notifications], [("clock_jump", 4)])
        self.crash()

        self.assertEqual(self.call("hello", client="py", world="village")["last_seq"], 5)
        with self.assertRaisesRegex(RefusedError, "did you mean `npc`"):
            self.call("recall", ncp=7)
        answer = self.call("ask", question="what did марта do yesterday morning?")
        self.assertIn("06:00-07:00    揉面 (🥖)", answer["text"])
        self.assertEqual([e["start"] for e in answer["result"]["episodes"]], [21600, 21600])

    def test_every_encoding_in_the_msgpack_test_suite_comes_back_equal(self):
        suite = json.loads(outside_file("msgpack-test-suite/msgpack-test-suite.json").read_text())
        encodings = [
            bytes.fromhex(digits.replace("-", ""))
            for group in suite.values()
            for case in group
            for digits in case["msgpack"]
        ]
        self.assertEqual(len(encodings), 233)
        for npc, encoded in enumerate(encodings):
            request = msgpack.packb([0, 7, "do", [{"actor": npc, "task": "a", "data": None}]])
            self.exchange(request[:-1] + encoded)
        self.call("checkpoint")
        self.crash()
        for npc, encoded in enumerate(encodings):
            with self.subTest(encoding=encoded.hex()):
                expected = msgpack.unpackb(encoded)
                actual = self.call("recall", npc=npc)["episodes"][0].get("data")
                self.assertEqual((type(actual), actual), (type(expected), expected))
