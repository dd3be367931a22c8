"""Questions that are generated from remembered deeds, over all roles and periods."""

import random

from telling import DAY, HOUR, TellingTest

SEEDS = 3
TODAY = 10  # a Thursday
PEOPLE = {"ann": "Ann", "bors": "Bors", "nan": "Old Nan", "mark": "Black Mark", "zoe": "Zoë"}
PLACES = ("mill", "chapel", "harbour", "tavern", "forge", "market")
THINGS = ("lantern", "ruby", "saddle", "kettle", "fiddle", "barrel")
TOOLS = ("hammer", "knife", "axe")
# A verb's three forms, and what joins it to its target if it takes a thing as well.
VERBS = (
    ("steal", "stole", "stolen", "from"),
    ("give", "gave", "given", "to"),
    ("throw", "threw", "thrown", "at"),
    ("show", "showed", "shown", "to"),
    ("hit", "hit", "hit", None),
    ("wound", "wounded", "wounded", None),
    ("threaten", "threatened", "threatened", None),
)
# A day and an hour, what an answer calls them, and periods that hold them.
TIMES = (
    (10, 8, "this morning", ("today", "this morning", "this week", "on Thursday")),
    (9, 23, "last night", ("last night", "this week", "in the last 3 days")),
    (9, 15, "yesterday afternoon", ("yesterday", "yesterday afternoon", "on Wednesday")),
    (8, 9, "Tuesday morning", ("two days ago", "on Tuesday", "the day before yesterday")),
    (5, 19, "Saturday", ("last week", "last Saturday", "on day 5", "5 days ago")),
)
WRAPPINGS = (
    "{}?",
    "{}",
    "Hey, {}?",
    "ok so {} please",
    "Excuse me. {}??",
)


class Deed:
    def __init__(self, dice, verb):
        self.do, self.did, self.done, self.joint = verb
        self.actor, self.target, self.other = dice.sample(sorted(PEOPLE), 3)
        self.place = dice.choice(PLACES)
        self.thing = dice.choice(THINGS if self.joint else TOOLS)
        self.day, self.hour, self.said_time, self.periods = dice.choice(TIMES)

    def questions(self, dice):
        """Each with what its answer must hold. Any part that is not asked for may be given."""
        actor, target = PEOPLE[self.actor], PEOPLE[self.target]
        thing, place = f"the {self.thing}", f"at the {self.place}"
        first, second = (
            (thing, f"{self.joint} {target}") if self.joint else (target, f"with {thing}")
        )
        first_value, second_value = (self.thing, target) if self.joint else (target, self.thing)
        first_word, second_word = ("what", "who") if self.joint else ("who", "what")
        by, joint = f"by {actor}", self.joint or "with"

        def some(*parts):
            return " ".join(part for part in parts if dice.random() < 0.5)

        forms = [
            (f"who {self.did} {first} {some(second, place)}", actor),
            (f"did you see who {self.did} {first} {some(second, place)}", actor),
            (f"who was {first} {self.done} by", actor),
            (f"{first_word} did {actor} {self.do} {some(second, place)}", first_value),
            (f"{first_word} was {self.done} {some(second, by, place)}", first_value),
            (f"do you know {first_word} {actor} {self.did} {some(place)}", first_value),
            (f"{second_word} did {actor} {self.do} {first} {joint}", second_value),
            (f"where did {actor} {self.do} {first} {some(second)}", self.place),
            (f"where was {first} {self.done} {some(second, by)}", self.place),
            (f"when did {actor} {self.do} {first} {some(second, place)}", self.said_time),
            (f"when was {first} {self.done} {some(second, by, place)}", self.said_time),
            (f"did {actor} {self.do} {first} {some(second, place)}", "Yes."),
            (f"has {actor} {self.done} {first} {some(second, place)}", "Yes."),
            (f"was {first} {self.done} {some(second, by, place)}", "Yes."),
            (f"did {PEOPLE[self.other]} {self.do} {first} {some(second, place)}", "No."),
            (f"did {PEOPLE[self.other]} {self.do} {first} {some(second, place)}", actor),
        ]
        for words, value in forms:
            period = dice.choice(("", *self.periods))
            question = (
                f"{period}, {words}" if period and dice.random() < 0.2 else f"{words} {period}"
            )
            question = dice.choice(WRAPPINGS).format(question)
            yield dice.choice((question, question.lower())), value


class FramesTest(TellingTest):
    def test_each_answer_names_the_right_value(self):
        for seed in range(SEEDS):
            dice = random.Random(seed)
            world = {"world": f"seed{seed}"}
            for npc, name in PEOPLE.items():
                self.call("entity", id=npc, name=name, **world)
            deeds = sorted((Deed(dice, verb) for verb in VERBS), key=lambda d: (d.day, d.hour))
            for deed in deeds:
                parts = {"target": deed.target, "objects": deed.thing, "place": deed.place}
                weight = {"importance": 0.9, "valence": -0.5, "witnesses": "watcher"}
                self.do(deed.actor, deed.do, deed.day, deed.hour, **parts, **weight, **world)
            self.call("advance", t=TODAY * DAY + 11 * HOUR, **world)
            for deed in deeds:
                for question, value in deed.questions(dice):
                    with self.subTest(question, seed=seed):
                        answer = self.ask(question, npc="watcher", **world)
                        self.assertIn(value.lower(), answer.lower())
                        self.assertNotRegex(answer, "don't|not quite|Not that")
                        others = {each.did for each in deeds} | {each.do for each in deeds}
                        self.assertEqual(others & set(answer.split()), {deed.do})
