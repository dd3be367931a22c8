"""Drives the real daemon over HTTP, with Python's own client and with bare sockets."""

import http.client
import json
import re
import socket
import sys
import unittest
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "support"))
from launching import PATIENCE, eventually, scratch_folder, spawn_daemon


def request_head(path, size, *headers):
    lines = [f"POST {path} HTTP/1.1", "Host: localhost", f"Content-Length: {size}", *headers]
    return "\r\n".join([*lines, "", ""]).encode()


def read_reply(stream):
    with http.client.HTTPResponse(stream) as reply:
        reply.begin()
        return reply.status, json.loads(reply.read())


class WebTest(unittest.TestCase):
    """Each test starts its own daemon, whose disk is "full" or "slow" while that file exists."""

    def setUp(self):
        self.folder = scratch_folder(self.addCleanup)
        self.listen = f"unix:{self.folder}/socket"
        self.token = None

    def log(self):
        return (self.folder / "log").read_text()

    def eventually(self, condition):
        return eventually(condition, self.log)

    def spawn(self, *flags):
        places = ["--listen", self.listen, "--http", "127.0.0.1:0"]
        self.daemon = spawn_daemon(self.folder, *places, *flags, faulty=True)
        self.addCleanup(self.stop, self.daemon)

    def launch(self, *flags):
        self.spawn(*flags)
        self.port = int(self.eventually(lambda: re.search(r"HTTP on \S+:(\d+)", self.log()))[1])

    def start(self, *flags):
        self.launch(*flags)
        self.eventually(lambda: re.search(r"\bready\b", self.log()))

    def stop(self, daemon):
        if daemon.returncode is not None:
            return
        self.set_disk("slow", False)
        self.set_disk("full", False)
        daemon.terminate()
        self.assertEqual(daemon.wait(PATIENCE), 0, self.log())

    def set_disk(self, condition, on):
        switch = self.folder / condition
        switch.touch() if on else switch.unlink(missing_ok=True)

    def token_flags(self):
        for name in "game", "admin":
            (self.folder / name).write_text(f"{name}-s3cret\n")
        return "--token-file", self.folder / "game", "--admin-token-file", self.folder / "admin"

    def connect(self, data=b""):
        stream = socket.create_connection(("127.0.0.1", self.port), PATIENCE)
        self.addCleanup(stream.close)
        stream.sendall(data)
        return stream

    def connect_to_socket(self):
        stream = socket.socket(socket.AF_UNIX)
        self.addCleanup(stream.close)
        stream.settimeout(PATIENCE)
        stream.connect(self.listen.removeprefix("unix:"))
        return stream

    def fetch(self, verb, path, body=None, **headers):
        """Gives the status and the body, and leaves the reply's headers in self.headers."""
        if self.token:
            headers.setdefault("Authorization", f"Bearer {self.token}")
        connection = http.client.HTTPConnection("127.0.0.1", self.port, PATIENCE)
        try:
            connection.request(verb, path, body, headers)
            reply = connection.getresponse()
            self.headers, text = reply.headers, reply.read().decode()
        finally:
            connection.close()
        is_json = text and self.headers["Content-Type"] == "application/json"
        return reply.status, json.loads(text) if is_json else text

    def post(self, method, body, **headers):
        body = json.dumps(body) if isinstance(body, (dict, list)) else body
        return self.fetch("POST", f"/v1/{method}", body, **headers)

    def call(self, method, **args):
        status, result = self.post(method, args)
        self.assertEqual(status, 200, result)
        return result

    def batch(self, *calls):
        status, answers = self.post("batch", list(calls))
        self.assertEqual((status, len(answers)), (200, len(calls)), answers)
        return answers

    def assert_refused(self, reply, status, code, words=""):
        self.assertEqual((reply[0], reply[1].get("error", {}).get("code")), (status, code), reply)
        self.assertIn(words, reply[1]["error"]["message"])
