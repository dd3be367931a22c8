"""Version 1's names, which other programs are written against. This file may only grow.

It spells them out itself, as the daemon's method table would agree with any renaming.
"""

import re

from daemon import ROOT, DaemonTest, RefusedError
from web import WebTest

DAY = 86400
NOON = DAY // 2
NOW = 28 * DAY  # by when the first week has blended
PERIOD = {"from": 0, "to": 30 * DAY}


def fields(names, **shapes):
    """The shape of a map in which each name has a value. A list is the shape of its first item."""
    return {**dict.fromkeys(names.split()), **shapes}


WHEN = fields("days_ago weekday part label")
EPISODE = fields(
    "id actor task start count importance valence objects with pinned retention via hops", when=WHEN
)
DETAILED = {**EPISODE, **fields("parent end target place why text data key commonplace")}
LINE = {**EPISODE, **fields("kind to text key place overheard_by has_vector")}
BLEND = fields("task part activation bag ago label from to")
SIGHTING = fields("subject place state t trust via")
FACET = fields(
    "subject attr value strength link pinned predecessor accurate",
    evidence=[fields("type source place t strength")],
    candidates=[fields("value strength")],
)
HOLDER = fields("npc value type source place t hops", origin=fields("npc type t"))
POLL = fields("mean total", opinions=[fields("npc of score")])
COUNTS = fields(
    "clock day npcs episodes facets sightings bytes",
    calendar=fields("day_length weekdays first_weekday parts"),
    forgetting=fields("mode threshold"),
)
TIMES = fields("count sum p50 p99 max")
STATUS = fields(
    "state version uptime_seconds events connections worlds npcs episodes facets sightings "
    "resident_minds cold_minds mind_hits mind_misses mind_fetches "
    "world_bytes world_limit_bytes resident_bytes journal_bytes journal_lag_bytes "
    "journal_lag_seconds checkpoint_age_seconds loop_stalls",
    calls=fields("do"),
    errors=fields("bad_request"),
    queries=fields("", sync=TIMES),
    loop_turns=TIMES,
    commits=TIMES,
)
DETAILS = {
    "target": "bob",
    "objects": ["knife"],
    "with": ["cat"],
    "place": "inn",
    "why": "hunger",
    "importance": 0.9,
    "valence": -0.5,
    "witnesses": ["bob"],
    "seen_as": "ann",
    "secret": False,
    "pinned": True,
    "text": "Mine!",
    "data": {"gold": 3},
}
BOSS = {"subject": "ann", "attr": "boss"}
GOSSIP = {"npc": "bob", "to": "dan", "overheard_by": ["eve"], "place": "inn", "truth": True}
ANN = {"name": "Ann", "kind": "person", "attrs": {"hair": "red"}, "salience": 2, "prestige": 1}

