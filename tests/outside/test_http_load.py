"""HTTP under the socket's limits: large, slow and half-sent requests, and a stop among them."""

import json
import socket

from web import WebTest, read_reply, request_head

DEED = b'{"actor": "ann", "task": "bake"}'
MIB = 1 << 20


class Load(WebTest):
    def count(self, figure, key):
        return self.call("status")[figure].get(key, 0)

    def await_connections(self, count):
        # At the cap, a look is refused until the daemon has seen the last one hang up.
        self.eventually(lambda: self.post("status", {})[1].get("connections") == count + 1)

    def test_a_body_over_the_limit_is_refused_however_it_is_sent(self):
        self.start("--max-message", "2K")
        self.assertEqual(self.post("do", DEED.ljust(2048))[0], 200)
        for body in DEED.ljust(2049), DEED.ljust(8 * MIB), iter([DEED, b" " * MIB]):
            self.assert_refused(self.post("do", body), 413, "too_large", "--max-message")
        for more in [], ["Expect: 100-continue"]:
            claim = self.connect(request_head("/v1/batch", 1 << 40, *more))
            self.assert_refused(read_reply(claim), 413, "too_large")
        self.assertEqual(self.call("status")["events"], 1)

    def test_slow_and_half_sent_requests_hold_nobody_up_and_leave_nothing(self):
        self.start()
        request = request_head("/v1/do", len(DEED)) + DEED
        slow = self.connect()
        for size in range(1, len(request), 3):
            self.connect(request[:size]).close()
            slow.sendall(request[max(0, size - 3) : size])
            self.assertEqual(self.call("worlds")["worlds"], [])
        self.await_connections(1)
        slow.sendall(request[size:] + request_head("/v1/sync", 0))
        slow.shutdown(socket.SHUT_WR)
        self.assertEqual(slow.makefile("rb").read().count(b"200 OK"), 2)
        self.assertEqual(self.call("status")["events"], 1)

    def test_the_longest_hoarder_gives_way_whichever_port_it_came_to(self):
        self.start("--max-memory", "8M")  # of which 1 MiB is for what connections hold
        half = DEED.ljust(MIB * 6 // 10)
        first = self.connect(request_head("/v1/do", len(half) + 1) + half)
        for _ in range(100):  # each takes a turn of the loop, in which `first` is read too
            self.call("worlds")
        second = self.connect_to_socket()
        second.sendall(b"\x93\x02\xa2do\xdb\x00\x0f\x00\x00" + half[: MIB // 2])
        self.eventually(lambda: self.count("errors", "overloaded") == 1)
        first.sendall(b" ")
        self.assert_refused(read_reply(first), 503, "overloaded", "half-sent")
        self.assertEqual(self.post("do", half)[0], 200)
        self.assertIn(b"overloaded", second.recv(1000))

    def test_a_batch_goes_no_further_than_its_reader(self):
        self.start()
        text = "a" * 4000
        self.batch(*[["do", {"actor": "ann", "task": f"t{i}", "text": text}] for i in range(100)])
        body = json.dumps([["recall", {"npc": "ann"}]] * 60).encode()
        reader, leaver = (self.connect(request_head("/v1/batch", len(body)) + body) for _ in "ab")
        counts = []
        self.eventually(
            lambda: counts.append(self.count("calls", "recall")) or counts[-20:] == counts[-1:] * 20
        )
        self.assertIn(counts[-1], range(1, 100))
        leaver.close()
        status, answers = read_reply(reader)
        self.assertEqual((status, len(answers)), (200, 60))
        self.assertTrue(all(answer == answers[0] for answer in answers))
        self.assertEqual(answers[0]["result"]["episodes"][99]["text"], text)
        self.await_connections(1)

    def test_both_ports_share_the_cap_and_probes_get_past_it(self):
        self.start("--max-connections", "2")
        held = self.connect_to_socket()
        self.await_connections(1)
        self.eventually(lambda: read_reply(self.connect(request_head("/v1/npcs", 0)))[0] == 200)
        self.assert_refused(self.post("do", DEED), 503, "overloaded", "--max-connections")
        self.assertEqual(self.headers["Retry-After"], "1")
        self.assertEqual(self.fetch("GET", "/readyz")[0], 200)
        held.close()
        self.eventually(lambda: self.post("do", DEED)[0] == 200)

    def test_a_stop_finishes_the_requests_in_flight_and_takes_no_more(self):
        self.start()
        self.set_disk("slow", True)
        body = b'[["do", %s], ["sync"]]' % DEED
        syncing = self.connect(request_head("/v1/batch", len(body)) + body)
        other = DEED.replace(b"ann", b"bob")
        uploading, stalled = (
            self.connect(request_head("/v1/do", len(other)) + other[:9]) for _ in "ab"
        )
        self.await_connections(3)
        self.daemon.terminate()
        self.eventually(lambda: self.fetch("GET", "/readyz") == (503, {"state": "stopping"}))
        self.assertEqual(self.fetch("GET", "/healthz")[0], 200)
        self.assert_refused(self.post("do", DEED), 503, "overloaded", "stopping")
        uploading.sendall(other[9:])
        self.assertEqual(read_reply(uploading)[0], 200)
        self.set_disk("slow", False)
        self.assertEqual(read_reply(syncing)[1][1], {"result": {"last_seq": 0}})
        self.assertEqual(stalled.recv(1), b"")
        self.assertEqual(self.daemon.wait(60), 0, self.log())
        self.start()
        self.assertEqual([npc["id"] for npc in self.call("npcs")["npcs"]], ["ann", "bob"])
