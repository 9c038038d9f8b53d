"""A server of a test's own, an organiser at it, and the example bots."""

import json
import os
import subprocess
import sys
import tempfile
import unittest
from functools import cache
from pathlib import Path

from websockets.sync.client import connect

ROOT = Path(__file__).parents[2]
BINARY = Path(os.environ.get("CARDROOM_BIN", ROOT / "target/debug/cardroom")).resolve()
LANGUAGES = ("python", "javascript")
PATIENCE_SECONDS = 60


@cache
def command_for(language):
    """As the manual gives it."""
    if language == "python":
        return [sys.executable, ROOT / "examples/bot.py"]
    major = int(subprocess.check_output(["node", "--print", "parseInt(process.versions.node)"]))
    flags = ["--experimental-websocket", "--no-warnings"] if major < 22 else []
    return ["node", *flags, ROOT / "examples/bot.mjs"]


class Room(unittest.TestCase):
    # So low that a bot must wait its turn.
    config = "limits.commands = { burst = 20, per_second = 50 }"

    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (self.folder / "config.toml").write_text(self.config)
        self.serve("127.0.0.1:0")

    def spawn(self, command, **options):
        process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=self.folder, **options)
        self.enterContext(process)
        self.addCleanup(process.kill)
        return process

    def serve(self, address):
        command = [BINARY, "serve", "--listen", address, "--data", "data", "--config", "config.toml"]
        self.server = self.spawn(command, stderr=subprocess.DEVNULL)
        self.address = self.server.stdout.readline().split("//")[-1].strip()
        self.url = f"ws://{self.address}/ws"

    def start_bot(self, language, *words):
        env = {**os.environ, "no_proxy": "127.0.0.1"}
        return self.spawn([*command_for(language), *map(str, words)], stderr=subprocess.STDOUT, env=env)

    def finish(self, bot, status=0):
        """What it has said that is yet to be read."""
        bot.wait(PATIENCE_SECONDS)
        said = bot.stdout.read()
        self.assertEqual(bot.returncode, status, said)
        return said

    def connect(self, **hello):
        person = Person(self.enterContext(connect(self.url, proxy=None, max_queue=None)))
        person.token = person.ask("hello", **hello)["token"]
        return person


class Person:
    def __init__(self, socket):
        self.socket = socket

    def until(self, is_wanted):
        while not is_wanted(frame := json.loads(self.socket.recv(PATIENCE_SECONDS))):
            pass
        return frame

    def send(self, kind, **fields):
        self.socket.send(json.dumps({"type": kind, **fields}))

    def ask(self, kind, **fields):
        self.send(kind, id=1, **fields)
        answer = self.until(lambda frame: "id" in frame)
        assert answer["type"] != "error", answer
        return answer
