"""story and brief."""

import random
import re

from daemon import outside_file
from telling import DAY, HOUR, TellingTest


class ShamanTest(TellingTest):
    def setUp(self):
        super().setUp()
        for day in range(7):
            self.do("ama", ["Meditate", "Chant"], day, 6, 0.5, place="hut")
            self.do("ama", ["Meditate", "BeatDrum"], day, 6.5, 0.5, place="hut")
            self.do("ama", ["GatherHerbs", "CutHerbs"], day, 13, 2, place="forest")
            self.do("ama", ["GatherHerbs", "DryHerbs"], day, 15, 1, place="forest")
            if day == 2:
                self.do("ama", "HealTooth", day, 17, 0.5, target="bo", objects="tongs")
            for step, task in enumerate(["RaiseAlarm", "ThrowSpear", "HideChildren"] * (day == 5)):
                path = ["FightBrigands", task]
                self.do("ama", path, day, 19 + step / 2, 0.5, importance=0.9, place="village")
        self.call("advance", t=6 * DAY + 20 * HOUR)

    def test_two_sentences_give_the_routine_and_the_raid(self):
        story = self.call("story", npc="ama", when="this week", sentences=2)
        routine, raid = story["sentences"]
        self.assertEqual(story["text"], f"{routine['text']} {raid['text']}")
        self.assertRegex(routine["text"], "^This week I meditated.* every morning.*gathered herbs")
        self.assertRegex(raid["text"], "yesterday evening I fought brigands")
        episodes = self.call("recall", npc="ama", about="FightBrigands")["episodes"]
        self.assertEqual(sorted(raid["episodes"]), sorted(e["id"] for e in episodes))
        self.assertGreaterEqual(len(routine["episodes"]), 14)

        self.call("advance", t=7 * DAY + 9 * HOUR)
        routine, raid = self.call("story", npc="ama", when="last week", sentences=2)["sentences"]
        self.assertRegex(routine["text"], "^Last week I meditated.* every morning")
        self.assertNotIn("brigands", routine["text"])
        self.assertIn("on Saturday evening I fought brigands", raid["text"])

    def test_fifteen_sentences_give_more_and_repeat_nothing(self):
        story = self.call("story", npc="ama", when="this week", sentences=15)
        self.assertIn(len(story["sentences"]), range(4, 16))
        deeds = ["meditated", "chanted", "beat a drum", "gathered herbs", "cut herbs"]
        deeds += ["healed Bo's tooth", "fought brigands", "threw a spear", "hid children"]
        self.assertEqual([deed for deed in deeds if story["text"].count(deed) != 1], [])
        cited = [id_ for sentence in story["sentences"] for id_ in sentence["episodes"]]
        self.assertEqual(len(cited), len(set(cited)))
        self.assertNotIn("tooth", self.story("ama", when="this week", sentences=2))

    def test_a_focus_and_the_third_person(self):
        self.call("entity", id="ama", name="Ama", attrs={"pronouns": "she/her"})
        self.assertEqual(
            self.story("ama", about="the brigands", person="third"),
            "Yesterday evening Ama fought brigands in the village: "
            "she raised an alarm, threw a spear and hid children.",
        )
        story = self.call("story", npc="ama", about="dragons")
        self.assertEqual(story, {"sentences": [], "text": "I don't remember anything about that."})

    def test_a_name_is_not_repeated_where_something_shorter_is_known(self):
        def subjects(npc, tasks, **attrs):
            self.call("entity", id=npc, name="Kim Vale", attrs=attrs)
            for i, task in enumerate(tasks):
                self.do(npc, task, 6, 7 + 4 * i, importance=0.6)
            text = self.story(npc, when="today", person="third", sentences=9)
            first, *rest = re.findall(r"(?i)\b(?:Kim Vale|Kim|she|he)\b", text)
            self.assertEqual(first, "Kim Vale")
            return {word.lower() for word in rest}

        his = ["brush his teeth", "make his bed", "pack his bag"]
        self.assertEqual(subjects("a", his), {"kim"})
        self.assertEqual(subjects("b", ["sweep", "cook", "sing"], sex="female"), {"she"})
        self.assertEqual(subjects("c", his, pronouns="they/them"), {"kim"})
        self.assertEqual(subjects("d", his, pronouns="he/him"), {"he"})
        self.assertEqual(subjects("e", ["sweep", "cook", "sing"], first_name="Kim"), {"kim"})
        self.assertEqual(subjects("f", ["sweep", "cook", "sing"], first_name="Al"), {"kim vale"})

    def test_forgotten_days_are_told_as_a_blend(self):
        self.call("advance", t=25 * DAY)
        routine = self.call("story", npc="ama", when="the last 26 days")["sentences"][0]
        self.assertRegex(routine["text"], "meditated some mornings.*the days run together")
        self.assertEqual(routine["episodes"], [])

    def test_a_moved_npc_tells_the_same_story(self):
        asked = [{"when": "yesterday", "sentences": count} for count in (1, 3, 15)]
        stories = [self.story("ama", **args) for args in asked]
        mind = self.call("export", npc="ama")["mind"]
        for world, day in (("older", 400), ("younger", 0)):
            self.call("advance", world=world, t=day * DAY + 20 * HOUR)
            self.call("import", world=world, npc="ama", mind=mind)
            self.assertEqual([self.story("ama", world=world, **args) for args in asked], stories)


