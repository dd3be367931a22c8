"""Rewording and translating through the rule `phrases`."""

import json
import re

from daemon import ROOT, RefusedError
from telling import DAY, VILLAGE, TellingTest
from test_ask import KINDS

CYRILLIC = str.maketrans("abcdefghijklmnopqrstuvwxyz", "абцдефгхийклмнопщрстувшжыз")


def foreign(english):
    """Stands for a translation: any Latin letter in an answer has then escaped the phrases."""
    parts = re.split(r"(\{\w+\})", english)
    return "".join(part if part[:1] == "{" else part.lower().translate(CYRILLIC) for part in parts)


class PhrasesTest(TellingTest):
    def translate_village(self):
        self.load_village()
        self.gossip_about_the_pedlar()
        tasks, things = set(), {"red", "friend"}
        for row in map(json.loads, VILLAGE.read_text().splitlines()):
            tasks.update(row.get("task", []))
            things.update(row.get("objects", []), filter(None, [row.get("id"), row.get("why")]))
        rules = self.call("configure")["rules"]
        phrases = {
            "words": {key: foreign(text) for key, text in rules["phrases"]["words"].items()},
            "tasks": {task: {"did": foreign(task)} for task in tasks},
            "objects": {thing: foreign(thing) for thing in things},
            "parts": {part: foreign(part) for part in rules["calendar"]["parts"]},
            "weekdays": {day: foreign(day) for day in rules["calendar"]["weekdays"]},
            "months": {name: foreign(name) for name in rules["calendar"]["months"]},
            "seasons": {name: foreign(name) for name in rules["calendar"]["seasons"]},
            "attributes": {"hair": foreign("has {value} hair")},
        }
        self.call("configure", rules={"phrases": phrases})

    def test_a_full_translation_leaves_no_english(self):
        self.translate_village()
        # The first is a timeline, which shows the game's own names.
        texts = [self.ask(question) for question, _, _ in KINDS[1:]]
        self.call("erase", id="guard:west")
        for days in (0, 6, 20, 90):
            self.call("advance", t=(4 + days) * DAY)
            for npc in ("marta", "wren", "nan", "guard:east"):
                for person in ("first", "third"):
                    texts += [self.story(npc, person=person, sentences=n) for n in (1, 3, 30)]
                    texts.append(self.call("brief", npc=npc, person=person, max_bytes=9999)["text"])
        self.assertGreater(len(set(texts)), 80)
        self.assertEqual([text for text in texts if re.search("[A-Za-z]", text)], [])

    def test_the_manuals_examples_give_what_it_shows(self):
        manual = (ROOT / "docs" / "words.md").read_text()
        examples = re.findall(r"```json\n(.*?)```.*?^> (.*?)$", manual, re.DOTALL | re.MULTILINE)
        self.assertEqual(len(examples), 2)
        for number, (rules, story) in enumerate(examples):
            self.hearsay("--world", f"w{number}", "import", VILLAGE)
            self.call("configure", world=f"w{number}", rules=json.loads(rules))
            self.assertEqual(self.story("marta", world=f"w{number}", sentences=2), story)

    def test_a_phrase_is_said_whole_whatever_stands_in_it(self):
        self.call("entity", id="bob", name="Bob [")
        cases = [
            ("climb Mt. Doom", "climbed Mt. Doom"),
            ("shout [Help! Me|Help! Her]", "shouted Help! Me"),
            ("greet {target} for bob", 'greeted someone for "Bob ["'),
        ]
        for number, (phrase, words) in enumerate(cases):
            with self.subTest(phrase):
                self.call("configure", rules={"phrases": {"tasks": {"x": phrase}}})
                self.call("relate", npc=f"n{number}", other="bob", kind="friend")
                self.do(f"n{number}", "x", 0, 9)
                self.assertEqual(self.story(f"n{number}"), f"This morning I {words}.")

    def test_a_bad_phrase_is_refused_by_its_name(self):
        cases = [
            ({"tasks": {"bake": "bake {cake}"}}, "phrases.tasks.bake.*target objects with place"),
            ({"tasks": {"bake": {"doing": "baking"}}}, "phrases.tasks.bake` needs `did`"),
            ({"words": {"twice": "[zwei"}}, "phrases.words.twice.*stray"),
            ({"words": {"thrice": "x"}}, "no rule `phrases.words.thrice`"),
        ]
        for phrases, message in cases:
            with self.assertRaisesRegex(RefusedError, message):
                self.call("configure", rules={"phrases": phrases})
