"""The Luanti mod, in a headless server that listens on loopback and announces itself nowhere."""

import json
import os
import re
import shutil
import socket
import subprocess
import time
from pathlib import Path

from guarantees import methods_of_the_daemon
from harness import PATIENCE, ROOT, SDK, DaemonTest, eventually, free_port, require

# On Debian, the one on the PATH is a script that uses the system's own configuration and log.
FOLDERS = [
    f"{root}/usr/{folder}"
    for root in ("", ROOT / "build" / "tools")
    for folder in ("libexec/luanti", "lib/minetest")
]
PLACES = os.pathsep.join([*FOLDERS, os.environ["PATH"]])
SERVER = shutil.which("luantiserver", path=PLACES) or shutil.which("minetestserver", path=PLACES)
SETTINGS = {
    "bind_address": "127.0.0.1",
    "ipv6_server": "false",
    "server_announce": "false",
    "serverlist_url": "",
    "secure.http_mods": "hearsay",
    "prometheus_listener_address": "127.0.0.1:0",  # or each server would want the same port
    "mg_name": "singlenode",
    "dedicated_server_step": "0.005",
    "time_speed": "0",
}


def setUpModule():
    require(SERVER, "the Luanti server is not installed")


class Luanti:
    def __init__(self, folder, settings):
        self.world, self.log = folder, folder / "log"
        mods = folder / "game" / "mods"
        shutil.copytree(SDK / "luanti" / "hearsay", mods / "hearsay")
        shutil.copytree(Path(__file__).with_name("luanti_puppet"), mods / "luanti_puppet")
        (folder / "game" / "game.conf").write_text("title = Empty\n")
        (folder / "world.mt").write_text("gameid = empty\nbackend = dummy\n")
        settings = {**SETTINGS, "port": free_port(socket.SOCK_DGRAM), **settings}
        config = folder.with_suffix(".conf")
        config.write_text("".join(f"{name} = {value}\n" for name, value in settings.items()))
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                [SERVER, "--world", folder, "--config", config, "--logfile", ""],
                stdout=log,
                stderr=log,
                env={"HOME": str(folder.parent)},
            )

    def order(self, lua):
        """Runs it in a server step, so a step that was held up would fail the test."""
        (self.world / "draft").write_text(lua)
        (self.world / "draft").rename(self.world / "order")
        reply = self.world / "reply"
        eventually(lambda: reply.exists() or self.process.poll() is not None, self.log.read_text)
        assert reply.exists(), self.log.read_text()
        value = json.loads(reply.read_text()).get("value")
        reply.unlink()
        return value

    def until(self, expression):
        return eventually(lambda: self.order(f"return {expression}"), self.log.read_text)

    def until_trouble(self, code):
        self.until(f"(hearsay.status().trouble or {{}}).code == '{code}'")

    def drain(self):
        self.until("hearsay.status().queued == 0")

    def kill(self):
        self.process.kill()
        self.process.wait()