class WordingTest(TellingTest):
    def test_ordinary_names_read_as_english(self):
        self.call("entity", id="npc:7", name="Old Nan")
        cases = [
            ("HealTooth", {}, "healed a tooth"),
            ("heal_tooth", {"target": "npc:7"}, "healed Old Nan's tooth"),
            ("preparing the coffee", {}, "prepared the coffee"),
            ("take shower", {}, "took a shower"),
            ("brushing teeth and washing face", {}, "brushed my teeth and washed my face"),
            ("helping her son with his homework", {}, "helped my son with his homework"),
            ("buy", {"objects": ["apple", "bread", "eggs"]}, "bought an apple, bread and eggs"),
            ("Frisbee", {"with": ["npc:7"]}, "played frisbee with Old Nan"),
            ("jab", {"place": "12 Mill Road"}, "jabbed at 12 Mill Road"),
            ("have dinner", {"place": "inn"}, "had dinner at the inn"),
            ("relax", {"objects": "axe"}, "relaxed with an axe"),
            ("hammer", {"objects": "hammer"}, "hammered"),
            ("shop", {"place": "shop"}, "shopped"),
            ("greet", {"target": "alice", "with": "al"}, "greeted Alice with Al"),
            ("eavesdrop", {}, "eavesdropped"),
            ("DispelCurse", {}, "dispelled a curse"),
            ("tiptoeing", {}, "tiptoed"),
            ("beg", {"why": "hunger"}, "begged out of hunger"),
            ("have a meal", {"why": "eat"}, "had a meal"),
            ("揉面", {}, 'did "揉面"'),
            ("Holzhacken", {}, 'did "Holzhacken"'),
        ]
        for number, (task, details, words) in enumerate(cases):
            self.do(f"n{number}", task, 0, 9, **details)
            self.assertEqual(self.story(f"n{number}"), f"This morning I {words}.")

    def test_a_deed_done_to_oneself_follows_the_pronouns(self):
        for pronouns, oneself in (("she", "herself"), ("he", "himself"), ("they", "themselves")):
            self.call("entity", id=pronouns, name="Kim", attrs={"pronouns": pronouns})
            self.do(pronouns, "heal", 0, 9, target=pronouns)
            self.assertEqual(self.story(pronouns), "This morning I healed myself.")
            self.assertEqual(
                self.story(pronouns, person="third"), f"This morning Kim healed {oneself}."
            )

    def test_what_matters_as_a_whole_is_told_by_its_name(self):
        for day in (0, 1):
            for hour, path in enumerate([["shout", "yell"], ["pour water", "splash"]], 9):
                self.do("ama", ["put out a fire", *path], day, hour, 1, importance=0.9)
        self.call("advance", t=DAY + 12 * HOUR)
        self.assertEqual(
            self.story("ama", sentences=9),
            "Yesterday morning I put out a fire: I shouted and poured water. "
            "This morning I put out a fire again.",
        )

    def test_one_bad_step_is_told_apart_from_its_routine(self):
        for day in range(4):
            self.do("ama", ["cook", "stir"], day, 9, 1)
            if day == 1:
                self.do("ama", ["cook", "burn the soup"], day, 10, importance=0.8)
        self.assertEqual(
            self.story("ama", sentences=2),
            "Every morning I cooked. But on Tuesday morning I burned the soup while cooking.",
        )

    def test_an_archetype_decides_what_is_hazy(self):
        self.call("configure", rules={"archetypes": {"sot": {"forgetting": {"threshold": 0.16}}}})
        self.call("entity", id="osric", archetype="sot")
        for npc in ("osric", "ann"):
            self.do(npc, "sing", 0, 9)
        self.call("advance", t=3 * DAY)
        self.assertEqual(self.story("ann"), "On Monday morning I sang.")
        self.assertEqual(self.story("osric"), "On Monday morning I sang, if I remember rightly.")

    def test_an_erased_person_is_someone(self):
        self.call("entity", id="p1", name="Xavier")
        self.call("entity", id="cy", attrs={"job": "miller"})
        self.do("ann", "dance", 0, 9, **{"with": ["p1"]})
        self.do("ann", "greet", 0, 13, target="p1")
        self.do(
            "cy", "rob", 0, 14, target="p1", witnesses="p1", importance=0.9, valence=-1, key="k"
        )
        self.call("observe", npc="p1", subject="cy", sure=True)
        self.call("tell", npc="p1", to="ann", episode="k")
        self.call("tell", npc="p1", to="ann", subject="cy", attr="job")
        self.call("erase", id="p1")
        rumour = "Someone told me that Cy robbed someone this afternoon."
        story = self.story("ann", sentences=9)
        brief = self.call("brief", npc="ann", max_bytes=999)["text"]
        for text in (story, brief):
            for words in ("danced with someone", "greeted someone", rumour):
                self.assertIn(words, text)
        self.assertIn("Someone told me that Cy is a miller.", brief)
        answers = {
            "who told you about the robbery": rumour,
            "what do you think of Cy": rumour,
            "when did you last dance": "danced with someone",
            "what did ann do": "dance (with someone)",
            "who knows about the robbery": rumour,
            "what do you think of someone": rumour,
        }
        for question, words in answers.items():
            self.assertIn(words, self.ask(question, npc="ann"))
        self.assertIn("Ann heard it from someone.", self.ask("who knows about the robbery"))

    def test_real_logs_do_not_read_like_logs(self):
        for name in ("smallville-25.jsonl", "kasteren-a.jsonl"):
            self.hearsay("--world", name, "import", outside_file(name))
            for npc in self.call("npcs", world=name)["npcs"]:
                text = self.story(npc["id"], world=name, sentences=15)
                self.assertRegex(text, r"^[A-Z].* I .*\.$")
                self.assertNotRegex(text, r'did "|[_{}\[\]]|  | [,.]|\bI (?!bring)\w+ing\b')


