"""The options of `hearsay import`, and what it says of files that it cannot load."""

import gzip
import json
import os
import pty
import subprocess
from unittest import mock

from importing import ImportTest

DAY = 86400
HEAD = "actor,task,t\n"
ROW = '{"actor": "a", "task": "b"}\n'


class Options(ImportTest):
    def test_map_set_and_ignore(self):
        text = "Name,Day,Start time,What,Step,Data,place\n"
        text += "a,2012-11-06,9:30 pm,cook,chop,x,\n,2012-11-07,8:00,eat,,y,inn\n"
        mapping = 'actor=Name,t=Day,t="Start time",task=what,task=step'
        flags = ("--map", mapping, "--set", "actor=Lee, Ann,importance=0,5", "--ignore", "Data")
        rows = [
            {"actor": "a", "task": ["cook", "chop"], "t": DAY + 77400, "importance": 0.5},
            {"actor": "Lee, Ann", "task": "eat", "t": 2 * DAY + 28800, "place": "inn"},
        ]
        rows[1]["importance"] = 0.5
        self.assertEqual(self.loaded(text, *flags), self.sent(rows, "2012-11-05"))
        flags = ("--map", "actor=Who", "--set", "task=b|c", "--ignore", "seq")
        self.assertEqual(
            self.loaded('{"Who": 7, "seq": 1}', *flags),
            self.sent([{"actor": 7, "task": ["b", "c"]}]),
        )

    def test_a_table_holds_any_write_and_untimed_rows_follow_the_row_above(self):
        text = """method;id;attrs;attrs.Pets;npc;states;actor;task;t;Seen as;witnesses
            do;;;;;;a;rob;50;ghost;b
            Entity;a;hair=red | age=30;cat|dog
            context;;;;a;{"hungry": 0.5};;;20
            ;;;;;;a;hang a 5" nail;10
        """
        rows = [
            {"actor": "a", "task": 'hang a 5" nail', "t": 10},
            {"method": "context", "npc": "a", "states": {"hungry": 0.5}, "t": 20},
            {"actor": "a", "task": "rob", "t": 50, "seen_as": "ghost", "witnesses": ["b"]},
            {"method": "entity", "id": "a", "attrs": {"hair": "red", "age": 30}},
        ]
        rows[3]["attrs"]["Pets"] = ["cat", "dog"]
        self.assertEqual(self.loaded(text), self.sent(rows))

    def test_questions(self):
        text = """method,actor,task,key,witnesses,npc,other,question,episode,subject,attr
            ,b,kill,007,a
            inquire,,,,,c,a,what did b do?
            inquire,,,,,d,a,,007
            inquire,,,,,e,a,,,b,hair
        """
        asking = {"method": "inquire", "other": "a"}
        rows = [
            {"actor": "b", "task": "kill", "key": "007", "witnesses": ["a"]},
            {**asking, "npc": "c", "question": "what did b do?"},
            {**asking, "npc": "d", "episode": "007"},
            {**asking, "npc": "e", "subject": "b", "attr": "hair"},
        ]
        self.assertEqual(self.loaded(text), self.sent(rows))

    def test_groups_deaths_amends_secrets_and_mergers(self):
        text = """method,id,groups,dead,into,actor,task,target,key,Fatal,amends,npc,group,npcs,\
episode,until,subject,attrs,secret,t
            entity,a,watch|guild,no,,,,,,,,,,,,,,,,2012-11-05
            entity,ghost,watch,yes
            ,,,,,b,kill,c,007,yes
            ,,,,,b,pay,7,,no,007
            announce,,,,,,,,,,,b,watch,,007,2013-11-05,,,,2012-11-06
            implant,,,,,,,,,,,a,,,,,ring,place=well,yes
            mingle,,,,,,,,,,,,,a|b
            merge,b,,,d
        """
        rows = [
            {"method": "entity", "id": "a", "groups": ["watch", "guild"], "dead": False, "t": 0},
            {"method": "entity", "id": "ghost", "groups": ["watch"], "dead": True},
            {"actor": "b", "task": "kill", "target": "c", "key": "007", "fatal": True},
            {"actor": "b", "task": "pay", "target": "7", "amends": "007"},
            {"method": "announce", "npc": "b", "group": "watch", "episode": "007", "t": DAY}
            | {"until": 365 * DAY},
            {"method": "implant", "npc": "a", "subject": "ring", "attrs": {"place": "well"}}
            | {"secret": True},
            {"method": "mingle", "npcs": ["a", "b"]},
            {"method": "merge", "id": "b", "into": "d"},
        ]
        self.assertEqual(self.loaded(text), self.sent(rows, "2012-11-05"))
        self.assertEqual(self.loaded("\n".join(map(json.dumps, rows))), self.sent(rows))

    def test_a_date_in_until_alone_sets_the_epoch(self):
        notice = {"method": "announce", "npc": "a", "group": "g", "subject": "b", "attrs": {"c": 1}}
        self.assertEqual(
            self.loaded(json.dumps({**notice, "until": "2012-11-07"})),
            self.sent([{**notice, "until": 2 * DAY}], "2012-11-05"),
        )

    def test_the_first_dated_file_sets_the_epoch_and_later_ones_keep_it(self):
        _, output, _ = self.load(HEAD + "a,b,2012-11-11 21:14:00")
        self.assertEqual(output, "Imported 1 row. Day 0 is Monday 2012-11-05.\n")
        self.crash()
        self.loaded(HEAD + "a,c,2012-11-13", world=self.world)
        self.assertEqual(self.starts(), [6 * DAY + 76440, 8 * DAY])
        for flags, words in (([], "before the epoch"), (["--epoch=2012-10-29"], "already counts")):
            status, _, problems = self.load(HEAD + "a,d,2012-11-04", *flags, world=self.world)
            self.assertEqual((status, words in problems), (1, True), problems)
        _, _, problems = self.load(HEAD + "a,b,2012-11-11", "--epoch", "2012-11-01")
        self.assertEqual(self.starts(), [10 * DAY])
        self.assertIn("--epoch is a Thursday, but t = 0 is a Monday", problems)

    def test_dates_go_through_each_worlds_own_calendar(self):
        self.call("configure", world="friday", rules={"calendar": {"first_weekday": "Friday"}})
        deed = {"actor": "a", "task": "b", "t": "2012-11-06 18:00"}
        rules = {"method": "configure", "rules": {"calendar.day_length": 24000}}
        self.loaded(json.dumps([rules, deed, {**deed, "world": "friday"}]))
        self.assertEqual(self.starts(), [42000])
        self.world = "friday"
        self.assertEqual(self.starts(), [4 * DAY + 64800])

    def test_the_order_of_day_and_month_is_never_guessed(self):
        text = HEAD + "a,b,03/04/2012\n"
        self.refused(text, saying=["03/04/2012 on line 2", "--day-first or --month-first"])
        for flag, weekday in (("--day-first", 1), ("--month-first", 6)):
            self.loaded(text, flag)
            self.assertEqual(self.starts(), [weekday * DAY])
        text = HEAD + "a,b,13/04/2012\na,b,04/14/2012\n"
        self.refused(text, saying="day first on line 2 (13/04/2012), but the month first on line 3")
        self.refused(text, "--day-first", saying="rows:3: `t` is not a date with the day first")

    def test_gaps(self):
        text = HEAD + f"a,d,{40 * DAY}\na,b,1\na,c,2\n"
        self.refused(text, saying=["rows:2: `t` is 40.0 days after line 4", "--allow-gaps"])
        self.loaded(text, "--skip-bad")
        self.assertEqual(self.starts(), [1, 2])
        self.assertIn("after the world's clock", self.load(HEAD + "a,e,3e7", world=self.world)[2])
        self.loaded(text, "--allow-gaps")
        self.assertEqual(self.starts(), [40 * DAY])
        astray = HEAD + "a,b,1970-01-01\na,c,2012-11-11\na,d,2012-11-12\n"
        self.refused(astray, "--skip-bad", saying=["after line 2", "most of its rows past a gap"])

    def test_a_skip_of_over_ten_years_is_refused_unless_it_is_forced(self):
        deed = {"actor": "a", "task": "b", "t": 1}
        skip = {"method": "advance", "t": 3660 * DAY + 2}
        late = {**deed, "t": skip["t"]}
        longest, forced = {**skip, "t": skip["t"] - 1}, {**skip, "force": True}
        for row, rule in ((skip, "`max_skip_days` is 3660"), (late, "`max_jump_days` is 30")):
            text = json.dumps([deed, row])
            self.refused(text, saying=["3660.0 days after line 1", rule, "--allow-gaps"])
            self.assertEqual(self.loaded(text, "--allow-gaps"), self.sent([deed, forced, row]))
        for rows in ([deed, longest], [deed, forced, late], [skip, late]):
            self.assertEqual(self.loaded(json.dumps(rows)), self.sent(rows))
        rules = {"method": "configure", "rules": {"max_skip_days": 100}}
        self.refused(json.dumps([rules, deed, longest]), saying="`max_skip_days` is 100")

    def test_a_first_time_that_would_age_untimed_memories_is_a_gap(self):
        belief = {"method": "implant", "npc": "a", "subject": "b", "attrs": {"hair": "red"}}
        entity = {"method": "entity", "id": "a"}
        deed = {"actor": "a", "task": "b", "t": 4000 * DAY}
        self.refused(json.dumps([belief, deed]), saying="4000.0 days after the memories")
        self.assertEqual(self.loaded(json.dumps([entity, deed])), self.sent([entity, deed]))
        self.loaded(json.dumps(belief))
        self.assertIn("--allow-gaps", self.load(json.dumps(deed), world=self.world)[2])
        self.loaded(json.dumps(deed), "--allow-gaps", world=self.world)
        self.assertEqual(self.starts(), [4000 * DAY])

    def test_a_row_that_the_daemon_refuses_is_named_after_sorting_and_advancing(self):
        text = f"actor,task,t,key\na,d,{50 * DAY + 1},k\na,b,1\na,c,{50 * DAY},k\n"
        status, output, problems = self.load(text, "--allow-gaps", "--epoch=2012-11-05")
        self.assertEqual((status, output), (1, "Imported 2 rows.\n"))
        self.assertIn("rows:2: conflict", problems)


