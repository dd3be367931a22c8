"""The method `import` may be larger than others, on either port, once its sender has the token."""

import base64
import json

import msgpack
from daemon import DaemonTest
from web import WebTest, read_reply, request_head

MIB = 1 << 20
HELLO = msgpack.packb([0, 1, "hello", [{"token": "game-s3cret"}]])


def claim(method, size):
    """The start of a notification whose `mind` has that many bytes."""
    return msgpack.packb([2, method, [{"mind": None}]])[:-1] + b"\xc6" + size.to_bytes(4, "big")


class LargeMinds(WebTest):
    def replies(self, data, count):
        stream = self.connect_to_socket()
        stream.sendall(data)
        with stream.makefile("rb", buffering=0) as reader:
            unpacker = msgpack.Unpacker(reader)
            return [next(unpacker) for _ in range(count)]

    def test_a_mind_over_max_message_moves_over_either_port(self):
        self.start(*self.token_flags(), "--max-message", "8K")
        self.token = "game-s3cret"
        for i in range(100):
            self.call("do", actor="ann", task=f"task {i}", text=f"{i:4}" * 1000)
        mind = self.call("export", npc="ann")["mind"]
        self.assertGreater(len(mind), 400_000)
        self.call("import", world="by-http", npc="ann", mind=mind)
        args = {"world": "by-socket", "npc": "ann", "mind": base64.b64decode(mind, validate=True)}
        small = msgpack.packb([0, 3, "stats", [{"world": "by-socket"}]])
        replies = self.replies(HELLO + msgpack.packb([0, 2, "import", [args]]) + small, 3)
        self.assertEqual([reply[2] for reply in replies], [None] * 3)
        self.assertEqual(replies[2][3]["episodes"], 100)
        self.assertEqual(self.call("stats", world="by-http")["episodes"], 100)
        in_batch = self.post("batch", [["import", {"npc": "bob", "mind": mind}]])
        self.assert_refused(in_batch, 413, "too_large", "--max-message")

    def test_any_other_claim_is_refused_before_its_bytes_come(self):
        self.start(*self.token_flags(), "--max-import", "8M")
        for greeting, method, size, flag in [
            (b"", "import", 2 * MIB, "--max-message"),
            (HELLO, "do", 2 * MIB, "--max-message"),
            (HELLO, "import", 9 * MIB, "--max-import"),
        ]:
            error = self.replies(greeting + claim(method, size), 1 + bool(greeting))[-1][2][0]
            self.assertEqual(error["code"], "too_large")
            self.assertIn(flag, error["message"])
            headers = ["Authorization: Bearer game-s3cret"] if greeting else []
            reply = read_reply(self.connect(request_head(f"/v1/{method}", size, *headers)))
            expected = (413, "too_large", flag) if greeting else (401, "unauthorized")
            self.assert_refused(reply, *expected)

    def test_only_a_few_values_may_make_an_import_large(self):
        self.start("--max-message", "8K")
        request = msgpack.packb([0, 1, "import", [{"npc": "ann", "mind": [1] * 20_000}]])
        error = self.replies(request, 1)[0][2][0]
        self.assertEqual(error["code"], "too_large")
        self.assertIn("--max-message", error["message"])

    def test_imports_that_overlap_share_one_budget(self):
        self.start("--max-import", "4M")
        first = self.connect_to_socket()
        first.sendall(claim("import", 3 * MIB) + bytes(5 * MIB // 2))
        reply = self.post("import", b'{"npc": "ann"}'.ljust(3 * MIB))
        self.assert_refused(reply, 400, "bad_request", "needs `mind`")
        self.assertIn(b"overloaded", first.recv(1000))

    def test_callers_of_a_large_mind_may_crowd_and_leave(self):
        self.start()
        deeds = [{"actor": "ann", "task": f"task {i}", "text": f"{i:4}" * 1000} for i in range(200)]
        self.assertNotIn("error", self.batch(*(["do", deed] for deed in deeds))[-1])
        mind = self.call("export", npc="ann")["mind"]
        story = self.call("story", npc="ann")
        calls = [
            ("story", {"npc": "ann"}),
            ("import", {"world": "other", "npc": "ann", "mind": mind, "replace": True}),
            ("export", {"npc": "ann"}),
        ]
        streams = []
        for method, args in calls * 3:
            body = json.dumps(args).encode()
            self.connect(request_head(f"/v1/{method}", len(body)) + body).close()
            streams.append(self.connect(request_head(f"/v1/{method}", len(body)) + body))
        answers = [read_reply(stream)[1] for stream in streams]
        self.assertEqual(answers[0::3], [story] * 3)
        self.assertEqual([answer["episodes"] for answer in answers[1::3]], [200] * 3)
        self.assertEqual(answers[2::3], [{"mind": mind}] * 3)

    def test_large_answers_keep_their_places_in_a_batch(self):
        self.start()
        deeds = [{"actor": "ann", "task": f"task {i}", "text": f"{i:4}" * 1000} for i in range(200)]
        self.batch(*(["do", deed] for deed in deeds))
        calls = [["export", {"npc": "ann"}], ["export", {"npc": "nobody"}], ["stats", {}]]
        answers = self.batch(*calls * 4)
        self.assertEqual(
            [answer["result"] for answer in answers[0::3]], [self.call("export", npc="ann")] * 4
        )
        self.assertEqual({answer["error"]["code"] for answer in answers[1::3]}, {"unknown_npc"})

    def test_a_large_body_is_refused_for_the_same_reasons_as_a_small_one(self):
        self.start()
        for body, status, code, words in [
            (b'{"npc": "ann",'.ljust(2 * MIB) + b"}", 400, "bad_request", f"byte {2 * MIB + 1}"),
            (b'{"mind": [' + b"1," * MIB + b"1]}", 413, "too_large", "JSON values"),
            ({"npc": "é" * (MIB // 2), "mind": "a"}, 413, "too_large", "limits.name_bytes"),
            ({"npc": "ann", "mind": "QUJD" * MIB}, 400, "bad_request", "not what `export` gives"),
        ]:
            self.assert_refused(self.post("import", body), status, code, words)


class LongTexts(DaemonTest):
    def test_megabytes_of_text_survive_in_the_journal_and_in_a_save(self):
        texts = [f"{i:4}" * 1000 for i in range(300)]
        for text in texts:
            self.notify("do", world="first", actor="ann", task="read", text=text)
        mind = self.call("export", world="first", npc="ann")["mind"]
        self.notify("do", actor="bob", task="read", text=texts[7])
        self.notify("import", npc="ann", mind=mind)
        self.notify("do", actor="bob", task="nap")
        digest = self.call("digest")
        self.call("sync")
        self.crash()
        self.assertEqual(self.call("digest"), digest)
        self.notify("save", name="whole")
        self.notify("retire", npc="ann")
        self.call("load", name="whole")
        self.assertEqual(self.call("digest"), digest)
        episodes = self.call("recall", npc="ann", limit=len(texts))["episodes"]
        self.assertEqual([episode["text"] for episode in episodes], texts)