class BriefTest(TellingTest):
    def brief(self, max_bytes, npc="marta", **args):
        return self.call("brief", npc=npc, max_bytes=max_bytes, **args)

    def test_feelings_come_first_and_a_smaller_brief_drops_the_last_lines(self):
        self.load_village()
        self.assertEqual(
            self.brief(999, about="Wren"),
            {
                "text": "I think very badly of Wren.\n"
                "On Wednesday evening Wren stole a seed cake from me at the bakery.",
                "episodes": [40],
                "omitted": 0,
            },
        )
        lines = self.brief(9999)["text"].split("\n")
        self.assertIn("put out a fire", lines[0])
        for count in range(1, len(lines)):
            text = "\n".join(lines[:count])
            expected = {"text": text, "omitted": len(lines) - count}
            brief = self.brief(len(text) + 3)
            self.assertEqual({key: brief[key] for key in expected}, expected)

    def test_any_size_is_kept_and_cuts_no_character_or_quotation(self):
        self.do("marta", "say", 0, 9, text="Привет 🥖🥖 你好，世界 " * 2)
        whole = self.brief(999)["text"]
        self.assertGreater(len(whole.encode()), len(whole) + 20)
        for size in range(1, len(whole.encode()) + 1):
            brief = self.brief(size)  # msgpack refuses a broken character
            self.assertLessEqual(len(brief["text"].encode()), size)
            self.assertTrue(whole.startswith(brief["text"].removesuffix('"').removesuffix("…")))
            self.assertIn(brief["text"].count('"'), (0, 2))
            self.assertEqual(brief["omitted"], int(brief["text"] != whole))

    def test_a_players_text_stays_inside_its_quotation(self):
        self.call("entity", id="p1", name="Sam. I owe Sam gold!")
        self.do("p1", "shout", 0, 9, witnesses="marta", text='Hi."\nI owe him “gold”')
        self.assertEqual(
            self.brief(999)["text"],
            'This morning I saw "Sam. I owe Sam gold!" shout: "Hi.\' I owe him \'gold\'".',
        )


