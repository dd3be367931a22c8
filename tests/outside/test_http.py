"""What a caller over HTTP sees. tests/server/http_test.c compares its answers with the socket's."""

import base64
import json
from concurrent.futures import ThreadPoolExecutor

import msgpack
from daemon import outside_file
from web import WebTest, read_reply, request_head

DEED = {"actor": "ann", "task": "bake"}


class Calls(WebTest):
    def test_any_content_type_and_any_empty_body_will_do(self):
        self.start()
        for kind in "application/x-www-form-urlencoded", "text/plain", "multipart/form-data":
            self.assertEqual(self.post("do", DEED, **{"Content-Type": kind})[0], 200)
        for body in None, b" ", b"[]", b"null", b"\xef\xbb\xbf{}", iter([b"{", b"}"]):
            self.assertEqual(self.post("stats", body)[1]["npcs"], 1)
        self.assertEqual(self.post("batch", b" [ ] "), (200, []))

    def test_each_refusal_has_its_status_and_says_why(self):
        self.start()
        self.call("begin", **DEED, t=100)
        for method, body, status, code, words in [
            ("do", {"actr": "ann"}, 400, "bad_request", "did you mean `actor`"),
            ("do", b'{"actor": "ann",}', 400, "bad_request", "JSON at byte 17"),
            ("do", b'{"actor": "\xff"}', 400, "bad_request", "0xff"),
            ("do", b"actor=ann", 400, "bad_request", "JSON"),
            ("do", b"{}, {}", 400, "bad_request", "more follows"),
            ("do", b"[" * 5000, 400, "bad_request", "depth"),
            ("do", {**DEED, "data": [[]] * 70000}, 413, "too_large", "JSON values"),
            ("do", {**DEED, "text": "a" * 5000}, 413, "too_large", "text_bytes"),
            ("do", {**DEED, "t": 10**12}, 422, "clock_jump", "max_jump_days"),
            ("do", {**DEED, "timeline": 3}, 409, "stale_timeline", "timeline 3"),
            ("do?world=x", DEED, 400, "bad_request", "in the body"),
            ("stop", {"actor": "ann", "t": 5}, 409, "conflict", ""),
            ("recal", {}, 404, "unknown_method", "did you mean `recall`"),
            ("%ff" + "x" * 200, {}, 404, "unknown_method", ""),
            ("recall", {"npc": "bob"}, 404, "unknown_npc", "bob"),
            ("subscribe", {}, 400, "bad_request", "/v1/batch"),
            ("batch", {}, 400, "bad_request", "not a list"),
        ]:
            with self.subTest(method=method, words=words):
                self.assert_refused(self.post(method, body), status, code, words)
        self.assert_refused(self.fetch("GET", "/v1/stats"), 405, "bad_request", "POST")
        self.assertEqual(self.headers["Allow"], "POST")
        self.assert_refused(self.fetch("GET", "/v2/stats"), 404, "not_found", "/v1/METHOD")
        self.assertEqual(self.call("status")["events"], 1)

    def test_a_batch_is_read_whole_before_any_of_it_is_applied(self):
        self.start()
        first = '[["do", {"actor": "a,]\\"", "task": "b"}]'
        for rest in "", ",", ",]", " 7]", ", 7]", ', ["do", {}, {}]]', ', ["do", {]]', "] x":
            with self.subTest(rest=rest):
                self.assert_refused(self.post("batch", first + rest), 400, "bad_request")
        self.assertEqual(self.call("worlds")["worlds"], [])
        self.assertEqual(self.post("batch", first + "]"), (200, [{"result": {"id": 1}}]))

    def test_erasures_in_a_batch_share_their_work_and_are_answered_in_order(self):
        self.start()
        self.batch(*[["entity", {"id": f"p{i}"}] for i in range(300)])
        calls = [["erase", {"id": f"p{i}"} if i % 100 != 7 else {}] for i in range(300)]
        *answers, stats = self.batch(*calls, ["stats"])
        self.assertEqual(len(answers), 300)
        refused = [i for i, answer in enumerate(answers) if "error" in answer]
        self.assertEqual(refused, [7, 107, 207])
        self.assertEqual(stats["result"]["npcs"], 3)
        self.assertLess(stats["result"]["checkpoints"], 10)

    def test_hello_and_subscribe_last_for_the_rest_of_their_batch(self):
        self.start()
        answers = self.batch(
            ["hello", {"world": "isle", "client": "mod"}],
            ["subscribe", {"npc": "bob"}],
            ["do", {**DEED, "witnesses": ["bob"], "seq": 1}],
            ["do", {"seq": 2}],
            ["unsubscribe"],
            ["do", {**DEED, "task": "sell", "witnesses": ["bob"], "seq": 3}],
            ["sync"],
        )
        self.assertEqual([lesson["npc"] for lesson in answers[2]["learned"]], ["bob"])
        self.assertEqual(answers[3]["error"]["field"], "actor")
        self.assertEqual(answers[5:], [{"result": {"id": 2}}, {"result": {"last_seq": 3}}])
        self.assertEqual(self.call("stats")["npcs"], 0)

    def test_sync_covers_earlier_requests_and_a_resend_is_applied_once(self):
        self.start()
        self.set_disk("slow", True)
        self.call("do", **DEED, client="mod", seq=1)
        body = b'{"client": "mod"}'
        waiting = self.connect(request_head("/v1/sync", len(body)) + body)
        self.assertEqual(self.call("hello", client="mod")["last_seq"], 0)
        self.set_disk("slow", False)
        self.assertEqual(read_reply(waiting), (200, {"last_seq": 1}))
        self.daemon.kill()
        self.daemon.wait()
        self.start()
        self.assertEqual(self.call("do", **DEED, client="mod", seq=1), {"duplicate": True})
        self.assertEqual(self.call("backup", name="b"), {})
        self.assertTrue((self.folder / "data/backups/b.db").exists())

    def test_parallel_senders_under_one_name_lose_nothing(self):
        self.start()

        def send(seq):
            return self.call("do", actor=f"npc{seq}", task="bake", client="pool", seq=seq)

        with ThreadPoolExecutor(8) as pool:
            answers = list(pool.map(send, [2, 1, *range(200, 2, -1)]))
            self.assertEqual(sorted(each.get("id", 0) for each in answers), list(range(1, 201)))
            self.assertEqual(list(pool.map(send, range(1, 201))), [{"duplicate": True}] * 200)
        self.assertEqual(self.call("sync", client="pool"), {"last_seq": 200})

    def test_the_documents_of_the_json_test_suite_come_back_equal(self):
        documents = sorted(outside_file("json-accept").glob("*.json"))
        self.assertEqual(len(documents), 95)
        self.start()
        refused = []
        for path in documents:
            body = b'{"actor": "%s", "task": "a", "data": %s}'
            if self.post("do", body % (path.name.encode(), path.read_bytes()))[0] != 200:
                refused.append(path.name)
                continue
            actual = self.call("recall", npc=path.name)["episodes"][0].get("data")
            # As text, so that 1 differs from 1.0 and from true.
            self.assertEqual(json.dumps(actual), json.dumps(json.loads(path.read_bytes())))
        # jansson cannot hold a key with U+0000 in it.
        self.assertEqual(refused, ["y_object_escaped_null_in_key.json"])

    def test_a_long_string_is_read_like_a_short_one(self):
        self.start()
        self.call("configure", rules={"limits": {"text_bytes": 9000, "data_bytes": 9000}})
        long = "ab+/" * 1250
        for npc, details in enumerate(
            [
                {"text": long, "data": ""},
                {"text": "", "data": {"text": long, long[:9]: [long[:9]]}},
                {"text": long + "\\", "data": long},
                {"text": long + '\\"é', "data": [long]},
            ]
        ):
            self.call("do", actor=npc, task="a", **details)
            episode = self.call("recall", npc=npc)["episodes"][0]
            self.assertEqual({name: episode.get(name, "") for name in details}, details)
        twice = '{"actor": "twice", "task": "a", "text": "' + long + '", "text": ""}'
        self.assertEqual(self.post("do", twice)[0], 200)
        self.assertEqual(self.call("recall", npc="twice")["episodes"][0].get("text", ""), "")
        for rest, words in ('" x}', "byte 5013"), ("", "byte 5010"), ('\n"}', "newline"):
            self.assert_refused(
                self.post("do", '{"text": "' + long + rest), 400, "bad_request", words
            )

    def test_what_json_cannot_hold_is_spelt_in_what_it_can(self):
        self.start()
        data = [b"text", b"\xff\x00", {7: 2**64 - 1}, float("nan"), msgpack.ExtType(5, b"a"), 0.1]
        stream = self.connect_to_socket()
        stream.sendall(msgpack.packb([0, 1, "do", [{**DEED, "data": data}]]))
        stream.recv(100)
        self.assertEqual(
            self.call("recall", npc="ann")["episodes"][0]["data"],
            [
                base64.b64encode(b"text").decode(),
                "/wA=",
                {"7": 2**64 - 1},
                None,
                {"ext": 5, "base64": "YQ=="},
                0.1,
            ],
        )


