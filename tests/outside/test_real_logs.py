"""Imports other people's logs, and compares recall with a plain reading of the model."""

import json
import math
from collections import defaultdict

from daemon import DaemonTest, outside_file

DAY = 86400
MINUTE = 60
IMPORTANCE = 0.3
THRESHOLD = 0.08


def latest(episodes, **wanted):
    fitting = (e for e in reversed(episodes) if all(e[k] == v for k, v in wanted.items()))
    return next(fitting, None)


def add_row(episodes, row):
    """The files are in order of time, so no row is late."""
    start, end, path = row["t"], row["end"], row["task"]
    objects = list(dict.fromkeys(row.get("objects", [])))
    details = (row.get("place"), objects)
    parent = None
    for level in range(1, len(path) + 1):
        is_last = level == len(path)
        if is_last:
            found = latest(episodes, parent=parent)
            fits = found and found["task"] == path and found["details"] == details
        else:
            found = latest(episodes, task=path[:level])
            fits = found and found["parent"] == parent
        if fits and start - found["end"] <= MINUTE:
            found["count"] += is_last
        else:
            found = {"number": len(episodes), "parent": parent, "task": path[:level]}
            found |= {"start": start, "end": end, "count": 1, "objects": []}
            found["place"] = row.get("place") if is_last else None
            episodes.append(found)
        found["details"] = details if is_last else None
        found["end"] = max(found["end"], end)
        found["objects"] += [name for name in objects if name not in found["objects"]]
        parent = found["number"]


def read_minds(path):
    rows = [json.loads(line) for line in path.read_text().splitlines()]
    minds = defaultdict(list)
    for row in rows:
        add_row(minds[row["actor"]], row)
    return minds, max(row["t"] for row in rows)


def is_remembered(episode, clock):
    age = clock // DAY - episode["end"] // DAY
    return age <= 0 or IMPORTANCE / (len(episode["task"]) * math.sqrt(age)) >= THRESHOLD


def overlaps(episode, start, end):
    return episode["start"] < end and (episode["end"] > start or episode["start"] >= start)


def outline(episodes):
    fields = ("task", "start", "end", "count", "objects", "place")
    return [[episode.get(field) for field in fields] for episode in episodes]


class RealLogs(DaemonTest):
    def compare(self, minds, clock):
        yesterday = (clock // DAY - 1) * DAY
        periods = [
            ({}, 0, math.inf),
            ({"when": "today"}, yesterday + DAY, yesterday + 2 * DAY),
            ({"when": "yesterday morning"}, yesterday + 5 * 3600, yesterday + 12 * 3600),
        ]
        for npc, episodes in minds.items():
            for period, start, end in periods:
                kept = [e for e in episodes if is_remembered(e, clock) and overlaps(e, start, end)]
                answer = self.call("recall", npc=npc, limit=10000, **period)
                self.assertEqual(outline(answer["episodes"]), outline(kept), (npc, period, clock))

    def check_file(self, name, rows, npcs):
        path = outside_file(name)
        self.assertEqual(self.hearsay("import", path), f"Imported {rows} rows.\n")
        self.crash()
        minds, clock = read_minds(path)
        self.assertEqual((len(minds), self.call("stats")["npcs"]), (npcs, npcs))
        for days in (0, 1, 2, 4, 14):
            self.call("advance", t=clock + days * DAY)
            self.compare(minds, clock + days * DAY)

    def test_smallville_3(self):
        self.check_file("smallville-3.jsonl", 255, 3)

    def test_smallville_25(self):
        self.check_file("smallville-25.jsonl", 814, 25)

    def test_kasteren_a(self):
        self.check_file("kasteren-a.jsonl", 245, 1)

    def test_isabellas_morning_after_a_kill(self):
        path = outside_file("smallville-3.jsonl")
        self.hearsay("import", path)
        self.crash()
        lines = self.hearsay("ask", "what did Isabella Rodriguez do yesterday morning").splitlines()
        episodes = read_minds(path)[0]["Isabella Rodriguez"]
        morning = [e for e in episodes if overlaps(e, 5 * 3600, 12 * 3600)]
        self.assertEqual(lines[:3], ["Isabella Rodriguez, yesterday morning:", "", "Monday, day 0"])
        self.assertEqual(len(lines[3:]), len(morning))
        self.assertGreater(len(morning), 20)
        for line, episode in zip(lines[3:], morning, strict=True):
            hour, minute = divmod(episode["start"] // MINUTE, 60)
            self.assertTrue(line.startswith(f"  {hour:02}:{minute:02}"), line)
            self.assertIn(episode["task"][-1], line)
