"""What could be misread is read as it was meant, or refused with the line, the value and a fix."""

import json

from importing import ImportTest

DEED = {"actor": "a", "task": "b"}


def table(**cells):
    quoted = (f'"{cell.replace(chr(34), 2 * chr(34))}"' for cell in {**DEED, **cells}.values())
    return ",".join({**DEED, **cells}) + "\n" + ",".join(quoted) + "\n"


def document(**fields):
    return json.dumps({**DEED, **fields})


class CellTest(ImportTest):
    def assert_reads(self, content, *flags, **meant):
        with self.subTest(content, flags=flags):
            self.assertEqual(self.loaded(content, *flags), self.sent([{**DEED, **meant}]))

    def assert_refuses(self, content, *flags, saying):
        with self.subTest(content, flags=flags):
            self.refused(content, *flags, saying=saying)


class Encodings(CellTest):
    def test_other_bytes_than_utf8_are_refused_until_their_encoding_is_named(self):
        for name, encoding, line in (
            ("Иван", "windows-1251", 2),
            ("Zoë", "windows-1252", 2),
            ("太郎", "shift_jis", 2),
            ("Ivan", "utf-16le", 1),
            ("Ivan", "utf-16be", 1),
            ("Ivan", "utf-32le", 1),
        ):
            for text in (table(actor=name), f'\n{{"actor": "{name}", "task": "b"}}'[2 - line :]):
                content = text.encode(encoding)
                self.assert_refuses(content, "--skip-bad", saying=[f"line {line}", "--encoding"])
                self.assert_reads(content, "--encoding", encoding, actor=name)

    def test_a_stray_byte_is_named_by_its_line_however_far_down(self):
        rows = ("actor,task\n" + "é,b\n" * 30000).encode()
        for stray in (b"\xe9,b\n", b"a,\xc3", b"\xed\xa0\x80,b\n", b"\xf6\xb8\xb8\xb8,b\n"):
            self.refused(rows + stray, saying=["not valid UTF-8 at line 30002", "--encoding"])

    def test_a_byte_order_mark_overrides_the_option(self):
        for encoding in ("utf-8-sig", "utf-16"):
            content = table(actor="Иван").encode(encoding)
            self.assert_reads(content, "--encoding=windows-1251", actor="Иван")

    def test_a_last_letter_that_the_decoder_holds_back_is_kept(self):
        self.assert_reads("task,actor\nb,דן".encode("cp1255"), "--encoding=cp1255", actor="דן")

    def test_an_unknown_encoding(self):
        self.refused(table(), "--encoding=klingon", saying=['"klingon"', "iconv -l"])


class Lists(CellTest):
    def test_a_mark_that_could_separate_names_is_refused_until_it_is_explained(self):
        for mark in (",", ";", " and ", "&", "/", "\u3001"):
            cell = f"Marta{mark} Osric"
            for line, text in ((2, table(witnesses=cell)), (1, document(witnesses=cell))):
                saying = [f'rows:{line}: `witnesses` has "{cell}"', f"--list-separator '{mark}'"]
                self.assert_refuses(text, saying=saying)
                self.assert_reads(text, "--list-separator", mark, witnesses=["Marta", "Osric"])
                self.assert_reads(text, "--list-separator=|", witnesses=[cell])

    def test_every_way_to_give_a_list_of_ids_is_checked(self):
        joined = ("--map", "witnesses=x,witnesses=y")
        for text, flags in (
            (table(objects="rod, net"), ()),
            (table(**{"with": "Marta, Osric"}), ()),
            (table(x="Wren", y="Marta, Osric"), joined),
            (table(), ("--set", "witnesses=Marta, Osric")),
            (table(witnesses="Wren, Marta and Osric"), ("--list-separator=,",)),
            (document(witnesses="Marta|Osric"), ()),
            ('method,npc,other,nearby\nconverse,a,b,"c, d"', ()),
            ('method,npc,objects\nsee,a,"rod, net"', ()),
            ('method,id,affords\nentity,a,"sit, sleep"', ()),
        ):
            self.assert_refuses(text, *flags, saying="could be one name or several")
        for cell in ("[Marta, Osric]", "{Marta}", "('Marta',)", 'c("Marta")'):
            self.assert_refuses(table(witnesses=cell), saying=[cell, "join its items with |"])

    def test_what_is_clear_needs_no_option(self):
        for cell, meant in (
            ("Marta\nOsric", ["Marta", "Osric"]),
            ("Lee, Ann|Osric", ["Lee, Ann", "Osric"]),
            ("Lee, Ann|", ["Lee, Ann"]),
            ('["Lee, Ann"]', ["Lee, Ann"]),
            ("[Bot] Sandy", ["[Bot] Sandy"]),
        ):
            self.assert_reads(table(witnesses=cell), witnesses=meant)
        self.assert_reads(document(witnesses=["Lee, Ann"]), witnesses=["Lee, Ann"])
        plain = {"task": "eat, drink", "objects": "salt and pepper", "target": "Lee, Ann"}
        self.assert_reads(table(**plain), **plain)

    def test_json_loses_stray_spaces_from_names_but_not_from_text(self):
        padded = {"witnesses": " Old\u00a0Nan", "why": "hunger ", "text": " so "}
        self.assert_reads(document(**padded), witnesses=["Old Nan"], why="hunger", text=" so ")
        self.assert_reads(document(**padded), "--verbatim", **padded)

    def test_separators_add_up(self):
        flags = ("--list-separator=,", "--list-separator=, and ", "--list-separator= and ")
        self.assert_reads(table(witnesses="c, and d"), *flags[:2], witnesses=["c", "d"])
        for cell in ("c, d and e", "c, d, and e", "c|d,e"):
            self.assert_reads(table(witnesses=cell), *flags, witnesses=["c", "d", "e"])