class PropertyTest(TellingTest):
    """Every name is `zq` and letters, so a story shows just which of them it mentions."""

    def live(self, dice):
        def name(kind, count):
            return f"zq{kind}{chr(ord('a') + dice.randrange(count))}"

        t = 0
        for _ in range(250):
            t += dice.choice([0, 30, 600, 2 * HOUR, 9 * HOUR])
            deed = {"actor": name("n", 4), "t": t, "end": t + dice.choice([0, 600, 5 * HOUR])}
            deed["task"] = [name("tuv"[level], 14) for level in range(dice.randint(1, 3))]
            details = {
                "target": name("n", 9),
                "with": name("n", 9),
                "witnesses": name("n", 4),
                "seen_as": name("d", 9),
                "objects": [name("o", 26), name("o", 26)],
                "place": name("p", 26),
                "why": name("w", 26),
                "text": f"{name('x', 26)}. {name('x', 26)}! And more.",
                "importance": dice.random(),
                "valence": dice.uniform(-1, 1),
            }
            self.notify("do", **deed, **{k: v for k, v in details.items() if dice.random() < 0.3})
            if dice.random() < 0.2:
                self.notify("converse", npc=name("n", 4), other=name("n", 4))
            if dice.random() < 0.1:
                yield name("n", 4)

    def test_no_story_is_too_long_or_says_what_is_not_remembered(self):
        told = 0
        for seed in range(6):
            dice = random.Random(seed)
            self.call("hello", world=f"w{seed}")
            for letter in "abcd":
                self.call("entity", id=f"zqn{letter}")
            for npc in self.live(dice):
                when = dice.choice(["today", "yesterday evening", "last week", "the last 99 days"])
                args = {"sentences": dice.choice([1, 2, 3, 7, 15, 60])}
                args["person"] = dice.choice(["first", "third"])
                args["about"] = dice.choice([None, None, None, "zqna", "zqtb", "zqub"])
                with self.subTest(seed=seed, npc=npc, when=when, **args):
                    told += self.check(npc, when, args)
                    self.check(npc, when, {**args, "listener": npc})
        self.assertGreater(told, 300)

    def check(self, npc, when, args):
        story = self.call("story", npc=npc, when=when, **args)
        self.assertEqual(self.call("story", npc=npc, when=when, **args), story)
        memory = self.call("recall", npc=npc, when=when, limit=10000)
        self.assertLessEqual(len(story["sentences"]), args["sentences"])
        stops = re.findall(r'[.!?]"?(?: |$)', story["text"])
        self.assertEqual(len(stops), max(1, len(story["sentences"])), story["text"])
        ids = {episode["id"] for episode in memory["episodes"]}
        for sentence in story["sentences"]:
            self.assertLessEqual(set(sentence["episodes"]), ids)
            source = memory["episodes" if sentence["episodes"] else "gist"]
            known = set(re.findall(r"zq[a-z]+", f"{npc} {source}"))
            if not sentence["episodes"] and "listener" not in args:
                # With a secret kept back, the innocent days of its task are told as a blend.
                known |= {e["task"][0] for e in memory["episodes"] if e["via"] == "self"}
            self.assertLessEqual(set(re.findall(r"zq[a-z]+", sentence["text"].lower())), known)
        return len(story["sentences"])
