"""Runs a command on a pseudo-terminal, and types at it."""

import fcntl
import os
import pty
import select
import struct
import subprocess
import termios
import time


class Terminal:
    def __init__(self, command, environment):
        self.screen, device = pty.openpty()
        fcntl.ioctl(device, termios.TIOCSWINSZ, struct.pack("4H", 24, 72, 0, 0))
        self.process = subprocess.Popen(
            ["setsid", "--ctty", *command],
            stdin=device,
            stdout=device,
            stderr=device,
            env=environment,
        )
        os.close(device)
        self.shown = b""
        self.unread = 0

    def wait_for(self, words):
        """Gives what has been shown since the last wait, up to those words."""
        deadline = time.monotonic() + 60
        while (found := self.shown.find(words.encode(), self.unread)) < 0:
            if not select.select([self.screen], [], [], max(0, deadline - time.monotonic()))[0]:
                raise AssertionError(f"no {words!r} in {self.shown[self.unread :]!r}")
            self.shown += os.read(self.screen, 65536)
        start, self.unread = self.unread, found + len(words.encode())
        return self.shown[start : self.unread].decode()

    def type(self, keys, then):
        """Waits until the editor has the terminal, or the kernel would edit the line itself."""
        deadline = time.monotonic() + 60
        while termios.tcgetattr(self.screen)[3] & termios.ICANON and time.monotonic() < deadline:
            time.sleep(0.001)
        os.write(self.screen, keys.encode())
        return self.wait_for(then)

    def enter(self, keys):
        """Gives the answer."""
        self.type(keys + "\r", "\n")
        return self.wait_for("> ")

    def close(self):
        self.process.kill()
        self.process.wait()
        os.close(self.screen)
