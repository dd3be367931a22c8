"""The Python client."""

import array
import enum
import sys

from guarantees import Guarantees, methods_of_the_daemon
from harness import SDK, DaemonTest, run

sys.path.insert(0, str(SDK / "python"))
import hearsay  # noqa: E402


class Driver:
    def __init__(self, client):
        self.client = client
        self.request, self.sync = client.request, client.sync
        self.join_timeline = client.join_timeline

    def queued(self):
        return self.client.queued

    def send(self, method, args):
        try:
            self.client.send(method, args)
        except (hearsay.QueueFullError, hearsay.StaleTimelineError) as error:
            return error.code

    def poll(self):
        return [self.describe(notice) for notice in self.client.poll()]

    def describe(self, notice):
        fields = {"kind": type(notice).__name__.lower(), **vars(notice)}
        if "result" in fields:
            fields["value"] = fields.pop("result")
        return {**fields, **vars(fields["error"])} if "error" in fields else fields


class PythonTest(Guarantees, DaemonTest):
    def open_client(self, address, timeout, queue_bytes, token):
        client = hearsay.Client(address, token=token, timeout=timeout, queue_bytes=queue_bytes)
        self.addCleanup(client.close)
        return Driver(client)

    def test_a_vector_may_be_an_array(self):
        self.start()
        vector = array.array("f", [0.5, -0.25])
        self.client.send("say", {"npc": "marta", "text": "Buy flour.", "vector": vector})
        hits = self.request("search", npc="marta", query="flour", vector=vector)["value"]["hits"]
        self.assertTrue(hits[0]["episode"]["has_vector"])

    def test_it_knows_which_methods_are_writes(self):
        self.assertEqual(hearsay._client.WRITES, methods_of_the_daemon("WRITE"))
        self.assertEqual(hearsay._client.QUERIES, methods_of_the_daemon("QUERY"))

    def test_calls_wait_and_raise(self):
        self.daemon.start()
        with hearsay.Client(self.daemon.unix) as client:
            client.send("do", actor="ann", task="dance", with_=["bo"])
            self.assertEqual(client.call("recall", npc="ann")["episodes"][0]["with"], ["bo"])
            with self.assertRaisesRegex(hearsay.HearsayError, "bad_request: .*`npc`") as caught:
                client.call("recall")
            self.assertEqual(caught.exception.field, "npc")
            self.assertRaisesRegex(ValueError, "`seq`", client.send, "advance", t=1, seq=5)
            self.assertRaises(TypeError, client.send, "advance", t=object())
            self.assertEqual(client.send("advance", t=9), 2)
        self.daemon.restart()
        self.assertEqual(self.daemon.call("stats")["clock"], 9)
        self.assertRaisesRegex(ValueError, "closed", client.send, "advance", t=10)

    def test_a_subscription_to_an_enum_is_renewed_by_its_value(self):
        self.start()
        self.request("subscribe", npc=enum.Enum("Cast", {"BO": "bo"}, type=str).BO)
        self.daemon.restart()
        self.expect(kind="ready")
        self.daemon.call("do", actor="ann", task="rob", witnesses=["bo"])
        self.request("stats")
        self.assertIn("learned", self.kinds())

    def test_closing_says_when_writes_are_lost(self):
        self.assertRaisesRegex(ValueError, "HOST:PORT", hearsay.Client, "no-port")
        client = hearsay.Client(self.daemon.unix, timeout=0.05)
        client.send("advance", t=1)
        self.assertRaisesRegex(hearsay.HearsayError, "timeout: .*cannot connect", client.close)

    def test_an_answer_that_python_cannot_hold_fails_only_its_own_request(self):
        self.daemon.start()
        with hearsay.Client(self.daemon.unix) as client:
            client.send("do", actor="ann", task="map", data={(1, 2): "a list for a key"})
            self.assertRaisesRegex(hearsay.HearsayError, "unpack", client.call, "recall", npc="ann")
            self.assertEqual(client.call("stats")["episodes"], 1)

    def test_the_example_runs(self):
        self.daemon.start()
        example = SDK / "python" / "example.py"
        self.assert_tells_martas_morning(run(sys.executable, "-B", example, self.daemon.tcp))
