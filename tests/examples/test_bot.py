"""The example bot, against the built server."""

import json
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from websockets.sync.client import connect

ROOT = Path(__file__).parents[2]
BINARY = os.environ.get("CARDROOM_BIN", ROOT / "target/debug/cardroom")


class ExampleBot(unittest.TestCase):
    def setUp(self):
        data = self.enterContext(tempfile.TemporaryDirectory())
        config = Path(data, "limits.toml")
        # So low that a bot must wait its turn.
        config.write_text("limits.commands = { burst = 20, per_second = 50 }")
        command = [BINARY, "serve", "--listen", "127.0.0.1:0", "--data", data, "--config", config]
        server = self.enterContext(
            subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
        )
        self.addCleanup(server.kill)
        self.url = server.stdout.readline().split()[-1].replace("http", "ws") + "/ws"

    def start_bot(self, table, rounds):
        command = [sys.executable, ROOT / "examples/bot.py", self.url, table, str(rounds)]
        env = {**os.environ, "no_proxy": "127.0.0.1"}
        bot = self.enterContext(
            subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, env=env)
        )
        self.addCleanup(bot.kill)
        return bot

    def create(self, **fields):
        with connect(self.url, proxy=None) as host:
            host.send(json.dumps({"type": "create", "preset": "vegas", "watch": True, **fields}))
            return json.loads(host.recv())["table"]

    def test_it_draws_to_17_declines_insurance_and_tops_up(self):
        table = self.create(rules={"bank": 10}, stack="Ts As 6h 7c Kd 9s 7d 7h Th 4c".split())
        said, _ = self.start_bot(table, 2).communicate(timeout=20)
        self.assertEqual(said, "bust with 26, bank 0\nwin with 20, bank 20\n")

    def test_three_share_a_table(self):
        table = self.create()
        for bot in [self.start_bot(table, 30) for _ in range(3)]:
            said, _ = bot.communicate(timeout=20)
            self.assertEqual((bot.returncode, len(said.splitlines())), (0, 30), said)

    def test_it_says_why_it_cannot_play(self):
        bot = self.start_bot("NOSUCH", 1)
        self.assertIn("NOSUCH", bot.communicate(timeout=20)[0])
        self.assertEqual(bot.returncode, 1)