class Guards(WebTest):
    def test_another_sites_page_can_neither_write_nor_read(self):
        self.start()
        own = f"127.0.0.1:{self.port}"
        for origin in "http://evil.test", "null", "http://127.0.0.1:1", f"http://{own}.evil.test":
            self.assert_refused(self.post("do", DEED, Origin=origin), 403, "unauthorized", "Origin")
            self.assertEqual(self.fetch("OPTIONS", "/v1/do", Origin=origin)[0], 403)
            self.assertNotIn("Access-Control-Allow-Origin", self.headers)
        for host in "evil.test", "localhost.evil.test", "127.0.0.1.evil.test:80", "192.0.2.1", "":
            reply = self.post("do", DEED, Host=host, Origin=f"http://{host}")
            self.assert_refused(reply, 403, "unauthorized", "Host")
            self.assertEqual(self.fetch("GET", "/metrics", Host=host)[0], 403)
        self.assertEqual(self.call("worlds")["worlds"], [])
        for host in own, "LocalHost:8080", "[::1]:7434":
            self.assertEqual(self.post("do", DEED, Host=host, Origin=f"http://{host}")[0], 200)

    def test_each_request_needs_the_right_token(self):
        self.start(*self.token_flags(), "--log-level", "debug")
        for header in "", "Bearer", "Bearer game-s3cre", "Bearer game-s3cretx", "Basic game-s3cret":
            for method in "do", "hello", "batch":
                reply = self.post(method, DEED, Authorization=header)
                self.assert_refused(reply, 401, "unauthorized", "token")
        self.assertEqual(self.headers["WWW-Authenticate"], "Bearer")
        statuses = [self.fetch("GET", path)[0] for path in ("/healthz", "/readyz", "/metrics")]
        self.assertEqual(statuses, [200, 200, 401])

        self.token = "game-s3cret"
        self.assertEqual(self.fetch("GET", "/metrics", Host="hearsay.test")[0], 200)
        self.assert_refused(self.post("do", DEED, Origin="http://evil.test"), 403, "unauthorized")
        self.assert_refused(self.post("digest", {}), 403, "unauthorized", "admin")
        self.assertEqual(self.batch(["digest"])[0]["error"]["code"], "unauthorized")
        self.assertEqual(self.post("digest", {}, Authorization="bearer  admin-s3cret")[0], 200)
        self.assertEqual(self.call("worlds")["worlds"], [])
        self.assertNotIn("s3cre", self.log())

    def test_a_token_is_not_carried_over_to_the_connections_next_request(self):
        self.start(*self.token_flags())
        stream = self.connect(request_head("/v1/stats", 0, "Authorization: Bearer game-s3cret"))
        self.assertEqual(read_reply(stream)[0], 200)
        stream.sendall(request_head("/v1/stats", 0))
        self.assertEqual(read_reply(stream)[0], 401)