class LuantiTest(DaemonTest):
    def setUp(self):
        super().setUp()
        self.daemon.http = f"127.0.0.1:{free_port()}"

    def play(self, world="village", **settings):
        """A server with one villager, Marta, beside the player."""
        settings["hearsay.url"] = f"http://{self.daemon.http}"
        game = Luanti(self.folder / world, settings)
        self.addCleanup(game.kill)
        game.order("puppet.command('villager', 'Marta')")
        self.assertIn("listening on 127.0.0.1:", game.log.read_text())
        return game

    def assert_as_if_undisturbed(self, game, digs):
        calm = self.play("calm")
        calm.order(f"puppet.dig(1, {digs})")
        for each in (calm, game):
            each.order("hearsay.send('advance', {t = 40000})")
            each.drain()
        self.assertGreater(self.daemon.call("stats", world="calm")["episodes"], digs)
        self.assertEqual(self.daemon.digest("village"), self.daemon.digest("calm"))

    def test_it_knows_which_methods_are_writes(self):
        source = (SDK / "luanti" / "hearsay" / "client_session.lua").read_text()
        listed = re.search(r"\[\[(.*?)\]\]", source, re.DOTALL)[1]
        self.assertEqual(set(listed.split()), methods_of_the_daemon("WRITE"))

    def test_a_line_is_found_by_its_vector(self):
        self.daemon.start()
        game = self.play()
        game.order("""
            local npc = "villager:Marta"
            hearsay.send("say", {npc = "sam", to = npc, text = "Hi, 派对!", vector = {0.5, -0.25}})
            hearsay.send("say", {npc = "sam", to = npc, text = "Two loaves.", vector = {-1, 0.125}})
            puppet.request("search", {npc = npc, vector = {0.9, -0.4}, limit = 1})
        """)
        self.assertEqual(
            game.until("puppet.outcomes[1]")["hits"][0]["episode"]["text"], "Hi, 派对!"
        )

    def test_a_villager_sees_what_is_near_and_answers_in_chat(self):
        self.daemon.token = "sesame-sesame-sesame"
        self.daemon.start()
        game = self.play(**{"secure.hearsay.token": self.daemon.token})
        game.order("""
            local sam, far = puppet.player, vector.new(99, 0, 0)
            puppet.happen("dignodes", sam.pos, {name = "default:gold_ore"}, sam)
            puppet.happen("dignodes", far, {name = "default:diamond"}, sam)
            puppet.happen("dignodes", sam.pos, {name = "default:sand"}, nil)
            puppet.happen("placenodes", sam.pos, {name = "default:torch"}, sam)
            puppet.happen("item_eats", 2, nil, ItemStack("default:apple"), sam)
            local kit = {get_player_name = function() return "kit" end}
            function kit.get_hp() return 0 end -- which spares it the engine's knockback
            puppet.happen("punchplayers", kit, sam)
            select(2, next(minetest.luaentities)):on_punch(sam)
            puppet.happen("dieplayers", sam)
            puppet.command("ask", "what did sam do today?")
        """)
        answer = game.until("puppet.chat[1]")
        for words in ("you dig", "gold ore", "torch", "apple", "Kit", "die"):
            self.assertIn(words, answer)
        self.assertNotRegex(answer, "diamond|sand")
        seen = self.daemon.call("recall", world="village", npc="villager:Marta", via="saw")
        tasks = [episode["task"][0] for episode in seen["episodes"]]
        self.assertEqual(tasks, ["dig", "place", "eat", "hit", "hit", "die", "question"])
        game.order("puppet.player.pos = vector.new(99, 0, 0)")
        self.assertIn("nobody near", game.order("return puppet.command('ask', 'who?')"))

    def test_a_killed_player_is_dead_until_they_respawn(self):
        self.daemon.start()
        game = self.play()

        def is_dead_after(lua):
            game.order(lua)
            game.drain()
            return self.daemon.call("describe", world="village", id="sam")["dead"]

        kill = """
            local kit = table.copy(puppet.player)
            function kit.get_player_name() return "kit" end
            puppet.happen("dieplayers", puppet.player, {type = "punch", object = kit})
        """
        self.assertTrue(is_dead_after(kill))
        [seen] = self.daemon.call("recall", world="village", npc="villager:Marta")["episodes"]
        self.assertEqual((seen["actor"], seen["target"], seen["fatal"]), ("kit", "sam", True))
        self.assertFalse(is_dead_after("puppet.happen('respawnplayers', puppet.player)"))
        self.assertFalse(is_dead_after("puppet.happen('dieplayers', puppet.player, {type='fall'})"))

    def test_a_villager_keeps_a_secret_from_a_player_unless_they_saw_it(self):
        self.daemon.start()
        game = self.play()
        game.order("""
            local deed = {actor = "villager:Marta", task = "steal", secret = true, importance = 0.9}
            deed.t, deed.objects, deed.witnesses = hearsay.now(), "cake", "sam"
            hearsay.send("do", deed)
            deed.task, deed.objects, deed.witnesses = "bury", "jewel", nil
            hearsay.send("do", deed)
            puppet.command("ask", "what did you do today?")
        """)
        answer = game.until("puppet.chat[1]")
        self.assertIn("cake", answer)
        self.assertNotIn("jewel", answer)

    def test_a_player_learns_the_answer_and_the_villager_remembers_the_question(self):
        self.daemon.start()
        game = self.play()
        game.order("""
            local deed = {actor = "kit", task = "sing", key = "song", witnesses = "villager:Marta"}
            hearsay.send("do", deed)
            puppet.command("ask", "what did kit do?")
        """)
        self.assertIn("Kit", game.until("puppet.chat[1]"))
        [heard] = self.daemon.call("recall", world="village", npc="sam", key="song")["episodes"]
        self.assertEqual(heard["via"], "heard")
        asked = self.daemon.call("recall", world="village", npc="villager:Marta", actor="sam")
        self.assertEqual([each["target"] for each in asked["episodes"]], ["kit"])

    def test_a_player_can_follow_up_and_gets_a_line_for_nonsense(self):
        self.daemon.start()
        game = self.play()
        game.order("""
            local deed = {actor = "villager:Marta", task = "bake", why = "hunger"}
            hearsay.advance()
            hearsay.send("do", deed)
            hearsay.send("do", {actor = "villager:Marta", task = "sing"})
            puppet.command("ask", "when did you bake?")
        """)
        game.until("puppet.chat[1]")
        game.order("""
            local args = {npc = "sam", other = "villager:Marta", question = "blue the of"}
            puppet.request("inquire", args)
            puppet.command("ask", "blue the of")
        """)
        self.assertEqual(game.until("puppet.chat[2]"), game.until("puppet.outcomes[1]")["text"])
        game.order("puppet.command('ask', 'why?')")
        self.assertIn("hunger", game.until("puppet.chat[3]"))

    def test_kills_in_mid_stream_leave_the_digest_of_an_undisturbed_run(self):
        game = self.play()
        for done in range(0, 450, 150):
            game.order(f"puppet.dig({done + 1}, {done + 50})")
            game.until_trouble("connection")
            self.daemon.start()
            game.drain()
            # The batch under way is never read, or else is applied and never reaches the disk.
            if done == 150:
                self.daemon.freeze(True)
            else:
                self.daemon.set_disk("slow", True)
            game.order(f"puppet.dig({done + 51}, {done + 100})")
            game.order(f"puppet.dig({done + 101}, {done + 150})")
            self.daemon.kill()
            (self.folder / "slow").unlink(missing_ok=True)
        self.daemon.start()
        self.assert_as_if_undisturbed(game, 450)

    def test_a_full_disk_and_bad_messages_lose_nothing_else(self):
        self.daemon.start("--max-message=8K")
        game = self.play()
        game.drain()
        self.daemon.set_disk("full", True)
        game.order("puppet.dig(1, 50)")
        game.until_trouble("storage_failed")
        game.order("""
            puppet.request("do", {text = ("x"):rep(9000)})
            puppet.request("do", {actor = "sam"})
            puppet.dig(51, 100)
        """)
        self.daemon.set_disk("full", False)
        self.assert_as_if_undisturbed(game, 100)
        codes = [refusal["code"] for refusal in game.order("return puppet.outcomes")]
        self.assertEqual(codes, ["too_large", "bad_request"])

    def test_an_erasure_that_cannot_reach_the_files_holds_up_no_later_write(self):
        self.daemon.start()
        game = self.play()
        game.drain()
        (self.daemon.folder / "twin").hardlink_to(self.daemon.folder / "data" / "hearsay.db")
        game.order("puppet.request('erase', {id = 'leaver'}) puppet.dig(1, 20)")
        game.drain()
        self.assertEqual(game.order("return puppet.outcomes[1].code"), "storage_failed")
        self.assertGreater(self.daemon.call("stats", world="village")["episodes"], 20)

    def test_queries_and_what_makes_room_overtake_held_writes(self):
        self.daemon.start()
        game = self.play()
        game.order("hearsay.send('save', {name = 'dawn'})")
        game.drain()
        self.daemon.fill_memory()
        game.order("puppet.dig(1, 50)")
        game.until_trouble("overloaded")
        game.order("""
            puppet.request("unsave", {name = "dawn"})
            puppet.request("saves", {})
            puppet.request("advance", {t = 0})
        """)
        game.until("#puppet.outcomes == 3")
        self.assertEqual(self.daemon.call("saves", world="village")["saves"], [])
        self.assertIn("clock", game.order("return puppet.outcomes[3]"))
        self.daemon.restart()
        self.assert_as_if_undisturbed(game, 50)

    def test_a_drop_takes_the_writes_that_it_overtook_with_it(self):
        self.daemon.start()
        game = self.play()
        game.drain()
        self.daemon.fill_memory()
        game.order("puppet.dig(1, 50) puppet.request('do', {actor = 'sam', task = 'nap'})")
        game.until_trouble("overloaded")
        game.order("puppet.request('drop', {}) hearsay.send('do', {actor = 'sam', task = 'wake'})")
        game.until("#puppet.outcomes == 2")
        moot, dropped = game.order("return puppet.outcomes")
        self.assertEqual((moot["code"], dropped["timeline"]), ("stale_timeline", 1))
        self.daemon.restart()
        game.drain()
        self.assertEqual(self.daemon.call("stats", world="village")["episodes"], 1)

    def test_the_queue_is_bounded_and_a_shutdown_empties_it(self):
        game = self.play(**{"hearsay.queue_bytes": 20000})
        game.order("puppet.dig(1, 100)")
        refusal = game.order("return select(2, hearsay.send('entity', {id = ('x'):rep(999)}))")
        self.assertEqual(refusal["code"], "overflow")
        self.assertRegex(game.order("return puppet.command('hearsay', '')"), r"Dropped: [1-9]")
        self.daemon.start()
        game.drain()
        game.order("""
            table.insert(minetest.registered_on_shutdown, 1, function()
                hearsay.send("advance", {t = 77777})
            end)
            minetest.request_shutdown()
        """)
        self.assertEqual(game.process.wait(PATIENCE), 0)
        self.daemon.restart()
        self.assertEqual(self.daemon.call("stats", world="village")["clock"], 77777)

    def test_a_full_queue_drops_an_hours_advance_once(self):
        game = self.play(**{"hearsay.queue_bytes": 20000})
        game.order("while hearsay.send('advance', {t = 0}) do end minetest.set_timeofday(0.9)")
        dropped = [game.order("return hearsay.status().overflows") for _ in range(3)]
        self.assertEqual(dropped[-1], 2)

    def test_an_abandoned_timeline_is_stale_and_its_own_load_is_not(self):
        self.daemon.start()
        game = self.play()
        game.order("puppet.dig(1, 10) hearsay.send('save', {name = 'dawn'}) puppet.dig(11, 20)")
        game.drain()
        self.daemon.freeze(True)
        game.order("hearsay.send('load', {name = 'dawn'}) puppet.dig(21, 30)")
        self.daemon.restart()
        game.drain()
        self.assertEqual(game.order("return hearsay.status().timeline"), 1)

        # Without HTTP, so that the load comes before the resending.
        self.daemon.kill()
        game.order("puppet.dig(31, 40) puppet.request('stats', {})")
        game.until_trouble("connection")
        http, self.daemon.http = self.daemon.http, "off"
        self.daemon.start()
        self.daemon.http = http
        self.daemon.call("sync", [("load", {"name": "dawn"})], world="village")
        at_dawn = self.daemon.digest("village")
        self.daemon.restart()
        self.assertEqual(game.until("puppet.outcomes[1]")["code"], "stale_timeline")
        refusal = game.order("return select(2, hearsay.send('advance', {t = 99999}))")
        self.assertEqual(refusal["code"], "stale_timeline")
        self.assertEqual(self.daemon.digest("village"), at_dawn)

        game.order("puppet.command('hearsay', 'join') puppet.dig(41, 41)")
        game.drain()
        self.assertNotEqual(self.daemon.digest("village"), at_dawn)

    def test_its_own_load_or_drop_may_outlast_the_timeout(self):
        self.daemon.start()
        game = self.play(**{"hearsay.timeout": 1})
        game.order("puppet.dig(1, 10) hearsay.send('save', {name = 'dawn'}) puppet.dig(11, 20)")
        for timeline, call in enumerate(["'load', {name = 'dawn'}", "'drop', {}"], 1):
            game.drain()
            self.daemon.set_disk("slow", True)
            game.order(f"puppet.request({call}) hearsay.send('entity', {{id = 'kit'}})")
            game.until_trouble("connection")
            self.daemon.set_disk("slow", False)
            game.drain()
            self.assertEqual(game.order("return puppet.outcomes")[-1]["timeline"], timeline)
            self.assertEqual(game.order("return hearsay.status().timeline"), timeline)
            self.assertTrue(self.daemon.call("npcs", world="village", match="kit")["npcs"])

    def test_a_batch_that_ran_out_of_time_is_given_more(self):
        host, port = self.daemon.http.split(":")
        with socket.create_server((host, int(port))) as silent:
            silent.settimeout(PATIENCE)
            self.play(**{"hearsay.timeout": 1})
            with silent.accept()[0], silent.accept()[0] as second_try:
                began = time.monotonic()
                second_try.settimeout(PATIENCE)
                while second_try.recv(4096):
                    pass
                self.assertGreater(time.monotonic() - began, 1.3)

    def test_a_restore_is_reported_once_and_the_mod_goes_on(self):
        self.daemon.start()
        self.daemon.call("backup", name="empty")
        game = self.play()
        game.order("""
            hearsay.register_on_lost(function(loss) table.insert(puppet.outcomes, loss.seq) end)
            puppet.dig(1, 10)
        """)
        game.drain()
        self.daemon.restore("empty")
        for number in (11, 12):
            game.order(f"puppet.dig({number}, {number})")
            game.drain()
        self.assertEqual(game.order("return puppet.outcomes"), [0])
        self.assertIn("has gone back", game.order("return puppet.command('hearsay', '')"))
        self.assertEqual(self.daemon.call("stats", world="village", npc="sam")["episodes"], 2)
        [marta] = self.daemon.call("npcs", world="village", match="Marta")["npcs"]
        self.assertEqual(marta["name"], "Marta")

        game.order("hearsay.send('save', {name = 'dawn'}) puppet.request('backup', {name = 'b'})")
        game.order("hearsay.send('load', {name = 'dawn'})")
        game.drain()
        self.daemon.restore("b")
        before = self.daemon.digest("village")
        game.order("puppet.outcomes = {} puppet.dig(13, 13)")
        game.until("hearsay.status().stale")
        self.assertEqual(game.order("return #puppet.outcomes"), 1)
        self.assertEqual(self.daemon.digest("village"), before)

    def test_the_clock_waits_when_the_time_of_day_wraps_before_the_day_count_rises(self):
        times = self.play().order("""
            local times = {}
            for index, clock in ipairs({{3, 0.9999}, {3, 0.0001}, {4, 0}, {4, 0.5}}) do
                minetest.get_day_count = function() return clock[1] end
                minetest.get_timeofday = function() return clock[2] end
                times[index] = hearsay.now() - 4 * 86400
            end
            return times
        """)
        self.assertEqual(times, [-9, -9, 0, 43200])

    def test_the_daemons_clock_follows_luantis_however_far_that_is_ahead(self):
        self.daemon.start()
        game = self.play()
        game.order("puppet.dig(1, 1) minetest.get_day_count = function() return 5000 end")
        game.order("puppet.request('do', {actor = 'sam', task = 'wake', t = hearsay.now()})")
        self.assertIn("id", game.until("puppet.outcomes[1]"))
        self.assertEqual(self.daemon.call("stats", world="village")["day"], 5000)

    def test_punches_leave_a_villager_standing(self):
        game = self.play()
        game.order("""
            local villager = select(2, next(minetest.luaentities)).object
            for _ = 1, 30 do
                villager:punch(villager, 1, {full_punch_interval = 1, damage_groups = {fleshy = 1}})
            end
        """)
        standing = game.order("return hearsay.npcs_near(puppet.player.pos)")
        self.assertEqual(standing, ["villager:Marta"])
