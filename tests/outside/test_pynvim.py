"""pynvim is a stock MessagePack-RPC client. It knows nothing of Hearsay."""

import subprocess
import sys

from daemon import DaemonTest

# In a process of its own, as pynvim takes over signals and the event loop.
SCRIPT = """
import sys
from pynvim.msgpack_rpc import socket_session

session = socket_session(sys.argv[1])
session.request("do", {"actor": "ann", "task": "bake", "t": 30000}, async_=True)
print(session.request("ask", {"question": "what did ann do today?"})["text"])
"""


class Pynvim(DaemonTest):
    def test_it_streams_a_deed_and_asks_about_it(self):
        command = [sys.executable, "-c", SCRIPT, self.address.removeprefix("unix:")]
        done = subprocess.run(command, capture_output=True, text=True, check=False, timeout=60)
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertRegex(done.stdout, r"08:20 +bake")