# In the order of a game: the method, its arguments, and the shape of its result.
WRITES = [
    ("configure", {"rules": {"beliefs": {"fallibility": 0}}}, fields("rules")),
    ("entity", {"id": "ann", **ANN, "memory": 1, "extroversion": 1, "unset": ["hat"], "t": 0}, {}),
    ("entity", {"id": "bread", "affords": ["eat"]}, {}),
    ("relate", {"npc": "ann", "other": "bob", "kind": "friend", "affinity": 1, "romance": 0}, {}),
    *(
        ("do", {"actor": "ann", "task": "sweep", "place": "inn", "t": t}, fields("id"))
        for t in range(NOON, 7 * DAY, DAY)
    ),
    ("advance", {"t": NOW, "force": False}, fields("clock")),
    ("context", {"npc": "ann", "states": {"hungry": 1}, "goals": {"eat": 1}, "t": NOW}, {}),
    ("do", {"actor": "ann", "task": ["eat", "steal"], "key": "theft", **DETAILS}, fields("id")),
    ("begin", {"actor": "ann", "task": "hide", "t": NOW, "key": "k", **DETAILS}, fields("id")),
    ("stop", {"actor": "ann", "t": NOW + 1}, {}),
    (
        "see",
        {"npc": "bob", "objects": [{"id": "bread", "state": "stale"}], "place": "inn"}
        | {"looking_for": "eat", "t": NOW + 1},
        fields("", noticed=[None], suggests=[None]),
    ),
    (
        "see",
        {"npc": "bob", "objects": ["cup"], "place": "yard", "looking_for": "bread"},
        fields("", remembered=SIGHTING),
    ),
    (
        "observe",
        {"npc": "bob", "subject": "ann", "attrs": {"boss": "cat"}, "place": "inn", "sure": True}
        | {"t": NOW + 1},
        fields("", noticed=[None]),
    ),
    (
        "implant",
        {"npc": "dan", "subject": "ann", "attrs": {"boss": "eve"}, "strength": 0.01}
        | {"pinned": False, "t": NOW + 1},
        {},
    ),
    (
        "tell",
        {**GOSSIP, **BOSS, "value": "bob", "t": NOW + 1},
        fields("", said=[fields("from to subject attr value overheard_by lie")]),
    ),
    (
        "tell",
        {**GOSSIP, "episode": "theft", "blame": "cat"},
        fields("", said=[fields("from to episode actor task key overheard_by lie")]),
    ),
    (
        "converse",
        {"npc": "bob", "other": "fay", "nearby": ["gil"], "place": "inn", "t": NOW + 1}
        | {"truth": True},
        fields("", said=[fields("from to lie")]),
    ),
    (
        "inquire",
        {"npc": "max", "other": "bob", **BOSS, "overheard_by": ["ned"], "place": "inn"}
        | {"t": NOW + 1, "truth": True},
        fields("text", said=[fields("from to subject attr value overheard_by lie")]),
    ),
    (
        "inquire",
        {"npc": "max", "other": "bob", "episode": "theft"},
        fields("text", said=[fields("from to episode actor task key overheard_by")]),
    ),
    (
        "inquire",
        {"npc": "max", "other": "bob", "question": "what did you see?"},
        fields("text thread"),
    ),
    (
        "say",
        {"npc": "oda", "to": "pim", "text": "The mill burned.", "overheard_by": ["quin"]}
        | {"t": NOW + 1, "place": "inn", "importance": 0.5, "pinned": False, "secret": False}
        | {"key": "news", "vector": [1, 0.5]},
        fields("id"),
    ),
    ("pin", {"npc": "pim", "episode": "news", "pinned": True, "t": NOW + 1}, fields("id")),
    ("forget", {"npc": "eve", "episode": "theft"}, fields("forgotten")),
    ("forget", {"npc": "eve", **BOSS}, {}),
    ("entity", {"id": "hal", "groups": ["watch"], "dead": False}, {}),
    ("entity", {"id": "ida", "groups": ["watch"]}, {}),
    (
        "do",
        {"actor": "jo", "task": "kill", "target": "kit", "fatal": True, "key": "murder"}
        | {"importance": 1, "valence": -1, "witnesses": ["hal"]},
        fields("id"),
    ),
    ("do", {"actor": "jo", "task": "pay", "amends": "murder", "key": "fine"}, fields("id")),
    (
        "announce",
        {"npc": "hal", "group": "watch", "episode": "murder", "blame": "jo", "until": NOW + DAY}
        | {"place": "gate", "t": NOW + 1},
        fields("members"),
    ),
    (
        "announce",
        {"npc": "hal", "group": "watch", "subject": "gate", "attrs": {"state": "shut"}},
        fields("members"),
    ),
    ("mingle", {"group": "watch", "place": "gate", "t": NOW + 1}, fields("members")),
    ("mingle", {"npcs": ["hal", "ida"]}, fields("members")),
    ("implant", {"npc": "jo", "subject": "axe", "attrs": {"place": "well"}, "secret": True}, {}),
    (
        "tell",
        {"npc": "jo", "to": "lee", "episode": "murder", "blame": "ida", "truth": True},
        fields("", said=[fields("lie motive")]),
    ),
    ("do", {"actor": "fox", "task": "spit", "key": "slip"}, fields("id")),
    ("forget", {"episode": "slip"}, fields("forgotten")),
    ("merge", {"id": "fox", "into": "jo", "t": NOW + 1}, {}),
    ("save", {"name": "slot"}, {}),
]
QUERIES = [
    ("hello", {"client": "run"}, fields("server version protocol last_seq timeline")),
    ("hello", {"heartbeat": False}, fields("server")),
    ("sync", {}, fields("last_seq")),
    ("status", {}, STATUS),
    ("stats", {}, {**COUNTS, **fields("names journal_bytes checkpoints storage writes")}),
    ("stats", {"npc": "ann"}, {**COUNTS, **fields("pinned")}),
    ("npcs", {"match": "n", "limit": 1}, fields("next", npcs=[fields("id name kind")])),
    ("worlds", {"match": "ill", "limit": 1}, fields("", worlds=[None])),
    ("digest", {}, fields("digest")),
    ("checkpoint", {}, {}),
    ("backup", {"name": "nightly"}, {}),
    ("saves", {"name": "slot"}, fields("", saves=[fields("name clock")])),
    ("export", {"npc": "bob"}, fields("mind")),
    ("recall", {"npc": "ann", **PERIOD, "limit": 1}, fields("next", gist=[BLEND])),
    (
        "recall",
        {"npc": "dan", "when": "today", "depth": 2, "about": "steal", "actor": "cat"}
        | {"via": "heard"},
        fields("", episodes=[{**EPISODE, **fields("source heard_at")}]),
    ),
    ("when", {"npc": "ann", "about": "steal"}, fields("", times=[DETAILED])),
    (
        "when",
        {"npc": "ann", "about": "sweep"},
        fields("", blended=[BLEND], usual=[fields("part activation")]),
    ),
    ("where", {"npc": "bob", "subject": "bread", **PERIOD}, fields("", sightings=[SIGHTING])),
    ("where", {"npc": "bob", "for": "eat", "when": "today"}, fields("", sightings=[SIGHTING])),
    ("why", {"npc": "ann", "episode": "theft"}, fields("episode", reasons=[None])),
    ("why", {"npc": "ann", "task": "steal"}, fields("", reasons=[None])),
    ("stm", {"npc": "ann"}, fields("", tasks=[EPISODE])),
    ("stm", {"npc": "bob"}, fields("memory", perception=[fields("subject")], others=[EPISODE])),
    (
        "associate",
        {"npc": "ann", "bag": "week", "ago": 4, "part": "afternoon", "task": "sweep"}
        | {"object": "knife", "limit": 5},
        fields("", nodes=[fields("kind name activation")]),
    ),
    ("concepts", {"npc": "ann"}, fields("learned", concepts=[fields("name hours contexts")])),
    ("believes", {"npc": "dan", **BOSS, "limit": 5}, fields("", facets=[fields("value")])),
    ("describe", {"id": "ann"}, fields("name kind attrs salience prestige memory extroversion")),
    (
        "describe",
        {"id": "ann"},
        fields("id affords states goals", relations=[fields("other kind affinity romance")]),
    ),
    (
        "who",
        {"npc": "bob", "attrs": {"boss": "cat"}},
        fields("", matches=[fields("subject score")]),
    ),
    (
        "opinion",
        {"npc": "bob", "of": "ann"},
        fields("score residue total", reasons=[fields("episode weight")]),
    ),
    ("opinion", {"npc": "hal", "of": "nobody", "limit": 1}, fields("score trust total")),
    ("opinions", {"of": "jo", "limit": 1}, {**POLL, **fields("next")}),
    ("opinions", {"of": "jo", "group": "watch"}, POLL),
    ("opinions", {"of": "jo", "npcs": ["hal"]}, POLL),
    ("opinions", {"npc": "hal"}, POLL),
    (
        "rumours",
        {"group": "watch", "about": "jo", "limit": 1},
        fields("", rumours=[fields("episode actor task target key holders recent")]),
    ),
    (
        "rumours",
        {"about": "gate"},
        fields("", rumours=[fields("subject attr value holders recent")]),
    ),
    (
        "rumours",
        {"match": "murder", "kind": "deed"},
        fields("", rumours=[fields("episode blamers knower")]),
    ),
    ("groups", {"limit": 1}, fields("", groups=[fields("name members notices")])),
    ("notices", {"group": "watch", "words": True}, fields("notices")),
    ("opinions", {"of": "jo", "regard": True}, POLL),
    ("npcs", {"group": "watch", "dead": False, "people_first": True}, fields("npcs")),
    ("trace", {"episode": "murder", "past": True}, fields("", holders=[fields("from")])),
    (
        "recall",
        {"npc": "ida", "episode": "murder", "words": True},
        fields("", episodes=[fields("words")]),
    ),
    ("knows", {"npc": "ida", "other": "hal", "episode": "murder"}, fields("knows why")),
    ("knows", {"npc": "bob", "other": "ann", **BOSS}, fields("knows why")),
    ("describe", {"id": "hal"}, fields("dead", groups=[None])),
    (
        "recall",
        {"npc": "jo", "target": "kit", "latest_first": True},
        fields("", episodes=[fields("fatal")]),
    ),
    ("recall", {"npc": "jo", "key": "fine"}, fields("", episodes=[fields("amends")])),
    ("recall", {"npc": "bob", "place": "inn"}, fields("", episodes=[EPISODE])),
    ("believes", {"npc": "jo", "subject": "axe"}, fields("", facets=[fields("secret")])),
    ("trace", {"episode": "theft"}, fields("", holders=[fields("npc value type t hops origin")])),
    ("trace", {**BOSS, "value": "bob"}, fields("total", holders=[HOLDER])),
    (
        "story",
        {"npc": "ann", **PERIOD, "sentences": 2, "about": "steal", "person": "third"}
        | {"listener": "ann"},
        fields("text", sentences=[fields("text", episodes=[None])]),
    ),
    ("story", {"npc": "ann", "when": "today"}, fields("text")),
    ("brief", {"npc": "bob", "about": "ann", "max_bytes": 500}, fields("text omitted")),
    ("brief", {"npc": "bob", "listener": "ann", "max_bytes": 500}, fields("text omitted")),
    (
        "brief",
        {"npc": "pim", "query": "mill", "vector": [1, 0], "recent": 1, "max_bytes": 500},
        fields("text omitted", episodes=[None]),
    ),
    (
        "search",
        {"npc": "pim", "query": "mill", "vector": [1, 0], "listener": "oda", "limit": 1, **PERIOD},
        fields("", hits=[fields("score", episode=LINE)]),
    ),
    ("search", {"npc": "pim", "when": "today"}, fields("", hits=[fields("episode score")])),
    ("ask", {"question": "what did you do?", "npc": "ann"}, fields("text method args result")),
    (
        "ask",
        {"question": "any news?", "npc": "ann", "listener": "bob", "thread": ""},
        fields("text thread result"),
    ),
]
ENDINGS = [
    ("retire", {"npc": "bob"}, {}),
    ("erase", {"id": "cat"}, {}),
    ("load", {"name": "slot"}, fields("timeline clock")),
    ("unsave", {"name": "slot"}, {}),
    ("drop", {}, fields("timeline")),
]