class OnATerminal(ImportTest):
    def test_import_draws_a_progress_bar_on_a_terminal(self):
        rows = self.folder / "rows.jsonl"
        rows.write_text('{"actor": "a", "task": "b"}\n' * 4)
        screen, terminal = pty.openpty()
        subprocess.run(self.command("import", rows), stdout=terminal, stderr=terminal, check=True)
        os.close(terminal)
        shown = b""
        while b"rows.\r\n" not in shown:
            shown += os.read(screen, 4096)
        os.close(screen)
        self.assertIn(b"#" * 20 + b" " * 20 + b"]  50%  2 of 4 rows", shown)
        self.assertTrue(shown.endswith(b"\r\x1b[KImported 4 rows.\r\n"))


class Tokens(ImportTest):
    def test_the_game_token_loads_ticks_and_the_admin_token_dates(self):
        files = {}
        for name in ("TOKEN", "ADMIN_TOKEN"):
            files[f"HEARSAY_{name}_FILE"] = str(self.folder / name)
            (self.folder / name).write_text(name * 8)
        with mock.patch.dict(os.environ, files):
            self.crash()
        self.call("hello", token="ADMIN_TOKEN" * 8)
        dated = HEAD + "a,b,2012-11-06"
        self.refused(dated, saying="give the token")
        self.refused(dated, "--token-file=TOKEN", saying="give the admin token")
        for text, token in ((dated, "ADMIN_TOKEN"), (HEAD + f"a,b,{DAY}", "TOKEN")):
            self.loaded(text, "--token-file", token)
            self.assertEqual(self.starts(), [DAY])


