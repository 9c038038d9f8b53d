"""The example bots at an ordinary table, against the built server."""

import os
from unittest.mock import patch

from room import LANGUAGES, Room


class AtATable(Room):
    def create(self, preset="vegas", **fields):
        return self.connect().ask("create", preset=preset, watch=True, **fields)["table"]

    def test_it_draws_to_17_declines_insurance_and_tops_up(self):
        for language in LANGUAGES:
            table = self.create(rules={"bank": 10}, stack="Ts As 6h 7c Kd 9s 7d 7h Th 4c".split())
            said = self.finish(self.start_bot(language, self.url, table, 2))
            self.assertEqual(said, "bust with 26, bank 0\nwin with 20, bank 20\n", language)

    def test_it_stands_on_the_total_that_it_is_given(self):
        for language in LANGUAGES:
            table = self.create(stack="Ts Kd 6h 7c".split())
            said = self.finish(self.start_bot(language, self.url, table, 1, "--stand", 16))
            self.assertEqual(said, "lose with 16, bank 9990\n", language)

    def test_three_share_a_table(self):
        table = self.create()
        for bot in [self.start_bot(language, self.url, table, 30) for language in (*LANGUAGES, "python")]:
            self.assertEqual(len(self.finish(bot).splitlines()), 30)

    def test_it_says_why_it_cannot_play(self):
        for language in LANGUAGES:
            for words, cause in [
                ((self.url, "NOSUCH", 1), "NOSUCH"),
                ((self.url, self.create("duel"), 1), "only blackjack"),
                ((f"http://{self.address}/c/K7QM2X4PAB", "Ada"), "K7QM2X4PAB"),
                ((f"http://{self.address}/t/MAIN", "Ada"), "/c/CODE"),
                ((f"http://{self.address}/c/K7QM2X4PAB",), "CLUB_LINK NAME"),
                ((f"http://{self.address}/cards/c/K7QM2X4PAB", "Ada"), f"ws://{self.address}/cards/ws"),
                ((f"https://{self.address}/c/K7QM2X4PAB", "Ada"), f"wss://{self.address}/ws"),
            ]:
                with self.subTest(language=language, words=words):
                    said = self.finish(self.start_bot(language, *words), status=1)
                    self.assertIn(cause, said)
                    self.assertLessEqual(len(said.splitlines()), 3, said)


class AtAPrivateServer(Room):
    def setUp(self):
        self.enterContext(patch.dict(os.environ, CARDROOM_PASSWORD="open sesame"))
        super().setUp()

    def test_it_gives_the_password_in_its_environment(self):
        for language in LANGUAGES:
            self.assertIn("bank", self.finish(self.start_bot(language, self.url, "MAIN", 1)))
