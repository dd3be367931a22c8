"""How deeds, names and attributes are worded."""

import re

from daemon import outside_file
from telling import TellingTest


class DeedTest(TellingTest):
    def check(self, cases):
        for number, (task, details, words) in enumerate(cases):
            with self.subTest(task=task, **details):
                self.do(f"n{number}", task, 0, 9, **details)
                self.assertEqual(self.story(f"n{number}"), f"This morning I {words}.")

    def test_items_as_games_name_them(self):
        items = {
            "dirt": "dirt",
            "default:dirt": "dirt",
            "default:dirt_with_grass": "dirt with grass",
            "default:sword_steel": "a steel sword",
            "pick wood": "a wooden pick",
            "default:grass_1": "grass",
            "default:junglewood": "junglewood",
            "default:water_source": "water",
            "default:torch_wall": "a wall torch",
            "bucket:bucket_empty": "an empty bucket",
            "flowers:mushroom_red": "a red mushroom",
            "vessels:drinking_glass": "a drinking glass",
            "tnt:gunpowder": "gunpowder",
            "wool:red": "red wool",
            "dye:dark_green": "dark green dye",
            "potion:healing": "a healing potion",
            "minecraft:diamond_sword": "a diamond sword",
            "brandy": "brandy",
            "moon dust": "moon dust",
            "bottle of brandy": "a bottle of brandy",
            "pocket watch": "a pocket watch",
            "lens": "a lens",
        }
        self.check([("place", {"objects": id_}, f"placed {name}") for id_, name in items.items()])

    def test_a_target_gets_the_preposition_of_the_whole_label(self):
        deeds = {
            "got into a brawl": "got into a brawl with",
            "pick a fight": "picked a fight with",
            "take revenge": "took revenge on",
            "get married": "got married to",
            "run away": "ran away from",
            "go fishing": "went fishing with",
            "get water": "got water from",
        }
        self.check([(task, {"target": "npc:bo"}, f"{did} Bo") for task, did in deeds.items()])

    def test_a_noun_that_starts_like_a_verb_is_quoted_with_all_its_details(self):
        details = {"objects": ["bowl", "table"], "target": "bo", "place": "barn"}
        self.check(
            [
                ("Pet care", {}, 'did "Pet care"'),
                ("Pet care", details, 'did "Pet care" to Bo with a bowl and a table in the barn'),
                ("Fish cleaning", {}, 'did "Fish cleaning"'),
                ("water_break", {}, 'did "water_break"'),
                ("Dance practice", {}, "went to dance practice"),
                ("start work", {}, "started work"),
                ("pet dog", {}, "petted a dog"),
            ]
        )

    def test_no_object_target_or_place_is_lost(self):
        def to_bo(*objects):
            return {"target": "bo", "objects": list(objects)}

        self.check(
            [
                ("chop", {"objects": ["axe", "tree"]}, "chopped a tree with an axe"),
                ("cut", {"objects": ["knife", "rope"]}, "cut a rope with a knife"),
                ("dig", {"objects": ["shovel", "default:stone"]}, "dug stone with a shovel"),
                ("fish", {"objects": ["rod", "eels"]}, "fished for eels with a rod"),
                ("sing", {"objects": "lute"}, "sang with a lute"),
                ("make potion", {"objects": "herbs"}, "made a potion with herbs"),
                ("nick", to_bo("purse"), "nicked a purse from Bo"),
                ("poison", to_bo("wine"), "poisoned Bo with wine"),
                ("burn", to_bo("torch"), "burned Bo with a torch"),
                ("rob", to_bo("knife", "purse"), "robbed Bo of a purse with a knife"),
                ("talk", to_bo("taxes"), "talked to Bo about taxes"),
                ("buy food", to_bo("apples"), "bought food (apples) from Bo"),
                ("steal cake", to_bo("seed cake"), "stole a seed cake from Bo"),
                ("guard", {"target": "guard"}, "guarded the guard"),
                ("guard the gate", {"place": "gate:east"}, "guarded the east gate"),
                ("pray", {"place": "Temple of Ra"}, "prayed at the Temple of Ra"),
                ("got into a brawl", {"place": "inn"}, "got into a brawl at the inn"),
                ("look at the stars", {"place": "hill"}, "looked at the stars on the hill"),
            ]
        )

    def test_lying_down_is_not_telling_lies(self):
        self.check(
            [
                ("lie", {"place": "bed"}, "lay in the bed"),
                ("lie", {"objects": "bed"}, "lay in bed"),
                ("lie", {"objects": "sofa"}, "lay on the sofa"),
                ("lie", {"target": "bo", "place": "bed"}, "lied to Bo in the bed"),
                ("lie", {"place": "inn"}, "lied at the inn"),
            ]
        )

    def test_a_labels_pronoun_is_the_doers_only_where_it_can_be(self):
        self.call("entity", id="n0", attrs={"sex": "male"})
        self.check(
            [
                ("carry her bag", {}, "carried her bag"),
                ("carry her bag", {}, "carried my bag"),
                ("serve his lordship", {}, "served his lordship"),
                ("ask Ann if she is well", {}, "asked Ann if she is well"),
            ]
        )


