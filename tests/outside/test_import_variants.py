"""However a file was saved, it gives the digest that a game gets by sending the same rows."""

import csv
import gzip
import io
import json
import random
import re
import unicodedata
from datetime import datetime, timedelta

from daemon import outside_file
from importing import ImportTest

EPOCH = "2012-11-05"
DAY = 86400
SAMPLE = [
    {
        "actor": "Zoë",
        "task": ["bake", "knead"],
        "t": 2 * DAY + 76440,
        "end": 2 * DAY + 78245,
        "objects": ["trough", "crème"],
        "place": "café",
        "importance": 0.25,
        "valence": -0.5,
        "secret": True,
        "text": 'She said "5 €; no more", twice\nand left',
    },
    {"actor": "Ann", "task": ["sleep"], "t": 3 * DAY, "end": 3 * DAY + 21600, "secret": False},
    {"actor": "Ann", "task": ["wake"], "t": 8 * DAY + 43200, "importance": 0.875},
    {"actor": "Ann", "task": ["yawn"], "t": 8 * DAY + 43200, "witnesses": ["Zoë", "Bob"]},
    {"actor": "Bob", "task": ["fish"], "t": 9 * DAY + 1800, "valence": 1, "data": {"cod": [1, 2]}},
]


def dated(ticks, spelling="%Y-%m-%d %H:%M:%S"):
    return (datetime.fromisoformat(EPOCH) + timedelta(seconds=ticks)).strftime(spelling)


def table(rows, time=dated, number=str, flag=str, head=str, **dialect):
    def cell(name, value):
        if name in ("t", "end"):
            return time(value)
        if isinstance(value, list):
            return "|".join(value)
        spell = {bool: flag, float: number, int: number, dict: json.dumps}
        return spell.get(type(value), str)(value)

    names = list(dict.fromkeys(name for row in rows for name in row))
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n", **dialect)
    writer.writerow(map(head, names))
    writer.writerows([cell(n, row[n]) if n in row else "" for n in names] for row in rows)
    return text.getvalue()


def lines(rows, **style):
    return "".join(json.dumps(row, ensure_ascii=False, **style) + "\n" for row in rows)


def shuffled(rows):
    """Rows of one time keep their order."""
    times = sorted({row["t"] for row in rows})
    random.Random(1).shuffle(times)
    places = {t: place for place, t in enumerate(times)}
    return sorted(rows, key=lambda row: places[row["t"]])


def saved_again(text):
    yield "as it is", text
    yield "CRLF and a BOM", "\ufeff" + text.replace("\n", "\r\n")
    yield "CR", text.replace("\n", "\r")
    yield "no last line end", text[:-1]
    yield "blank lines", "\n \n" + text + "\n\t\n"
    yield "code fence", f"```text\n{text}```\n"
    yield "decomposed accents", unicodedata.normalize("NFD", text)
    yield "UTF-16", text.replace("\n", "\r\n").encode("utf-16")
    yield "UTF-16BE", f"\ufeff{text}".encode("utf-16-be")
    yield "UTF-32BE", f"\ufeff{text}".encode("utf-32-be")
    yield "UTF-32", text.encode("utf-32")
    yield "gzip in two parts", b"".join(gzip.compress(p.encode()) for p in (text[:99], text[99:]))


def tables(rows):
    clean = table(rows)
    header, body = clean.split("\n", 1)
    yield "tabs", table(rows, delimiter="\t")
    yield "bars", table(rows, delimiter="|")
    yield "decimal commas", table(rows, number=lambda n: str(n).replace(".", ","), delimiter=";")
    yield "all quoted", table(rows, quoting=csv.QUOTE_ALL)
    yield "exponents", table(rows, number="{:E}".format)
    yield "percentages", table(rows, number="{:.1%}".format)
    yield "a true minus", table(rows, number=lambda n: str(n).replace("-", "\u2212"))
    yield "yes and no", table(rows, flag=lambda flag: "YES" if flag else "no")
    yield "header case", table(rows, head=lambda name: f" {name.upper()} ")
    yield "a title", "[Export]\nActor,everyone\n,,,\n" + clean
    yield "Excel's hint", "sep=;\n" + table(rows, delimiter=";")
    yield "empty rows", f"{header}\n,,,\n\n{body},,,,,,,,,,,,,,,,,,\n"
    yield "joined files", f"{clean}\ufeff{header}\n"
    yield "another column", table([{"Notes": "x", **row} for row in rows])
    yield "out of order", table(shuffled(rows))
    for spelling in (
        "%Y-%m-%dT%H:%M:%S.000Z",
        "%Y-%m-%dT%H:%M:%S+01:00",
        "%Y/%m/%d %H:%M:%S",
        "%Y%m%dT%H%M%S",
        "%d/%m/%Y %H:%M:%S",
        "%d.%m.%y %H.%M.%S",
        "%-m/%-d/%Y %-I:%M:%S %p",
        "%d-%b-%Y %H:%M:%S",
        "%A, %B %-dth, %Y at %I:%M:%S%p",
        "%a %b %e %H:%M:%S %Y",
    ):
        yield spelling, table(rows, time=lambda t, spelling=spelling: dated(t, spelling))