class Contract:
    """Its subclasses say how a call travels."""

    seq = timeline = 0

    def assert_shape(self, value, shape, path):
        self.assertIsNotNone(value, path)
        if isinstance(shape, list):
            self.assertTrue(isinstance(value, list) and value, f"{path} is {value}")
            self.assert_shape(value[0], shape[0], f"{path}[0]")
        elif shape is not None:
            self.assertIsInstance(value, dict, path)
            for name, inner in shape.items():
                self.assert_shape(value.get(name), inner, f"{path}.{name}")

    def ask(self, method, **args):
        return self.call(method, world="village", **args)

    def write(self, method, args, shape):
        """Sends it twice, as after a lost answer."""
        self.seq += 1
        args = {**args, "client": "run", "seq": self.seq}
        result = self.ask(method, **args, timeline=self.timeline)
        self.assert_shape(result, shape, method)
        self.timeline = result.get("timeline", self.timeline)
        self.assertEqual(self.ask(method, **args, timeline=self.timeline), {"duplicate": True})

    def play(self):
        for write in WRITES:
            self.write(*write)

    def test_each_method_takes_its_arguments_and_gives_its_fields(self):
        self.play()
        digest = self.ask("digest")
        for method, args, shape in QUERIES:
            for truth in False, True:
                with self.subTest(method, **args, truth=truth):
                    self.assert_shape(self.ask(method, **args, truth=truth), shape, method)
        facets = self.ask("believes", npc="dan", **BOSS, truth=True)["facets"]
        self.assert_shape(facets, [{**FACET, "evidence": [None]}], "facets")
        self.assert_shape(facets[0]["evidence"][-1:], FACET["evidence"], "evidence")
        self.assertEqual(self.ask("digest"), digest)
        self.assertTrue((self.folder / "data" / "backups" / "nightly.db").exists())

        mind = self.ask("export", npc="bob")["mind"]
        arrival = {"npc": "bob", "mind": mind, "replace": True}
        self.write("import", arrival, fields("episodes facets"))
        for ending in ENDINGS:
            self.write(*ending)
        self.assertEqual((self.timeline, self.ask("sync", client="run")["last_seq"]), (2, self.seq))
        self.assertEqual(self.ask("worlds")["worlds"], [])

    def test_each_listing_goes_on_from_its_next(self):
        self.play()
        self.call("advance", world="hamlet", t=1)
        self.ask("implant", npc="dan", subject="bob", attrs={"hair": "grey"})
        for method, args, items in (
            ("npcs", {}, "npcs"),
            ("npcs", {"people_first": True}, "npcs"),
            ("worlds", {}, "worlds"),
            ("recall", {"npc": "ann"}, "episodes"),
            ("believes", {"npc": "dan"}, "facets"),
            ("opinions", {"of": "jo"}, "opinions"),
        ):
            whole = self.ask(method, **args)
            first = self.ask(method, **args, limit=1)
            rest = self.ask(method, **args, after=first["next"])
            self.assertEqual((first[items] + rest[items], rest.get("next")), (whole[items], None))

    def test_each_refusal_has_its_code_and_changes_nothing(self):
        self.play()
        self.ask("entity", id="ann2", name="Twin")
        self.ask("entity", id="ann3", name="Twin")
        digest = self.ask("digest")
        deed = {"actor": "zed", "task": "run"}
        for code, method, args in (
            ("bad_request", "do", {**deed, "plaec": "inn"}),
            ("unknown_method", "od", deed),
            ("unknown_npc", "recall", {"npc": "zed"}),
            ("not_found", "tell", {"npc": "ann", "to": "zed", "subject": "bob", "attr": "age"}),
            ("ambiguous", "ask", {"question": "what did Twin do?"}),
            ("conflict", "import", {"npc": "ann", **self.ask("export", npc="ann")}),
            ("too_large", "do", {**deed, "text": "x" * 4097}),
            ("clock_jump", "do", {**deed, "end": NOW + 31 * DAY}),
            ("stale_timeline", "do", {**deed, "timeline": 7}),
        ):
            self.assertEqual(self.refusal(method, {**args, "world": "village"})["code"], code)
        self.assertEqual(self.ask("digest"), digest)