class PeopleTest(TellingTest):
    def seen(self, npc, actor, task, hour=9, **details):
        self.do(actor, task, 0, hour, witnesses=npc, importance=0.8, **details)

    def test_a_deed_to_oneself_takes_the_pronoun_that_the_witness_believes(self):
        self.call("entity", id="ann", name="Ann", attrs={"sex": "female"})
        self.call("observe", npc="bo", subject="ann", sure=True)
        self.call("entity", id="ann", attrs={"sex": "male"})
        self.seen(["bo", "cy"], "ann", "cut", target="ann")
        self.assertEqual(self.story("bo"), "This morning I saw Ann cut herself.")
        self.assertEqual(self.story("cy"), "This morning I saw Ann cut themselves.")
        self.seen("bo", "ann", "heal tooth", 10, target="ann")
        self.assertIn("I saw Ann heal her own tooth", self.story("bo"))

    def test_a_full_name_is_said_once(self):
        names = {
            "Ann Lee": "Ann",
            "Émile Roux": "Émile",
            "Adam Smith": "Adam",
            "Henry Randel II": "Henry",
            "Captain Ada Vane": "Captain Vane",
            "Sir Tom Hale": "Sir Tom",
            "Aldric the Bold": "Aldric",
            "Town Guard": "Town Guard",
            "Whiterun Guard": "Whiterun Guard",
            "Old Nan": "Old Nan",
            "Lord Grey": "Lord Grey",
            "The Fox": "The Fox",
        }
        for number, full in enumerate(names):
            self.call("entity", id=f"p{number}", name=full)
            self.seen(f"w{number}", f"p{number}", "sing")
            self.seen(f"w{number}", f"p{number}", "dance", 10)
        for number, (full, short) in enumerate(names.items()):
            self.assertEqual(
                self.story(f"w{number}"),
                f"This morning I saw {full} sing. Then I saw {short} dance.",
            )
            lines = self.call("brief", npc=f"w{number}", max_bytes=999)["text"].split("\n")
            self.assertEqual([full in line for line in lines], [True, True])

    def test_two_people_never_come_to_share_a_name(self):
        for id_, name in {"a": "Ann Lee", "b": "Ann Roe", "c": "Ann Fay"}.items():
            self.call("entity", id=id_, name=name)
        self.seen(["w", "c"], "a", "sing")
        self.seen("w", "b", "juggle", 10)
        self.seen(["w", "c"], "a", "dance", 11)
        self.assertIn("Ann Lee dance", self.story("w"))
        self.assertIn("Ann Lee dance", self.story("c"))

    def test_a_quotation_and_the_name_of_a_place_stay_whole(self):
        self.call("entity", id="a", name="Ann Lee")
        self.call("entity", id="shop", name="Ann Lee Tailoring", kind="place")
        self.seen("w", "a", "shout", place="shop", text="Ann Lee is here")
        self.assertEqual(
            self.story("w"),
            'This morning I saw Ann Lee shout at Ann Lee Tailoring: "Ann Lee is here".',
        )

    def test_the_listener_is_you_even_with_the_npcs_name(self):
        self.call("entity", id="npc", name="Marta")
        for number, name in enumerate(["Sam", "Marta"]):
            self.call("entity", id=f"p{number}", name=name, attrs={"sex": "male"})
        cases = [
            ("steal", {"objects": "cake"}, "I saw you steal a cake"),
            ("cut", {"target": "p0"}, "I saw you cut yourself"),
            ("sweep", {"place": "Sam's hut"}, "I saw you sweep your hut"),
            ("brush his teeth", {}, "I saw you brush your teeth"),
            ("hit", {"target": "npc"}, "you hit me"),
            ("dance", {"with": ["npc", "bo"]}, "you danced with Bo and me"),
        ]
        for task, details, words in cases:
            self.seen("npc", "p0", task, **details)
            question = f"what do you know about {task.split()[0]}"
            self.assertIn(words, self.ask(question, npc="npc", listener="p0"))
        self.seen("npc", "p1", "kiss", target="npc")
        answer = self.ask("what do you know about the kiss", npc="npc", listener="p1")
        self.assertEqual(answer, "This morning you kissed me.")

    def test_feelings_for_the_listener(self):
        feelings = {
            "friend": "You are my friend.",
            "brother": "I am fond of you, my brother.",
            "family": "I am fond of you, and you are family.",
        }
        self.call("entity", id="sam", name="Sam")
        for kind, words in feelings.items():
            self.call("relate", npc=kind, other="sam", kind=kind, affinity=0.6)
            self.assertIn(words, self.ask("what do you think of Sam", npc=kind, listener="sam"))

    def test_a_liar_of_unknown_gender(self):
        self.call("entity", id="kes", attrs={"job": "sweep"})
        self.call("observe", npc="bo", subject="kes", sure=True)
        self.call("tell", npc="kes", to="bo", subject="kes", attr="job", value="duke")
        self.assertIn("Kes lied to me about their own affairs.", self.story("bo"))

    def test_real_logs_say_a_full_name_once(self):
        self.hearsay("import", outside_file("smallville-25.jsonl"))
        names = [npc["id"] for npc in self.call("npcs")["npcs"]]
        for name in names:
            text = self.story(name, person="third", sentences=15)
            self.assertEqual(len(re.findall(f"{name}(?!'s)", text)), 1, text)


