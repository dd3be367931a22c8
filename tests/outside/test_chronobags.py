"""The daemon against a plain, slow reading of the chronobag equations."""

import json
import math
import random
from collections import defaultdict
from itertools import combinations

from daemon import DaemonTest, outside_file

HOUR, DAY = 3600, 86400
PARTS = {"morning": 5, "afternoon": 12, "evening": 18, "night": 22}
BAGS = {"day": (1, 14), "pair": (2, 14), "week": (7, 8)}  # days in one, and how many are kept


def part_at(t):
    return next((part for part in reversed(PARTS) if PARTS[part] * HOUR <= t % DAY), "night")


def sigmoid(x):
    return 1 / (1 + math.exp(-0.75 * x))


class PlainMind:
    """Keeps every link, and lives through every hour and every night."""

    def __init__(self):
        self.bags = defaultdict(dict)
        self.usual = {}
        self.hour = 0
        self.lasting = []  # of [nodes, importance, end]

    @property
    def today(self):
        return self.hour // 24

    def store(self, nodes, importance, t):
        concept = ("part", part_at(t))
        gain = 0.5 + 3 * max(0, importance - 0.3)
        for kind, (length, _) in BAGS.items():
            bag = self.bags[kind, t // DAY // length]
            for link in map(frozenset, combinations([*nodes, concept], 2)):
                before = math.log(bag[link] / (1 - bag[link])) / 0.75 if link in bag else -0.5
                bag[link] = min(sigmoid(before + gain), 0.999)
        for node in nodes:
            link = frozenset([node, concept])
            self.usual[link] = self.usual.get(link, 0) + 1

    def night(self):
        for (kind, number), bag in self.bags.items():
            factor = 0.99 if kind == "week" and self.today // 7 > number else 0.95
            weights = {link: weight * factor for link, weight in bag.items()}
            kept = {link: weight for link, weight in weights.items() if weight >= 0.32}
            growth = sum(weights.values()) / sum(kept.values()) if kept else 0
            bag.clear()
            bag.update({link: min(weight * growth, 0.999) for link, weight in kept.items()})
        self.usual = {link: n * 0.95 for link, n in self.usual.items() if n * 0.95 >= 0.32}

    def store_if_changed(self, nodes, importance, t):
        if t % DAY == 0 or part_at(t) != part_at(t - 1):
            self.store(nodes, importance, t)

    def advance(self, t):
        while (self.hour + 1) * HOUR <= t:
            if self.hour % 24 == 23:
                self.night()
            self.hour += 1
            self.lasting = [each for each in self.lasting if each[2] > self.hour * HOUR]
            for nodes, importance, _ in self.lasting:
                self.store_if_changed(nodes, importance, self.hour * HOUR)

    def start(self, nodes, importance, t, end):
        self.store(nodes, importance, t)
        for hour in range(t // HOUR + 1, self.hour + 1):  # it came late
            if hour * HOUR < end:
                self.store_if_changed(nodes, importance, hour * HOUR)
        self.lasting.append([nodes, importance, end])
        return self.lasting[-1]

    def spread(self, kind, ago, cues):
        links = self.usual
        if kind != "usual":
            length, kept = BAGS[kind]
            links = self.bags.get((kind, self.today // length - ago), {}) if ago < kept else {}
        activation = defaultdict(float)
        for link, weight in links.items():
            if len(link & cues) == 1:
                activation[next(iter(link - cues))] += weight
        return activation


def random_deed(dice):
    goal = dice.choice("ABCDE")
    deed = {"task": [goal, *(f"{goal}{n}{dice.randrange(2)}" for n in range(dice.randrange(3)))]}
    deed["objects"] = [f"o{n}" for n in dice.sample(range(20), dice.choice([0, 0, 1, 2, 15]))]
    deed["with"] = dice.sample(["bo", "cy"], dice.choice([0, 0, 1]))
    deed["place"] = dice.choice(["inn", "mill", None])
    deed["importance"] = dice.choice([0.1, 0.3, 0.3, 0.3, 0.45, 1])
    kinds = {"task": "task", "objects": "object", "with": "person"}
    nodes = [(kind, name) for field, kind in kinds.items() for name in deed[field]]
    return deed, (nodes + [("place", deed["place"])] * bool(deed["place"]))[:16]


class Chronobags(DaemonTest):
    def live(self, dice, mind, days):
        """Yields at moments when nothing that was sent lies ahead of the clock."""
        t = latest_end = 0
        stack = None
        while t < days * DAY:
            t += dice.randrange(61, dice.choice([HOUR, 5 * HOUR, 5 * HOUR, 2 * DAY])) | 1
            mind.advance(t)
            self.notify("advance", t=t)
            deed, nodes = random_deed(dice)
            action = dice.random()
            if action < 0.3 and not (stack and stack[0] == nodes):
                if stack:
                    stack[2] = t
                deed["text"] = str(t)  # or a bare repeat of the stack's path would change nothing
                self.notify("begin", actor="ann", t=t, **deed)
                stack = mind.start(nodes, deed["importance"], t, math.inf)
            elif action < 0.5 and stack:
                self.notify("stop", actor="ann", t=t)
                stack[2], stack = t, None
            else:
                start = max(t - dice.randrange(20 * DAY), 0) if action > 0.9 else t
                end = start + dice.choice([0, 600, 4 * HOUR, 30 * HOUR])
                self.notify("do", actor="ann", t=start, end=end, text=str(t), **deed)
                mind.start(nodes, deed["importance"], start, end)
                latest_end = max(latest_end, end)
            if t >= latest_end and dice.random() < 0.15:
                yield

    def compare(self, dice, mind):
        compared = 0
        for kind in [*BAGS, *BAGS, "usual"]:
            ago = 0 if kind == "usual" else dice.randrange(BAGS[kind][1] + 1)
            cues = {"part": dice.choice(list(PARTS)), "task": dice.choice("ABCDE"), "object": "o1"}
            cues = dict(dice.sample(sorted(cues.items()), dice.randint(1, 3)))
            answer = self.call("associate", npc="ann", bag=kind, ago=ago, limit=999, **cues)
            actual = {(node["kind"], node["name"]): node["activation"] for node in answer["nodes"]}
            expected = mind.spread(kind, ago, set(cues.items()))
            self.assertEqual(actual.keys(), expected.keys(), (kind, ago, cues, mind.today))
            for node, activation in expected.items():
                self.assertAlmostEqual(actual[node], activation, delta=0.002)
            compared += len(expected)
        for episode in self.call("recall", npc="ann", limit=3)["episodes"]:
            count = sum(mind.spread("usual", 0, {("task", episode["task"][0])}).values())
            self.assertAlmostEqual(episode["commonplace"], 1 - math.exp(-count / 5), delta=0.002)
        return compared

    def test_random_lives_agree_with_the_equations(self):
        for seed in range(4):
            self.call("hello", world=f"life-{seed}")
            dice, mind = random.Random(seed), PlainMind()
            compared = sum(self.compare(dice, mind) for _ in self.live(dice, mind, 85))
            self.assertGreater(compared, 300)
            self.assertEqual(self.notifications, [])

    def test_a_real_persons_meals_have_their_usual_times(self):
        rows = [
            json.loads(row) for row in outside_file("kasteren-a.jsonl").read_text().splitlines()
        ]
        for learn in (False, True):
            self.call("hello", world=f"learn-{learn}")
            self.call("configure", rules={"timing.learn": learn})
            for row in rows:
                self.notify("do", **row)
            for meal, part in [("prepare Breakfast", "morning"), ("prepare Dinner", "evening")]:
                usual = self.call("when", npc="KasterenA", about=meal)["usual"]
                self.assertEqual(usual[0]["part"], part)
            self.assertEqual(self.call("concepts", npc="KasterenA")["learned"], learn)
