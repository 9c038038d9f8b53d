"""A club whose organiser sits out, for the example bots to play in."""

import csv
import io
import re
from urllib.request import ProxyHandler, build_opener

from room import Room


def download(url):
    with build_opener(ProxyHandler({})).open(url) as answer:
        return answer.read().decode()


class Contest(Room):
    def setUp(self):
        super().setUp()
        self.teacher = self.connect(name="Teacher")
        club = self.teacher.ask("create_club", name="Class")
        self.code, self.link = club["club"], club["invite"]

    def set_up(self, **plan):
        self.teacher.ask("create_tournament", **{"break_seconds": 0, **plan})
        self.teacher.ask("enter", playing=False)

    def enter(self, language, name, *words, link=None):
        bot = self.start_bot(language, link or self.link, name, *words)
        self.assertEqual(bot.stdout.readline(), f"{name} is in Class.\n")
        return bot

    def result(self, bot):
        """The rank and net that it printed, and the links to its proofs."""
        said = self.finish(bot)
        found = re.search(r": rank (\d+) of \d+, net ([-\d.]+)", said)
        self.assertTrue(found, said)
        return int(found[1]), float(found[2]), re.findall(r"Proofs: (\S+)", said)

    def rows(self, url):
        return list(csv.DictReader(io.StringIO(download(url))))
