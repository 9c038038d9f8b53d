"""Times a whole bot contest, under the default limits and from one address. Not a test.

CARDROOM_BIN=target/release/cardroom python3 tests/examples/measure.py LANGUAGE chips|skill BOTS
"""

import sys
import time

from contest import Contest


class Measured(Contest):
    config = ""

    def measure(self, language, score, count):
        self.set_up(programme="bots", score=score)
        bots = [self.enter(language, f"Copy{number}") for number in range(count)]
        started = time.monotonic()
        self.teacher.ask("start_tournament")
        for bot in bots:
            bot.wait()
        seconds = time.monotonic() - started
        results = {self.result(bot)[:2] for bot in bots}
        print(f"{count} bots in {language}, by {score}: {seconds:.1f} s. Ranks and nets: {results}")
        self.assertEqual(len(results), 1, "bots that play alike must end level")


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    contest = Measured()
    try:
        contest.setUp()
        contest.measure(sys.argv[1], sys.argv[2], int(sys.argv[3]))
    finally:
        contest.doCleanups()
