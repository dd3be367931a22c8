"""What the tests of stories and answers share."""

from daemon import ROOT, DaemonTest, RefusedError

HOUR = 3600
DAY = 24 * HOUR
VILLAGE = ROOT / "client" / "demo" / "village.jsonl"


class TellingTest(DaemonTest):
    def do(self, actor, task, day, hour, hours=0, **details):
        t = int(day * DAY + hour * HOUR)
        return self.call("do", actor=actor, task=task, t=t, end=t + int(hours * HOUR), **details)

    def story(self, npc, **args):
        return self.call("story", npc=npc, **args)["text"]

    def ask(self, question, **args):
        return self.call("ask", question=question, **args)["text"]

    def refusal(self, question, **args):
        with self.assertRaises(RefusedError) as caught:
            self.ask(question, **args)
        return caught.exception.args[0]["code"], caught.exception.args[0]["message"]

    def load_village(self):
        """It ends on Friday morning. Wren stole a cake on Wednesday, and blames the pedlar."""
        self.hearsay("import", VILLAGE)

    def gossip_about_the_pedlar(self):
        self.call("entity", id="pedlar", attrs={"hair": "red"})
        self.call("observe", npc="marta", subject="pedlar", sure=True)
        self.call("tell", npc="marta", to="wren", subject="pedlar", attr="hair")