class AttributeTest(TellingTest):
    def test_attributes_read_as_english(self):
        self.call("entity", id="tom", name="Tom")
        hero = {"race": "DWARF", "sex": "M", "age": 81, "level": 5, "class": "Warrior"}
        cases = [
            ({"race": "human", "sex": "female"}, "am a female human"),
            ({"gender": "f", "sex": "female", "job": "Miller"}, "am a female miller"),
            (hero, "am an 81-year-old level 5 male dwarf warrior"),
            ({"class": "mage", "job": "baker"}, "am a mage and a baker"),
            ({"occupation": "town_guard"}, "am a town guard"),
            ({"job": "unemployed"}, "am unemployed"),
            ({"job": "King of Gondor"}, "am King of Gondor"),
            ({"race": "Nord"}, "am a Nord"),
            ({"age": 34, "sex": "f"}, "am 34 years old and female"),
            ({"age": "40s"}, "am in my 40s"),
            ({"level": 3}, "am at level 3"),
            ({"spouse": "tom"}, "am married to Tom"),
            ({"spouse": "none"}, "am not married"),
            ({"home": "forest"}, "live in the forest"),
            ({"home": "Kim's hut"}, "live in my hut"),
            ({"hair_colour": "red"}, "have red hair"),
        ]
        for number, (attrs, words) in enumerate(cases):
            with self.subTest(**attrs):
                self.call("entity", id=f"n{number}", name="Kim", attrs=attrs)
                brief = self.call("brief", npc=f"n{number}", max_bytes=999)
                self.assertEqual(brief["text"], f"I {words}.")

    def test_of_others_and_of_the_listener(self):
        attrs = {"race": "elf", "sex": "female", "hair_colour": "red", "friend": "bo"}
        self.call("entity", id="bo", name="Bo")
        self.call("entity", id="kim", name="Kim Vale", attrs=attrs)
        self.call("observe", npc="bo", subject="kim", sure=True)
        self.assertEqual(
            self.ask("what do you know about Kim Vale", npc="bo"),
            "Kim Vale is a female elf. She has red hair. I am her friend.",
        )
        self.assertEqual(
            self.ask("what do you know about Kim Vale", npc="bo", listener="kim"),
            "I remember you, Kim Vale. You are a female elf. You have red hair. I am your friend.",
        )
        self.assertEqual(
            self.call("brief", npc="bo", about="kim", max_bytes=999)["text"],
            "Kim Vale is a female elf.\nKim Vale has red hair.\nI am Kim Vale's friend.",
        )
