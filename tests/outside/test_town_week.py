"""A week of Talk of the Town's own output, replayed."""

import gzip
import json
import random
import statistics

from daemon import DaemonTest, outside_file


class TownWeek(DaemonTest):
    def setUp(self):
        with gzip.open(outside_file("town-week.jsonl.gz"), "rt") as lines:
            self.rows = [(row.pop("method"), row) for row in map(json.loads, lines)]
        self.residents = sorted({row["npc"] for method, row in self.rows if method == "converse"})
        super().setUp()

    def facets_of(self, npc):
        return self.call("believes", npc=npc, truth=True, limit=10000)["facets"]

    def test_gossip_is_about_others_and_a_theft_goes_round(self):
        dice = random.Random(1)
        thefts = [f"theft-{n}" for n in range(5)]
        for key in thefts:
            seen = {"witnesses": dice.sample(self.residents, 3), "importance": 0.8, "valence": -1}
            self.notify("do", actor="player", task="steal", t=0, key=key, **seen)
        conversations = about_others = 0
        for method, row in self.rows:
            if method != "converse":
                self.notify(method, **row)
                continue
            subjects = {each.get("subject") for each in self.call(method, **row)["said"]}
            conversations += 1
            about_others += any(
                subject.startswith("person:")
                for subject in subjects - {row["npc"], row["other"], None}
            )
        self.assertEqual(self.notifications, [])
        self.assertGreater(about_others, conversations / 2)
        reach = [self.call("trace", episode=key)["total"] - 1 for key in thefts]
        self.assertGreater(statistics.median(reach), 253 / 3)

        digest = self.call("digest")
        self.call("sync")
        self.crash()
        self.assertEqual(self.call("digest"), digest)
        facets = [facet for npc in self.residents[::10] for facet in self.facets_of(npc)]
        self.assertTrue(any(facet.get("accurate") is False for facet in facets))

    def test_without_errors_or_lies_no_belief_is_false(self):
        self.call("configure", rules={"beliefs": {"fallibility": 0, "lying": 0}})
        for method, row in self.rows:
            self.notify(method, **row)
        facets = [facet for npc in self.residents[::4] for facet in self.facets_of(npc)]
        self.assertGreater(len(facets), 10000)
        self.assertEqual([facet for facet in facets if not facet["accurate"]], [])