class BadFiles(ImportTest):
    def test_bad_rows_are_all_reported_and_can_be_skipped(self):
        self.call("configure", world="strict", rules={"limits": {"objects": 1}})
        rows = [
            ('a,"two\nlines",2012-11-12,,,', None),
            ("a,,2012-11-12,,,", "4: `do` needs `task`"),
            ("a,b,2012-02-30,,,", '5: `t` is "2012-02-30", but February 2012 has no day 30'),
            ("a,b,2012-10-02,2012-10-01,,", "6: `end` is before `t`"),
            ("a,b,2012-11-12,2013-11-12,,", "7: `end` is 365.0 days after `t`"),
            ("a,b,2012-11-12,,x|y,", "8: `objects` has 2 items, but the rule `limits.objects`"),
            (
                "a,b,2012-11-12,,,#N/A",
                '9: `importance` must be a number from 0 to 1, but it is "#N',
            ),
            ("a,b,2012-11-12,,,0,5", "10: it has more cells than the header"),
            ('a,"b" c,2012-11-12,,,', "11: a quoted cell is not closed"),
            ('a,b,"18,000",,,', '12: `t` is "18,000", which could have decimals or thousands'),
            ("a,b,21:14,,,", "13: `t` must be ticks or a date"),
            ("a,b,2012-11-12,,['x'],", "14: `objects` is ['x'], as Python prints a list"),
            ("a,c,2012-11-13,,,", None),
        ]
        text = "actor,task,t,end,objects,importance\n" + "\n".join(row for row, _ in rows)
        status, output, problems = self.load(text, "--json", world="strict")
        found = [f"{p['line']}: {p['message']}" for p in json.loads(output)["problems"]]
        for problem, start in zip(found, [words for _, words in rows if words], strict=True):
            self.assertTrue(problem.startswith(start), problem)
            self.assertIn(f"rows:{problem}\n", problems)
        self.assertEqual((status, self.call("stats", world="strict")["episodes"]), (1, 0))
        self.assertEqual(self.call("configure", world="strict")["rules"]["epoch"], "")
        status, output, _ = self.load(text, "--skip-bad", world="strict")
        self.assertEqual(output, "Imported 2 rows, and skipped 11. Day 0 is Monday 2012-11-12.\n")
        self.assertEqual((status, self.starts()), (0, [0, DAY]))

    def test_a_broken_object_does_not_take_its_neighbours(self):
        broken = ['{"actor": "a", "task": ["b",\n', '{"actor": "a\n', "7\n", '{"actor":\n']
        text = "oops\n" + ROW + "".join(line + ROW for line in broken)
        summary = json.loads(self.load(text, "--skip-bad", "--json")[1])
        self.assertEqual(summary["imported"], 5)
        self.assertEqual([problem["line"] for problem in summary["problems"]], [1, 3, 5, 7, 9])

    def test_files_that_cannot_load_name_the_cause(self):
        for content, cause in (
            ("", "rows is empty"),
            (HEAD, "rows has no rows"),
            (b"PK\x03\x04....", "save the sheet as CSV"),
            (gzip.compress(ROW.encode() * 9)[:-9], "gzip file that is cut short"),
            (ROW.encode("utf-16")[:-1], "not valid UTF-16LE at line 1"),
            ("Name,task\nAnn,b\n", 'no column `actor`. Line 1 has "Name", "task". Give --map'),
            ("actor,task,Start time\na,b,1\n", 'give --map t="Start time"'),
            ("actor,task,importnce\na,b,1\n", 'give --map importance="importnce"'),
            ("actor,task,Task\na,b,c\n", 'two columns named "Task"'),
            (HEAD + 'a,b,1\na,"c,2\na,d,3\n', "quote on line 3 that is never properly closed"),
        ):
            with self.subTest(cause):
                self.refused(content, "--skip-bad", saying=cause)
        self.refused("[" + ROW, saying="rows:1: this array is never closed")
        self.refused('{"method": "recall", "npc": "a"}', saying="`recall` is not a write")
        self.refused(HEAD + "a,b,1", "--map", "place=Room", saying="no column `room`")

    def test_bad_options(self):
        for flags, cause in (
            (["--map", "Who=actor"], "the argument comes first"),
            (["--set", "actro=Ann"], "did you mean `actor`?"),
            (["--map", "actor"], "--map takes ARG=COLUMN"),
            (["--epoch", "03/04/2012"], "--epoch takes a day"),
            (["--day-first", "--month-first"], "not both"),
            (["--skip"], "--skip is not an option"),
            (["--skip-bad=no"], "--skip-bad=no is not an option"),
            (["--epoch"], "--epoch takes a value"),
            (["-5.csv"], "is one argument too many"),
        ):
            with self.subTest(cause):
                self.refused(ROW, *flags, saying=cause, status=2)

    def test_what_is_left_out_or_looks_alike_gets_a_note(self):
        status, _, notes = self.load("actor,task,Mood\nMarta,Ann's job\nmarta,Ann\u2019s job.\n")
        self.assertEqual(status, 0)
        self.assertIn('left out: "Mood"', notes)
        self.assertIn('"Marta" on line 2 and "marta" on line 3, which stay two names', notes)
        self.assertIn('"Ann\u2019s job." on line 3', notes)
