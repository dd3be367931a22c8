"""What every client library promises. A subclass gives `open_client`, whose object has:

send(method, args)      None, or the code of its failure
request(method, args)   its number
poll()                  notices, as {kind, request, value, code, message, seq}
join_timeline(), queued(), sync()
"""

import re
import time

from harness import ROOT, eventually

PEOPLE = ["ann", "bo", "cy"]
TASKS = ["bake", "fish", "haggle", "nap", "sweep"]


def deed(number):
    """Changes the digest if it is doubled or lost."""
    actor, witness = PEOPLE[number % 3], PEOPLE[(number + 1) % 3]
    return {"actor": actor, "task": TASKS[number % 5], "t": 10 * number, "witnesses": [witness]}


def methods_of_the_daemon(kind):
    table = "".join(path.read_text() for path in (ROOT / "proto" / "methods").glob("*.def"))
    return set(re.findall(rf"METHOD\((\w+),[^\"]*METHOD_{kind}", table))


class Guarantees:
    def open(self, address=None, timeout=60, queue_bytes=16 << 20, token=None):
        self.client = self.open_client(address or self.daemon.unix, timeout, queue_bytes, token)
        self.notices = []

    def start(self, *flags, **options):
        self.daemon.start(*flags)
        self.open(**options)
        self.expect(kind="ready")

    def tick(self):
        self.notices += self.client.poll()

    def expect(self, **fields):
        """Ticks until a notice has these fields, and takes that one out."""

        def find():
            self.tick()
            return next((each for each in self.notices if fields.items() <= each.items()), None)

        notice = eventually(find, lambda: f"no {fields} came, only {self.notices[:9]}")
        self.notices.remove(notice)
        return notice

    def kinds(self):
        return [notice["kind"] for notice in self.notices]

    def request(self, method, **args):
        return self.expect(request=self.client.request(method, args))

    def send_deeds(self, start, stop):
        for number in range(start, stop):
            self.assertIsNone(self.client.send("do", deed(number)))
        self.tick()

    def assert_holds_deeds(self, numbers):
        digest = self.request("digest")["value"]["digest"]
        self.assertEqual(digest, self.daemon.digest("calm", [("do", deed(n)) for n in numbers]))

    def test_kills_in_mid_stream_leave_the_digest_of_an_undisturbed_run(self):
        self.daemon.start()
        self.daemon.kill()
        self.open(self.daemon.tcp.replace("127.0.0.1", "localhost"))
        for sent in range(0, 1200, 300):
            self.send_deeds(sent, sent + 100)
            self.expect(kind="interrupted", code="connection")
            self.daemon.start()
            self.expect(kind="ready")
            self.send_deeds(sent + 100, sent + 250)
            # Some rounds die with writes that are on disk, and that the client has yet to hear of.
            time.sleep(0.06 if sent % 600 else 0)
            self.send_deeds(sent + 250, sent + 300)
            self.daemon.kill()
        self.daemon.start()
        self.assert_holds_deeds(range(1200))
        self.client.sync()
        self.assertEqual(self.client.queued(), 0)
        self.assertNotIn("refused", self.kinds())

    def test_a_sync_vouches_only_for_what_was_sent_before_it(self):
        self.start()
        time.sleep(0.11)  # so that a sync is due
        self.daemon.freeze(True)
        self.send_deeds(0, 10)
        self.daemon.freeze(False)
        time.sleep(0.06)
        self.daemon.freeze(True)
        self.send_deeds(10, 20)
        self.daemon.restart()
        self.assert_holds_deeds(range(20))

    def test_a_frozen_daemon_fills_the_queue_and_never_holds_up_a_tick(self):
        """A call that waited for the stopped daemon would never return."""
        self.start(queue_bytes=1 << 20)
        self.daemon.freeze(True)
        sent = 0
        while not (failure := self.client.send("entity", {"id": sent, "name": "x" * 1000})):
            sent += 1
            self.assertLess(sent, 1100)
        self.tick()
        self.assertEqual((failure, self.client.queued()), ("overflow", sent))
        self.assertGreater(sent, 700)
        self.daemon.freeze(False)
        self.client.sync()
        self.assertEqual(len(self.request("npcs", limit=2000)["value"]["npcs"]), sent)

    def test_silence_ends_in_a_new_connection(self):
        self.start(timeout=0.2)
        self.daemon.freeze(True)
        self.send_deeds(0, 50)
        self.assertIn("in time", self.expect(kind="interrupted")["message"])
        self.daemon.freeze(False)
        self.assert_holds_deeds(range(50))

    def test_a_call_that_is_slow_is_not_taken_for_silence(self):
        self.save_after_deeds(10, timeout=2)
        with self.daemon.being_read():
            erasure = self.client.request("erase", {"id": "leaver"})
            loading = self.client.request("load", {"name": "dawn"})
            for _ in range(60):
                self.tick()
                time.sleep(0.05)
            self.assertEqual(self.notices, [])
        self.assertNotIn("duplicate", self.expect(request=loading)["value"])
        self.assertNotIn("duplicate", self.expect(request=erasure)["value"])

    def test_a_full_disk_delays_writes_and_loses_none(self):
        self.start()
        self.daemon.set_disk("full", True)
        self.send_deeds(0, 50)
        self.expect(kind="interrupted", code="storage_failed")
        for number in range(50, 100):
            self.send_deeds(number, number + 1)
            time.sleep(0.002)
        self.daemon.set_disk("full", False)
        self.assert_holds_deeds(range(100))
        self.assertNotIn("refused", self.kinds())

    def test_an_erasure_that_cannot_reach_the_files_holds_up_no_later_write(self):
        self.start()
        self.request("entity", id="leaver")
        (self.daemon.folder / "twin").hardlink_to(self.daemon.folder / "data" / "hearsay.db")
        erasure = self.client.request("erase", {"id": "leaver"})
        self.send_deeds(0, 20)
        self.expect(kind="refused", request=erasure, code="storage_failed")
        self.send_deeds(20, 40)
        self.assertEqual(self.request("stats")["value"]["episodes"], 2 * 40)  # and a witness
        self.assertNotIn("interrupted", self.kinds())

    def test_overloaded_writes_go_in_once_there_is_room(self):
        self.daemon.start("--max-worlds=1")
        self.daemon.call("sync", [("advance", {"t": 1})], world="crowd")
        self.open()
        self.send_deeds(0, 100)
        self.expect(kind="interrupted", code="overloaded")
        self.daemon.restart()
        self.assert_holds_deeds(range(100))
        self.assertNotIn("refused", self.kinds())

    def hold_deeds(self, code, fill, **options):
        """Ten are on disk, and the next ten are turned away."""
        self.start(**options)
        self.send_deeds(0, 10)
        self.request("save", name="dawn")
        self.request("checkpoint")
        self.client.sync()
        fill()
        self.send_deeds(10, 20)
        return self.expect(kind="interrupted", code=code)["message"]

    def test_queries_overtake_held_writes_even_from_a_full_queue(self):
        self.hold_deeds("overloaded", self.daemon.fill_memory, queue_bytes=8000)
        sent = 20
        while not self.client.send("do", deed(sent)):
            sent += 1
        self.assertEqual(self.request("stats")["value"]["clock"], 90)
        self.assertEqual(self.request("recall", npc="zed")["code"], "unknown_npc")
        self.assertEqual(self.client.queued(), sent - 10)
        self.daemon.restart()
        self.client.sync()
        self.assert_holds_deeds(range(sent))

    def test_queries_overtake_while_answered_writes_wait_for_a_failing_disk(self):
        self.hold_deeds("storage_failed", lambda: self.daemon.set_disk("full", True))
        self.send_deeds(20, 30)
        unsaved = self.client.request("unsave", {"name": "dawn"})
        self.assertEqual(self.request("stats")["value"]["clock"], 190)
        self.daemon.set_disk("full", False)
        self.expect(request=unsaved, kind="answered")
        self.assert_holds_deeds(range(30))

    def test_what_frees_memory_overtakes_once_but_never_passes_a_save(self):
        self.assertIn("--max-memory", self.hold_deeds("overloaded", self.daemon.fill_memory))
        self.assertEqual(self.request("advance", t=95)["value"], {"clock": 95})
        self.assertEqual(self.request("retire", npc="ann")["value"], {})
        eventually(lambda: self.tick() or self.client.queued() == 10)
        self.client.send("save", {"name": "dusk"})
        self.client.send("retire", {"npc": "bo"})
        self.client.send("unsave", {"name": "dusk"})
        self.request("unsave", name="dawn")
        self.assertTrue(self.request("recall", npc="bo")["value"]["episodes"])
        self.daemon.restart()
        self.client.sync()
        calm = [("do", deed(number)) for number in range(20)]
        calm[10:10] = [("advance", {"t": 95}), ("retire", {"npc": "ann"})]
        calm.append(("retire", {"npc": "bo"}))
        self.assertEqual(self.daemon.digest(), self.daemon.digest("calm", calm))
        self.assertEqual(self.request("saves")["value"]["saves"], [])
        self.assertFalse({"stale", "refused", "lost"}.intersection(self.kinds()))

    def test_a_question_that_cannot_be_read_comes_back_with_a_line_to_say(self):
        self.start()
        refusal = self.request("inquire", npc="ann", other="bo", question="blue the of")
        self.assertEqual(refusal["code"], "bad_request")
        self.assertRegex(refusal["text"], r"^[A-Z].*[.?]$")
        self.assertIsNone(self.request("inquire", npc="ann", other="bo")["text"])

    def test_writes_to_many_minds_wait_their_turn(self):
        self.hold_deeds("overloaded", self.daemon.fill_memory)
        notice = {"npc": "ann", "group": "watch", "subject": "bo", "attrs": {"hat": "red"}}
        writes = [
            ("announce", {**notice, "until": 999}),
            ("mingle", {"npcs": ["ann", "bo"]}),
            ("inquire", {"npc": "ann", "other": "bo", "subject": "bo", "attr": "hat"}),
            ("merge", {"id": "bo", "into": "ann"}),
        ]
        requests = [self.client.request(*write) for write in writes]
        self.assertEqual(self.request("opinions", of="bo", npcs=["ann"])["value"]["total"], 1)
        self.assertFalse({"answered", "refused"}.intersection(self.kinds()))
        self.daemon.restart()
        for request in requests:
            self.expect(request=request, kind="answered")
        calm = [("do", deed(number)) for number in range(20)]
        self.assertEqual(self.daemon.digest(), self.daemon.digest("calm", calm + writes))

    def test_a_write_that_overtook_is_sent_again_if_a_kill_undoes_it(self):
        self.hold_deeds("overloaded", self.daemon.fill_memory)
        self.daemon.call("sync")
        self.daemon.set_disk("full", True)  # a slow one would keep what it had not yet synced
        self.request("unsave", name="dawn")
        self.daemon.kill()
        self.daemon.set_disk("full", False)
        self.daemon.start()
        self.assertEqual(len(self.daemon.call("saves")["saves"]), 1)
        self.client.sync()
        self.assertEqual(self.daemon.call("saves")["saves"], [])

    def test_on_a_full_disk_a_drop_makes_room_and_the_rest_keeps_its_order(self):
        self.assertIn("disk is full", self.hold_deeds("storage_failed", self.daemon.fill_disk))
        self.client.send("advance", {"t": 5000})
        self.assertEqual(self.request("stats")["value"]["clock"], 90)
        self.assertEqual(self.request("drop", world="old")["value"], {"timeline": 1})
        self.client.sync()
        calm = [*(("do", deed(number)) for number in range(20)), ("advance", {"t": 5000})]
        self.assertEqual(self.daemon.digest(), self.daemon.digest("calm", calm))
        self.assertFalse({"stale", "refused", "lost"}.intersection(self.kinds()))

    def test_its_own_drop_takes_the_writes_that_it_overtook_with_it(self):
        self.hold_deeds("overloaded", self.daemon.fill_memory)
        moot = self.client.request("do", deed(20))
        self.assertEqual(self.request("drop", world="default")["value"], {"timeline": 1})
        self.expect(request=moot, code="stale_timeline")
        self.send_deeds(0, 5)
        self.daemon.restart()
        self.assert_it_followed(5)

    def test_its_own_drop_that_overtook_is_followed_though_the_answer_was_lost(self):
        self.hold_deeds("overloaded", self.daemon.fill_memory, timeout=0.2)
        for _ in range(3):  # so that the next try is far enough off
            refusals = self.daemon.call("status")["errors"]
            eventually(
                lambda old=refusals: self.tick() or self.daemon.call("status")["errors"] != old
            )
        self.request("stats")
        self.daemon.freeze(True)
        self.notices.clear()
        asked = self.client.request("drop", {"world": "default"})
        self.expect(kind="interrupted", code="connection")
        self.daemon.freeze(False)
        self.expect(request=asked, kind="answered")
        self.send_deeds(0, 5)
        self.daemon.restart()
        self.assert_it_followed(5)

    def test_each_answer_and_refusal_comes_once_though_its_write_is_resent(self):
        self.start()
        self.daemon.set_disk("slow", True)
        self.send_deeds(0, 1)
        self.client.send("do", {"actor": "ann"})
        self.assertEqual(self.request("do", actor="ann", task="sing")["value"], {"id": 2})
        self.assertEqual(self.request("recall", npc="zed")["code"], "unknown_npc")
        self.expect(kind="refused", code="bad_request", seq=2)
        self.daemon.kill()
        self.daemon.set_disk("slow", False)
        self.daemon.start()
        self.expect(kind="ready")
        episodes = self.request("recall", npc="ann")["value"]["episodes"]
        self.assertEqual([each["task"] for each in episodes], [["bake"], ["sing"]])
        self.assertEqual(self.kinds(), ["interrupted"])

    def test_a_streamed_query_is_carried_out_and_takes_no_number(self):
        self.start()
        self.send_deeds(0, 1)
        self.assertIsNone(self.client.send("checkpoint", {}))
        self.client.sync()
        self.tick()
        self.assertEqual(self.notices, [])
        self.client.send("recall", {"npc": "zed", "world": "default"})
        self.expect(kind="refused", code="unknown_npc")
        self.client.send("do", {"actor": "ann"})
        self.expect(kind="refused", code="bad_request", seq=2)

    def test_a_streamed_method_that_it_does_not_know_is_numbered_as_a_write(self):
        self.start()
        self.client.send("dream", {})
        self.expect(kind="refused", code="unknown_method", seq=1)

    def test_subscriptions_outlast_a_restart_unless_they_were_ended(self):
        self.start()
        self.client.send("subscribe", {"npc": "bo"})
        self.request("subscribe", npc=7)
        self.request("unsubscribe", npc="7")
        self.request("subscribe", world="isle", npc="bo")
        self.request("unsubscribe", world="isle")
        self.daemon.restart()
        self.expect(kind="ready")
        self.daemon.call("do", world="isle", actor="ann", task="row", witnesses=["bo"])
        self.daemon.call("do", actor="ann", task="rob", witnesses=["7", "bo"])
        self.request("stats")
        lessons = [each["value"] for each in self.notices if each["kind"] == "learned"]
        self.assertEqual([(each["world"], each["npc"]) for each in lessons], [("default", "bo")])

    def test_a_subscription_is_renewed_however_its_id_was_encoded(self):
        self.start()
        self.request("subscribe", npc=b"bo")
        self.request("subscribe", npc=7.0)
        self.daemon.restart()
        self.expect(kind="ready")
        self.daemon.call("do", actor="ann", task="rob", witnesses=["7", "bo"])
        self.request("stats")
        learners = [each["value"]["npc"] for each in self.notices if each["kind"] == "learned"]
        self.assertEqual(sorted(learners), ["7", "bo"])

    def test_a_message_over_the_limit_is_refused_and_the_rest_go_on(self):
        self.start("--max-message=2K")
        self.send_deeds(0, 20)
        self.client.send("do", {"text": "x" * 3000})
        self.send_deeds(20, 40)
        self.assert_holds_deeds(range(40))
        self.expect(kind="refused", code="too_large", seq=21)
        self.assertNotIn("refused", self.kinds())

    def test_a_wrong_token_is_named_and_the_right_one_taken(self):
        self.daemon.token = "sesame-sesame-sesame"
        self.daemon.start()
        self.open(token="barley")
        self.expect(kind="interrupted", code="unauthorized")
        self.open(token=self.daemon.token)
        self.expect(kind="ready")

    def test_a_skip_of_centuries_can_be_forced(self):
        self.start()
        self.send_deeds(0, 1)
        self.assertEqual(self.request("advance", t=10**10)["code"], "clock_jump")
        self.assertEqual(self.request("advance", t=10**10, force=True)["value"], {"clock": 10**10})

    def test_a_line_is_found_by_its_words_and_by_its_vector(self):
        self.start()
        for text, vector in ("Ingrid sailed north.", [0.5, -0.25]), ("Two loaves.", [-1, 0.125]):
            self.client.send("say", {"npc": "wren", "to": "marta", "text": text, "vector": vector})
        hits = self.request("search", npc="marta", query="sailing")["value"]["hits"]
        self.assertEqual(hits[0]["episode"]["text"], "Ingrid sailed north.")
        asked = {"npc": "marta", "listener": "wren", "vector": [0.9, -0.4], "recent": 1}
        brief = self.request("brief", max_bytes=500, **asked)["value"]
        self.assertEqual(brief["episodes"], [1, 2])

    def test_data_comes_back_as_it_was_given(self):
        self.start()
        numbers = [
            sign * 2**bits + off for bits in range(63) for sign in (1, -1) for off in (-1, 0)
        ]
        data = [
            numbers,
            0.1,
            None,
            True,
            False,
            "é" * 200,
            b"\xff",
            {str(n): [] for n in range(20)},
        ]
        self.client.send("do", {"actor": "ann", "task": "count", "data": data})
        self.assertEqual(self.request("recall", npc="ann")["value"]["episodes"][0]["data"], data)

    def save_after_deeds(self, count, **options):
        self.start(**options)
        self.send_deeds(0, count)
        self.request("save", name="dawn")
        self.send_deeds(count, count + 20)
        eventually(lambda: self.tick() or self.client.queued() == 0)
        self.notices.clear()

    def assert_stale_until_it_joins(self, count):
        """The world must be back at `count` deeds."""
        asked = self.client.request("stats", {})
        self.expect(kind="stale", code="stale_timeline")
        self.expect(request=asked, code="stale_timeline")
        self.daemon.restart()
        for _ in range(20):
            self.assertEqual(self.client.send("do", deed(999)), "stale_timeline")
            self.tick()
            time.sleep(0.002)
        self.client.join_timeline()
        self.send_deeds(count, count + 5)
        self.assert_holds_deeds(range(count + 5))

    def test_streaming_an_abandoned_timeline_is_stale(self):
        self.save_after_deeds(10)
        self.daemon.call("sync", [("load", {"name": "dawn"})])
        self.daemon.freeze(True)
        self.send_deeds(500, 520)
        self.daemon.freeze(False)
        self.assert_stale_until_it_joins(10)

    def test_an_abandoned_future_is_not_resent_after_a_reconnection(self):
        self.save_after_deeds(10)
        self.daemon.kill()
        self.send_deeds(500, 520)
        self.expect(kind="interrupted")
        self.daemon.start()
        self.daemon.call("sync", [("load", {"name": "dawn"})])
        self.assert_stale_until_it_joins(10)

    def test_its_own_load_is_followed_whether_or_not_a_kill_undoes_it(self):
        self.save_after_deeds(10)
        for reaches_the_disk in (False, True):
            self.daemon.freeze(True)
            self.client.send("load", {"name": "dawn"})
            self.send_deeds(10, 15)
            if reaches_the_disk:
                self.daemon.freeze(False)
                eventually(lambda: self.daemon.call("stats")["clock"] == 90)
                self.daemon.call("sync")
            self.daemon.restart()
            self.client.sync()
        self.daemon.restart()
        self.assert_holds_deeds(range(15))
        self.assertEqual(self.daemon.call("hello")["timeline"], 2)
        self.assertFalse({"stale", "refused"}.intersection(self.kinds()))

    def test_its_own_load_is_recognised_on_a_new_connection_while_the_disk_is_slow(self):
        self.save_after_deeds(10, timeout=0.2)
        self.daemon.set_disk("slow", True)
        self.client.send("load", {"name": "dawn"})
        self.send_deeds(10, 15)

        def step_the_disk():
            """Just enough for the save to be read, so that the load is answered but not safe."""
            self.daemon.set_disk("once", True)
            time.sleep(0.1)
            return self.daemon.call("hello")["timeline"] == 1

        eventually(step_the_disk)
        self.expect(kind="interrupted")
        for _ in range(50):
            self.tick()
            time.sleep(0.002)
        self.daemon.set_disk("slow", False)
        self.assert_holds_deeds(range(15))
        self.assertEqual(self.daemon.call("hello")["timeline"], 1)

    def lose_the_answer(self, method, **args):
        """The daemon takes it only once the client has hung up, and is done before that is back."""
        self.save_after_deeds(10, timeout=0.2)
        self.daemon.freeze(True)
        asked = self.client.request(method, args)
        self.expect(kind="interrupted")
        self.daemon.freeze(False)
        eventually(lambda: self.daemon.call("hello")["timeline"] == 1)
        self.daemon.call("sync")
        return asked

    def assert_it_followed(self, count):
        self.assert_holds_deeds(range(count))
        self.assertEqual(self.daemon.call("hello")["timeline"], 1)
        self.assertFalse({"stale", "refused", "lost"}.intersection(self.kinds()))

    def test_its_own_load_is_answered_though_the_first_answer_was_lost_with_the_daemon(self):
        asked = self.lose_the_answer("load", name="dawn")
        self.daemon.call("checkpoint")
        self.daemon.restart()
        self.send_deeds(10, 15)
        answer = self.expect(request=asked)["value"]
        self.assertEqual((answer["timeline"], answer["clock"]), (1, 90))
        self.assert_it_followed(15)

    def test_its_own_load_may_outlast_several_timeouts(self):
        self.save_after_deeds(10, timeout=0.2)
        self.daemon.set_disk("slow", True)
        self.client.send("load", {"name": "dawn"})
        self.send_deeds(10, 15)
        self.expect(kind="interrupted")
        for _ in range(50):
            self.tick()
            time.sleep(0.01)
        self.daemon.set_disk("slow", False)
        self.assert_it_followed(15)

    def test_its_own_drop_is_followed_though_the_answer_was_lost(self):
        self.lose_the_answer("drop", world="default")
        self.send_deeds(0, 5)
        self.assert_it_followed(5)

    def test_dropping_another_world_leaves_its_own_timeline_alone(self):
        self.start()
        self.daemon.call("advance", world="isle", t=1)
        self.assertEqual(self.request("drop", world="isle")["value"], {"timeline": 1})
        self.daemon.call("drop", [("advance", {"t": 1})], world="isle")
        self.assertEqual(self.request("drop", world="isle")["code"], "stale_timeline")
        self.client.sync()
        self.daemon.restart()
        self.send_deeds(0, 5)
        self.assert_holds_deeds(range(5))
        self.assertFalse({"stale", "lost"}.intersection(self.kinds()))

    def test_anothers_load_after_its_own_is_stale(self):
        self.lose_the_answer("load", name="dawn")
        self.daemon.call("sync", [("load", {"name": "dawn"})])
        self.assert_stale_until_it_joins(10)

    def test_anothers_load_in_place_of_its_own_is_stale(self):
        self.save_after_deeds(10)
        self.daemon.freeze(True)
        self.client.send("load", {"name": "dawn"})
        self.send_deeds(500, 505)
        self.daemon.restart()
        self.daemon.call("sync", [("load", {"name": "dawn"})])
        self.assert_stale_until_it_joins(10)

    def test_a_load_whose_refusal_was_lost_is_not_taken_for_done(self):
        self.save_after_deeds(10, timeout=0.2)
        errors = self.daemon.call("status")["errors"]
        self.daemon.freeze(True)
        asked = self.client.request("load", {"name": "dusk"})
        self.expect(kind="interrupted")
        self.daemon.freeze(False)
        eventually(lambda: self.daemon.call("status")["errors"] != errors)
        self.assertIn("refused", self.expect(request=asked, kind="refused")["message"])
        self.assert_holds_deeds(range(30))

    def test_a_restore_is_reported_once_and_the_queue_goes_on(self):
        """The last deeds are over 100 days after the backup's clock."""
        self.start()
        self.send_deeds(0, 10)
        self.request("backup", name="b")
        self.client.send("advance", {"t": 9000000})
        self.send_deeds(900000, 900005)
        self.client.sync()
        self.daemon.restore("b")
        self.send_deeds(900005, 900010)
        self.expect(kind="lost", code="lost", seq=10)
        self.client.sync()
        self.daemon.restart()
        digest = self.request("digest")["value"]["digest"]
        kept = [("do", deed(number)) for number in (*range(10), *range(900005, 900010))]
        kept.insert(10, ("advance", {"t": 9000050}))
        self.assertEqual(digest, self.daemon.digest("calm", kept))
        self.assertFalse({"stale", "refused", "lost"}.intersection(self.kinds()))

    def test_a_backup_is_a_loss_only_if_it_lacks_a_synced_write(self):
        self.start()
        self.request("backup", name="empty")
        self.send_deeds(0, 10)
        self.request("backup", name="whole")
        self.client.sync()
        self.daemon.restore("whole")
        self.assert_holds_deeds(range(10))
        self.assertNotIn("lost", self.kinds())
        self.daemon.restore("empty")
        self.expect(kind="lost", seq=0)

    def test_a_backup_from_before_its_load_is_a_loss_and_another_timeline(self):
        self.save_after_deeds(10)
        self.request("backup", name="b")
        self.client.send("load", {"name": "dawn"})
        self.client.sync()
        self.daemon.restore("b")
        self.assert_stale_until_it_joins(30)
        self.expect(kind="lost", seq=31)
        self.assertNotIn("lost", self.kinds())
