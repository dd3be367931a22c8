"""`hearsay mcp` on raw lines: what no good client sends, and what a model must not reach."""

import json
import subprocess

from daemon import DaemonTest

VERSION_KEY = "io.modelcontextprotocol/protocolVersion"


def request(method, id=1, **params):
    return {"jsonrpc": "2.0", "id": id, "method": method, "params": params}


def use(tool, **arguments):
    return request("tools/call", name=tool, arguments=arguments)


class McpTest(DaemonTest):
    def serve(self, *messages, flags=("--npc", "marta")):
        lines = [m if isinstance(m, bytes) else json.dumps(m).encode() for m in messages]
        done = subprocess.run(
            self.command("mcp", *flags), input=b"\n".join(lines), capture_output=True, check=True
        )
        return [json.loads(line) for line in done.stdout.splitlines()]

    def results(self, *messages, **how):
        results = [response["result"] for response in self.serve(*messages, **how)]
        return [(result["isError"], result["content"][0]["text"]) for result in results]

    def test_a_bad_message_gets_its_error_and_the_next_is_served(self):
        cases = [
            (b"{", None, -32700),
            (b'"\xff"', None, -32700),
            (b"\0", None, -32700),
            (b"[" * 100000, None, -32700),
            (b"x" * (5 << 20), None, -32600),
            (b"7", None, -32600),
            ([], None, -32600),
            ([request("ping")] * 101, None, -32600),
            (request("ping", id=None), None, -32600),
            ({"id": "a", "method": "ping"}, "a", -32600),
            (request("resources/list", id=0), 0, -32601),
            ({**request("ping"), "params": [1]}, 1, -32602),
            (request("initialize"), 1, -32602),
            (request("tools/call"), 1, -32602),
            (request("tools/call", name="search", arguments="pie"), 1, -32602),
            (use("search\0"), 1, -32602),
            (request("tools/list", _meta={VERSION_KEY: "1999-01-01"}), 1, -32022),
        ]
        *errors, last = self.serve(*(case[0] for case in cases), request("ping"))
        self.assertEqual([(e["id"], e["error"]["code"]) for e in errors], [c[1:] for c in cases])
        self.assertEqual(last, {"jsonrpc": "2.0", "id": 1, "result": {}})

    def test_only_requests_are_answered_or_carried_out(self):
        notification = use("remember", text="Hm.")
        del notification["id"]
        silent = [b"", b" \r", notification, [notification], {"id": 1, "result": {}}]
        (batch,) = self.serve(*silent, [request("ping", id=5), notification])
        self.assertEqual([response["id"] for response in batch], [5])
        self.assertEqual(self.call("npcs")["npcs"], [])

    def test_a_version_is_kept_if_it_is_known(self):
        asked = [request("initialize", protocolVersion=v) for v in ("2024-11-05", "1999-01-01")]
        versions = [response["result"]["protocolVersion"] for response in self.serve(*asked)]
        self.assertEqual(versions, ["2024-11-05", "2025-11-25"])

    def test_a_bad_argument_is_explained_to_the_model(self):
        self.call("say", npc="marta", text="Buy flour.")
        cases = [
            (use("remember"), "needs `text`"),
            (use("remember", text=["a"]), "`text` must be of the type string"),
            (use("remember", text="a", importance=2), "from 0 to 1"),
            (use("remember", text="a" * 500000), "too_large"),
            (use("search", query="a", limit=1.5), "integer"),
            (use("search"), "`query`"),
            (use("search", when="whenever"), "whenever"),
        ]
        results = self.results(*(case[0] for case in cases))
        for (failed, text), (_, words) in zip(results, cases, strict=True):
            self.assertTrue(failed, text)
            self.assertIn(words, text)
        ((failed, text),) = self.results(use("search", query="flour", when="", limit=None))
        self.assertEqual((failed, "Buy flour." in text), (False, True))

    def test_no_other_mind_or_world_can_be_reached(self):
        self.call("say", npc="martha", text="The gold is in the well.", key="gold")
        self.call("say", world="isle", npc="marta", text="The gold is in the well.")
        digests = [self.call("digest", world=world) for world in ("default", "isle")]
        ways = {"npc": "martha", "world": "isle", "to": "martha", "overheard_by": ["martha"]}
        ways |= {"listener": "marta", "t": 9999, "truth": True}
        calls = [
            use(tool, **usual, **{name: value})
            for tool, usual in (("remember", {"text": "a"}), ("search", {}), ("brief", {}))
            for name, value in ways.items()
        ]
        for failed, text in self.results(*calls):
            self.assertEqual((failed, "has no argument" in text), (True, True))
        self.assertEqual([self.call("digest", world=w) for w in ("default", "isle")], digests)

        looks = use("search", query="martha gold"), use("brief", query="martha gold")
        for _, text in self.results(*looks, use("remember", text="Hm.", key="gold"), *looks):
            self.assertNotRegex(text, "well|martha")
        self.assertIn("well", self.call("recall", npc="martha")["episodes"][0]["text"])
        for _, text in self.results(*looks, flags=("--npc", "marta", "--world", "isle")):
            self.assertIn("well", text)

    def test_secrets_are_kept_from_all_but_those_who_share_them(self):
        self.call("say", npc="wren", to="marta", text="The gold is in the well.", secret=True)
        self.call("do", actor="marta", task="count gold", data={"hidden": "well"})
        looks = use("search", query="gold"), use("brief", query="gold"), use("brief", recent=5)
        for listener, tells in ([], False), (["osric"], False), (["wren"], True):
            flags = ["--npc", "marta", *(f"--listener={each}" for each in listener)]
            told = ["well" in text for _, text in self.results(*looks, flags=flags)]
            self.assertEqual(told, [tells] * 3, listener)

    def test_it_needs_an_npc(self):
        done = subprocess.run(self.command("mcp"), capture_output=True, text=True)
        self.assertEqual((done.returncode, done.stdout, "--npc" in done.stderr), (2, "", True))
