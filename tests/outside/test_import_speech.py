"""`hearsay import` on what was said."""

import csv
import io
import json

from importing import ImportTest

LINES = [
    {"npc": "wren", "to": "marta", "text": 'She said "go", and;\nleft', "t": 10, "secret": True},
    {"npc": "marta", "to": "wren", "text": "None", "t": 20, "overheard_by": ["osric", "ann"]},
    {"npc": "marta", "text": "-", "t": 30, "key": "plan", "vector": [0.5, -0.25, 1e-05]},
    {"npc": "wren", "to": "marta", "text": "007", "t": 40, "importance": 0.5},
]
COLUMNS = ["npc", "to", "text", "t", "secret", "overheard_by", "key", "vector", "importance"]


def table(header=COLUMNS, separator=","):
    out = io.StringIO()
    writer = csv.writer(out, delimiter=separator)
    writer.writerow(header)
    writer.writerows([line.get(name) for name in COLUMNS] for line in LINES)
    return out.getvalue().replace("['osric', 'ann']", "osric|ann")


class SpeechImportTest(ImportTest):
    def said(self, *lines):
        return self.sent([{"method": "say", **line} for line in lines])

    def test_lines_need_no_method_and_keep_their_words(self):
        expected = self.said(*LINES)
        renamed = ["Speaker", "Listener", "Message", *COLUMNS[3:]]
        for content, *flags in (
            ["\n".join(map(json.dumps, LINES))],
            [json.dumps([{"method": "say", **line} for line in LINES], indent=1)],
            [table()],
            ["Chat log\n\n" + table([name.title() for name in COLUMNS], ";")],
            [table(renamed, "\t"), "--map", "npc=Speaker,to=Listener,text=Message"],
        ):
            with self.subTest(content):
                self.assertEqual(self.loaded(content, *flags), expected)

    def test_one_table_may_hold_deeds_and_lines(self):
        rows = [{"actor": "a", "task": "bake"}, {"method": "say", "npc": "a", "text": "n/a"}]
        content = "method,actor,task,npc,text\n,a,bake,,n/a\nsay,,,a,n/a\n"
        self.assertEqual(self.loaded(content), self.sent(rows))

    def test_a_vector_as_programs_print_it(self):
        line = {"npc": "a", "text": "x", "vector": [0.5, -0.25, 1]}
        expected = self.said(line)
        for cell in (
            "[ 5.0e-01 -2.5e-01\n  1.0e+00]",
            "[ 0.5  -0.25  1.  ]",
            "[0.5,\n-0.25,\n1]",
            "{0.5,-0.25,1}",
            "(0.5, -0.25, 1.0)",
            "0.5|-0.25|1",
            "0,5; -0,25; 1",
            "0,5 -0,25 1",
        ):
            with self.subTest(cell):
                self.assertEqual(self.loaded(f'npc,text,vector\na,x,"{cell}"\n'), expected)
        for quoted in "[0.5,-0.25,1]", ["0.5", "-0.25", "1"]:
            self.assertEqual(self.loaded(json.dumps({**line, "vector": quoted})), expected)

    def test_what_would_be_misread_is_refused_with_its_cause(self):
        for content, saying in (
            ("npc,text,vector\na,x,[0.1 0.2 ... 0.9]", 'it has "..."'),
            ("npc,to,text\na,b|c,x", "`overheard_by`"),
            ("npc,to,text\na,b,#NAME?", "#NAME?"),
            ("npc,to,text\na,b,NULL", "--verbatim"),
            ("npc,to,text\na,b,", "`text`"),
            ("npc,to,text\n,b,x", "`npc`"),
            ("npc,to,text\na,b,yes, please", "put quotes"),
            ("npc,Recipient,text\na,b,x", '--map to="Recipient"'),
            ("npc,text,Witnesses\na,x,b", '--map overheard_by="Witnesses"'),
            ("npc,text,embedding\na,x,1|2", '--map vector="embedding"'),
            ("Speaker,Message\na,x", "--map npc=COLUMN,text=COLUMN"),
        ):
            with self.subTest(content):
                self.refused(content, saying=saying)
