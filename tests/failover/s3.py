"""SeaweedFS as an S3 server, on loopback alone."""

import contextlib
import json
import os
import secrets
import socket
import subprocess
import time

from machines import PATIENCE

BUCKET = "replicas"
SERVERS = ("master", "volume", "filer", "s3")


def free_ports(count):
    with contextlib.ExitStack() as stack:
        listeners = [
            stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(count)
        ]
        return [listener.getsockname()[1] for listener in listeners]


class S3Server:
    def __init__(self, folder):
        folder.mkdir()
        self.folder = folder
        names = [f"{server}.port{kind}" for server in SERVERS for kind in ("", ".grpc")]
        self.ports = dict(zip(names, free_ports(len(names)), strict=True))
        key, secret = secrets.token_hex(10), secrets.token_hex(20)
        identity = {
            "name": "litestream",
            "credentials": [{"accessKey": key, "secretKey": secret}],
            "actions": ["Admin", "Read", "Write", "List"],
        }
        (folder / "s3.json").write_text(json.dumps({"identities": [identity]}))
        endpoint = f"http://127.0.0.1:{self.ports['s3.port']}"
        self.settings = {
            "REPLICA_URL": f"s3://{BUCKET}/game?region=us-east-1&endpoint={endpoint}",
            "AWS_ACCESS_KEY_ID": key,
            "AWS_SECRET_ACCESS_KEY": secret,
            "AWS_REGION": "us-east-1",
            "AWS_ENDPOINT_URL": endpoint,
            "AWS_EC2_METADATA_DISABLED": "true",
        }
        self.environment = {"PATH": os.environ["PATH"], "HOME": str(folder), **self.settings}
        self.process = None

    def start(self):
        flags = {
            **self.ports,
            "dir": self.folder,
            "ip": "127.0.0.1",
            "ip.bind": "127.0.0.1",
            "master.peers": "none",
            "master.telemetry": "false",
            "master.volumeSizeLimitMB": 1024,
            "volume.max": 32,
            "volume.minFreeSpace": "100MiB",
            "s3": "true",
            "s3.config": self.folder / "s3.json",
            "s3.port.iceberg": 0,
        }
        with (self.folder / "log").open("a") as log:
            self.process = subprocess.Popen(
                ["weed", "server", *(f"-{name}={value}" for name, value in flags.items())],
                cwd=self.folder,
                env=self.environment,
                stdout=log,
                stderr=log,
            )
        deadline = time.monotonic() + PATIENCE
        while not self.is_listening():
            is_alive = self.process.poll() is None and time.monotonic() < deadline
            assert is_alive, (self.folder / "log").read_text()
            time.sleep(0.1)

    def is_listening(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.ports["s3.port"])) == 0

    def make_bucket(self):
        master = f"127.0.0.1:{self.ports['master.port']}.{self.ports['master.port.grpc']}"
        subprocess.run(
            ["weed", "shell", f"-master={master}"],
            input=f"s3.bucket.create -name {BUCKET}\n".encode(),
            cwd=self.folder,
            env=self.environment,
            capture_output=True,
            timeout=PATIENCE,
            check=True,
        )

    def stop(self):
        if self.process:
            self.process.kill()
            self.process.wait()
