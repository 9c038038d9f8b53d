"""The example bots in a club's tournament, against the built server."""

import signal
import subprocess

from contest import Contest, download
from room import BINARY, LANGUAGES


def game(preset, **rules):
    # With no clock, a move that is lost or never made holds the test up, and no time-out hides it.
    return {"preset": preset, "rules": {"turn_seconds": None, "pace_ms": 0, **rules}}


class InATournament(Contest):
    def enter_both(self):
        return [self.enter(language, language) for language in LANGUAGES]

    def test_bots_that_play_alike_end_level_and_their_proofs_hold(self):
        self.set_up(programme="bots", games=[game("vegas", rounds=40)], score="skill")
        bots = [*self.enter_both(), self.enter("python", "Reckless", "--stand", 21)]
        self.teacher.ask("start_tournament")
        python, javascript, reckless = results = [self.result(bot) for bot in bots]
        self.assertEqual((python[:2], python[0], reckless[0]), (javascript[:2], 1, 3))
        listed = {row["name"]: float(row["net"]) for row in self.rows(f"{self.link}/tournament.csv")}
        self.assertEqual(listed, {"python": python[1], "javascript": python[1], "Reckless": reckless[1]})
        proofs = "".join(download(link) for *_, links in results for link in links)
        verdict = subprocess.check_output([BINARY, "verify"], input=proofs, text=True)
        self.assertEqual(verdict, "120 proofs checked, and none failed.\n")

    def test_they_play_every_game_through_redeals_and_hidden_bets(self):
        games = [
            game("classic", rounds=30),
            game("duel", rounds=3),
            game("video-poker", rounds=3),
            game("cows-and-bulls", leading_zero=False),
            game("cows-and-bulls"),
        ]
        self.set_up(games=games)
        bots = self.enter_both()
        self.teacher.ask("start_tournament")
        self.assertEqual([len(self.result(bot)[2]) for bot in bots], [5, 5])

    def test_they_play_on_as_themselves_after_the_server_is_killed(self):
        self.set_up(programme="bots", games=[game("vegas", rounds=80)])
        bots = self.enter_both()
        # The teacher never moves, so the tournament cannot end before the crash.
        self.teacher.ask("enter", playing=True)
        self.teacher.send("start_tournament")

        def bots_are(has_got_there):
            def check(frame):
                rows = frame["tournament"]["ranking"] if frame["type"] == "club" else []
                return sum(bool(has_got_there(row.get("stage", {}))) for row in rows) == 2

            return check

        table = self.teacher.until(lambda frame: frame["you"]["table"])["you"]["table"]
        self.teacher.send("join", table=table)
        self.teacher.until(bots_are(lambda stage: stage.get("done") or stage.get("rounds_left", 80) < 80))
        self.server.kill()
        self.server.wait()
        for bot in bots:
            self.assertIn("lost its connection", bot.stdout.readline())
        self.serve(self.address)
        teacher = self.connect(token=self.teacher.token)
        teacher.ask("join", table=table)
        teacher.send("join_club", club=self.code)
        teacher.until(bots_are(lambda stage: stage.get("done")))
        teacher.ask("end_stage")
        results = [self.result(bot) for bot in bots]
        self.assertEqual(results[0][:2], results[1][:2])
        for *_, (link,) in results:
            self.assertEqual(len(download(link).splitlines()), 80)

    def test_they_wait_out_a_past_and_a_cancelled_tournament_and_keep_their_season(self):
        for is_cancelled_first in (False, True):
            bots = self.enter_both()
            if is_cancelled_first:
                self.set_up(programme="bots")
                self.teacher.ask("start_tournament")
                self.teacher.ask("cancel_tournament")
            self.set_up(programme="bots", games=[game("vegas", rounds=2)])
            self.teacher.ask("start_tournament")
            self.assertEqual([self.result(bot)[0] for bot in bots], [1, 1])
        season = {row["name"]: row["tournaments"] for row in self.rows(f"{self.link}/season.csv")}
        self.assertEqual(season, {"python": "2", "javascript": "2"})

    def test_a_stage_that_is_ended_early_still_gives_them_a_rank(self):
        self.set_up(programme="bots")
        bots = self.enter_both()
        self.teacher.ask("start_tournament")
        self.teacher.ask("end_stage")
        self.assertIn(1, [self.result(bot)[0] for bot in bots])

    def test_ctrl_c_stops_a_bot_without_a_traceback(self):
        for bot in self.enter_both():
            bot.send_signal(signal.SIGINT)
            self.assertEqual(self.finish(bot, status=130), "")

    def test_a_link_is_taken_as_it_was_pasted(self):
        for language in LANGUAGES:
            for link in [
                f" {self.link}/?from=chat#top ",
                f"ws://{self.address}/c/{self.code}",
                f"{self.address}/c/{self.code.lower()}",
                self.link.upper().replace("/", "／"),
            ]:
                with self.subTest(language=language, link=link):
                    self.enter(language, f"Ada’s {language}", link=link).kill()

    def test_a_bot_that_is_removed_says_so(self):
        for language, bot in zip(LANGUAGES, self.enter_both(), strict=True):
            self.teacher.ask("remove_member", member=language)
            self.assertEqual(self.finish(bot, status=1), f"{language} is no longer in the club.\n")