class OverTheSocket(Contract, DaemonTest):
    def refusal(self, method, args):
        with self.assertRaises(RefusedError) as caught:
            self.call(method, **args)
        return caught.exception.args[0]

    def test_no_method_is_missing_here(self):
        manual = (ROOT / "docs" / "protocol.md").read_text()
        listed = {method for method, _, _ in WRITES + QUERIES + ENDINGS}
        self.assertEqual(
            set(re.findall(r"^### `(\w+)`", manual, re.MULTILINE)) - listed,
            {"import", "subscribe", "unsubscribe"},  # which have steps of their own
        )

    def test_a_subscriber_learns_of_deeds_and_beliefs(self):
        self.ask("subscribe", npc="bob", subject="ann")
        self.play()
        self.ask("unsubscribe", npc="bob", subject="ann")
        self.ask("do", actor="ann", task="wave", witnesses="bob")
        self.assert_shape(self.notifications, [fields("npc t", episode=EPISODE)], "learned")
        self.assert_shape(self.notifications[-1], fields("npc t subject attr value"), "learned")


class OverHttp(Contract, WebTest):
    def setUp(self):
        super().setUp()
        self.start()

    def refusal(self, method, args):
        status, reply = self.post(method, args)
        self.assertEqual(status // 100, 4)
        return reply["error"]