def documents(rows):
    yield "an array on one line", json.dumps(rows)
    yield "an indented array", json.dumps(rows, indent=2)
    yield "an array with no indent", json.dumps(rows, indent=0)
    yield "indented objects", lines(rows, indent=2)
    yield "a comment and a last comma", "// rows\n[\n" + lines(rows).replace("}\n", "},\n") + "]"
    yield "key case", lines({name.title(): value for name, value in row.items()} for row in rows)
    yield "stray spaces", re.sub(r'"(Zoë|Ann|bake|trough)"', '"\u00a0\\1 "', lines(rows))
    yield "quoted numbers", re.sub(r'(": )(-?[\d.]+)', r'\1"\2"', lines(rows))
    yield "out of order", lines(shuffled(rows))
    yield "a table in ticks", table(rows, time=str)


class Variants(ImportTest):
    def expect(self, digest, variants):
        for number, (name, content) in enumerate(variants):
            with self.subTest(name):
                self.assertEqual(self.loaded(content, piped=number % 2), digest)

    def test_tables(self):
        self.expect(self.sent(SAMPLE, EPOCH), [*saved_again(table(SAMPLE)), *tables(SAMPLE)])

    def test_json(self):
        self.expect(self.sent(SAMPLE), [*saved_again(lines(SAMPLE)), *documents(SAMPLE)])

    def test_forms_that_a_flag_settles(self):
        digest = self.sent(SAMPLE, EPOCH)
        serials = table(SAMPLE, time=lambda t: f"{41218 + t / DAY:.10f}")
        self.refused(serials, saying="--times spreadsheet")
        self.assertEqual(self.loaded(serials, "--times", "spreadsheet"), digest)
        seconds = table(SAMPLE, time=lambda t: t + 1352073600)
        self.assertEqual(self.loaded(seconds, "--times", "unix"), digest)
        milliseconds = table(SAMPLE, time=lambda t: 1000 * (t + 1352073600))
        self.assertEqual(self.loaded(milliseconds, "--times=unix-ms"), digest)
        self.assertEqual(
            self.loaded(table(SAMPLE).encode("mac_roman"), "--encoding", "MAC"), digest
        )

    def test_lines_longer_than_a_read(self):
        rows = [{"actor": "é" * (n % 7 + 1), "task": ["€" * 99], "t": n * 99} for n in range(600)]
        text = json.dumps(rows, ensure_ascii=False)
        decomposed = unicodedata.normalize("NFD", text)
        forms = [text, decomposed, text.encode("utf-16")]
        self.expect(self.sent(rows), [(number, form) for number, form in enumerate(forms)])
        self.assertEqual(self.loaded(text.encode("cp1252"), "--encoding=cp1252"), self.sent(rows))

    def test_real_logs_from_a_european_spreadsheet(self):
        for name in ("kasteren-a.jsonl", "smallville-3.jsonl", "smallville-25.jsonl"):
            rows = [json.loads(line) for line in outside_file(name).read_text().splitlines()]
            text = "Log\n\n" + table(
                shuffled(rows), lambda t: dated(t, "%d.%m.%Y %T"), delimiter=";"
            )
            content = gzip.compress(text.replace("\n", "\r\n").encode("utf-16"))
            self.assertEqual(self.loaded(content, "--day-first"), self.sent(rows, EPOCH), name)