class Numbers(CellTest):
    def test_a_whole_number_with_decimals_is_that_id(self):
        self.assert_reads(table(target="13.0", witnesses="13"), target=13, witnesses=[13])
        self.assertEqual(self.call("stats", world=self.world)["npcs"], 2)
        cells = {"actor": "-2.00", "place": "0.0", "witnesses": "13.0|14.0", "key": "1234.000"}
        self.assert_reads(table(**cells), actor=-2, place=0, witnesses=[13, 14], key=1234)
        joined = ("--map", "witnesses=x,witnesses=y")
        self.assert_reads(table(x="13", y="14.0"), *joined, witnesses=[13, 14])

    def test_other_ids_and_text_stay_as_they_are(self):
        for name in ("1.10", "007", "1e5", "13.0b", "1.0.0", "76561198000000001"):
            self.assert_reads(table(target=name), target=name)
        self.assert_reads(table(task="2.0", text="13.0"), task="2.0", text="13.0")
        self.assert_reads(document(target="13.0"), target="13.0")
        self.assert_reads(table(target="13.0"), "--verbatim", target="13.0")

    def test_an_id_that_a_spreadsheet_may_have_changed_is_refused(self):
        lost = ("7.65612E+16", "7,65612E+16", "1e+05", "76561198000000000.0")
        for name in (*lost, "1,207", "1.207", "1 207 000", "13.000"):
            self.assert_refuses(table(target=name), saying=[f'2: `target` has "{name}"', "as text"])
            self.assert_reads(table(target=name), "--verbatim", target=name)

    def test_two_spellings_of_one_number_are_refused(self):
        for name in ("013", "13,0", "+13", "'13"):
            text = table(target=name, witnesses="13")
            self.assert_refuses(text, saying=f'`witnesses` has "13", and line 2 has "{name}"')
            self.assert_reads(text, "--verbatim", target=name, witnesses=[13])


class Placeholders(CellTest):
    def test_a_mark_for_no_value_is_an_empty_cell(self):
        columns = ("place", "target", "witnesses", "why", "importance", "secret", "end", "text")
        for mark in ("N/A", "n/a", "NULL", "NaN", "<NA>", "\\N", "-", "\u2014", "(blank)"):
            self.assert_reads(table(**dict.fromkeys(columns, mark)))
        self.assert_reads(table(importance="NA", t="nan", secret="None"))
        self.assert_reads(table(witnesses="Marta|NULL"), witnesses=["Marta"])
        self.assert_reads(table(x="inn", y="N/A"), "--map", "place=x,place=y", place="inn")
        self.assert_reads(table(x="b", y="-"), "--map", "task=x,task=y")
        self.assert_refuses(table(actor="N/A"), saying="rows:2: `do` needs `actor`")
        entity = {"method": "entity", "id": "a", "attrs": {"beard": "none"}}
        text = "method,id,attrs.hair,attrs.beard\nentity,a,N/A,none"
        self.assertEqual(self.loaded(text), self.sent([entity]))

    def test_a_word_that_could_be_a_name_is_refused_until_it_is_explained(self):
        words = ("NA", "nan", "null", "None", "none", "Unknown", "?", "#N/A", "#REF!")
        for word, text in [*((w, table(place=w)) for w in words), ("N/A", document(place="N/A"))]:
            self.assert_refuses(text, saying=[f'`place` has "{word}"', f"--missing '{word}'"])
            self.assert_reads(text, "--missing", word)
            self.assert_reads(text, "--verbatim", place=word)

    def test_names_and_words_that_only_look_like_one_are_kept(self):
        cells = {"target": "Nan", "witnesses": "Na", "task": "nothing", "text": "?"}
        self.assert_reads(table(**cells), **cells)
        self.assert_reads(document(target="null", text="N/A"), target="null", text="N/A")
        self.assert_reads(table(place="NA"), "--ignore=place")
        self.assert_reads(table(place="N/A"), "--verbatim", place="N/A")


class Dates(CellTest):
    def test_a_name_may_be_cut_short_but_not_run_on(self):
        wanted = self.loaded(table(t="2012-09-13"))
        for date in ("13 Sep 2012", "Thurs 13 Sept 2012", "Thursday, September 13th, 2012"):
            self.assertEqual(self.loaded(table(t=date)), wanted, date)
        for date in ("13 Separate 2012", "13 Se 2012", "Thud 13 Sep 2012"):
            self.refused(table(t=date), saying="must be ticks or a date")

    def test_a_date_that_does_not_exist_is_not_blamed_on_its_form(self):
        for date, fault in (
            ("4/31/2003", "April 2003 has no day 31"),
            ("31.4.03", "April 2003 has no day 31"),
            ("29 Feb 2003", "February 2003 has no day 29"),
            ("2003-05-00", "May 2003 has no day 0"),
            ("2003-13-01", "there is no month 13"),
            ("0000-00-00 00:00:00", "there is no month 0"),
            ("2003-04-30 25:00", "a day ends at 24:00"),
            ("2003-04-30 12:60", "an hour's last minute is 59"),
            ("2003-04-30 12:00:61", "a minute's last second is 59"),
            ("2003-04-30 13:00 PM", "an hour with AM or PM is at most 12"),
        ):
            self.assert_refuses(table(t=date), saying=f'rows:2: `t` is "{date}", but {fault}')
        self.refused(table(), "--epoch=2003-04-31", saying="April 2003 has no day 31", status=2)
        self.refused(table(t="31/4"), saying="must be ticks or a date")
