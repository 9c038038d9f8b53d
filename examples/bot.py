"""A bot for a table or a club's tournament. To make it your own, change `strategy`.

pip install websockets
python3 bot.py ws://localhost:7076/ws CASINO 10
python3 bot.py http://localhost:7076/c/CODE NAME --stand 16

For a private server, set CARDROOM_PASSWORD.
"""

import argparse
import hashlib
import json
import os
import re
import sys
import time
import unicodedata
from contextlib import closing, suppress
from itertools import permutations
from pathlib import Path
from typing import Any

from websockets.exceptions import ConnectionClosed, WebSocketException
from websockets.sync.client import ClientConnection, connect

Json = dict[str, Any]
RECONNECT_TRIES = 300
USAGE = """bot.py ws://HOST:PORT/ws TABLE ROUNDS [--stand TOTAL]
       bot.py CLUB_LINK NAME [--stand TOTAL]
A club's link ends in /c/CODE."""


def strategy(hand: Json, dealer: Json, actions: list[str], stand_on: int) -> str:
    """One of `actions`, for a hand of blackjack. `hand` and `dealer` have `cards`, `total` and `soft`."""
    return "hit" if hand["total"] < stand_on else "stand"


def choose(update: Json, stand_on: int) -> Json | None:
    """The next move in any game, or None while there is nothing to do."""
    you, view, actions = update["you"], update["view"], update["you"]["actions"]
    own: Json = next((seat for seat in view["seats"] if seat["seat"] == you["seat"]), {})
    if "bet" in actions:
        # A bet can be changed until the deal, so `bet` stays open after it is placed.
        has_bet = own.get("bet") or own.get("bet_hidden")
        return None if has_bet else {"type": "bet", "amount": you["min_bet"]}
    if "insure" in actions:
        return {"type": "insure", "take": False}
    if "hit" in actions and view["game"] == "duel":
        return {"type": "hit" if you["total"] < stand_on else "stand"}
    if "stand" in actions:
        return {"type": strategy(own["hands"][you["hand"]], view["dealer"], actions, stand_on)}
    if "deal" in actions:
        return {"type": "deal", "coins": 1}
    if "draw" in actions:
        ranks = [card[0] for card in view["cards"]]
        return {"type": "draw", "hold": [at for at, rank in enumerate(ranks, 1) if ranks.count(rank) > 1]}
    if "guess" in actions:
        # Those that start with 0 come last, since some arenas refuse them.
        secrets = map("".join, permutations("1234567890", 4))
        digits = next(secret for secret in secrets if all(fits(secret, guess) for guess in you["guesses"]))
        return {"type": "guess", "digits": digits}
    if "top_up" in actions and view["phase"] == "betting":
        return {"type": "top_up"}
    return None


def fits(secret: str, guess: Json) -> bool:
    bulls = sum(a == b for a, b in zip(secret, guess["digits"], strict=True))
    return (bulls, len(set(secret) & set(guess["digits"])) - bulls) == (guess["bulls"], guess["cows"])


class Client:
    """Sends one command at a time. A frame stands alone, so it keeps only the latest of each type."""

    def __init__(self, socket: ClientConnection) -> None:
        self.socket = socket
        self.latest: dict[str, Json] = {}

    def receive(self) -> Json:
        frame: Json = json.loads(self.socket.recv())
        self.latest[frame["type"]] = frame
        return frame

    def ask(self, **command: Any) -> Json:
        while True:
            self.socket.send(json.dumps({**command, "id": 1}))
            while "id" not in (answer := self.receive()) and answer["type"] != "error":
                pass
            if answer["type"] != "error":
                return answer
            if answer["code"] == "stale":
                return self.ask(type="look")
            if answer["code"] not in ("rate_limited", "unavailable", "outcome_unknown"):
                sys.exit(answer["message"])
            # A move carries its prompt, so sending it again cannot make it twice.
            time.sleep(answer.get("retry_after_ms", 1000) / 1000)

    def play_or_wait(self, stand_on: int) -> None:
        update = self.latest.get("update")
        if update and (move := choose(update, stand_on)):
            self.ask(**move, prompt=update["you"]["prompt"])
        else:
            self.receive()

    def close(self) -> None:
        # Whoever goes without `quit` is waited for.
        with suppress(ConnectionClosed):
            self.socket.send(json.dumps({"type": "quit"}))


class TableClient(Client):
    """Prints each result."""

    rounds_played = 0

    def receive(self) -> Json:
        frame = super().receive()
        events = frame.get("events", [])
        hands = [it for it in events if it["type"] == "settled" and it["seat"] == frame["you"]["seat"]]
        for hand in hands:
            print(f"{hand['outcome']} with {hand['total']}, bank {frame['you']['bank']}")
        self.rounds_played += bool(hands)
        return frame


def play_table(url: str, table: str, rounds: int, stand_on: int) -> None:
    with connect(url) as socket, closing(TableClient(socket)) as client:
        client.ask(type="hello", name="Seventeen", password=os.getenv("CARDROOM_PASSWORD"))
        if client.ask(type="join", table=table)["view"]["game"] != "blackjack":
            sys.exit("Outside a tournament, this bot plays only blackjack.")
        while client.rounds_played < rounds and "out" not in client.latest["update"]["you"]:
            client.play_or_wait(stand_on)


def play_tournament(url: str, code: str, name: str, stand_on: int) -> None:
    # With its token it is the same member after a lost connection, and in the next run.
    token_file = Path(".bot-tokens", hashlib.sha256(f"{url} {code} {name}".encode()).hexdigest())
    token_file.parent.mkdir(0o700, exist_ok=True)
    token = token_file.read_text() if token_file.exists() else None
    held, tries_left = None, 0
    while True:
        try:
            with connect(url) as socket, closing(Client(socket)) as client:
                password = os.getenv("CARDROOM_PASSWORD")
                token = client.ask(type="hello", name=name, token=token, password=password)["token"]
                token_file.write_text(token)
                club, seat, tries_left = client.ask(type="join_club", club=code), None, RECONNECT_TRIES
                print(f"{club['you']['name']} is in {club['name']}.", flush=True)
                held = club["tournaments_held"] if held is None else held
                while "left_club" not in client.latest:
                    club, you = client.latest["club"], client.latest["club"]["you"]
                    if club["tournaments_held"] > held:
                        if print_result(client, held + 1):
                            return
                        held += 1
                    # At other times, `you.table` is a table that an organiser has called people to.
                    elif you["status"] == "playing" and you["table"] not in (None, seat):
                        seat = client.ask(type="join", table=you["table"])["table"]
                    else:
                        client.play_or_wait(stand_on)
                sys.exit(f"{name} is no longer in the club.")
        except (OSError, WebSocketException):
            if not tries_left:
                raise
            if tries_left == RECONNECT_TRIES:
                print(f"{name} lost its connection, and is trying again.", flush=True)
            tries_left -= 1
            time.sleep(1)


def print_result(client: Client, tournament: int) -> bool:
    """False if this bot took no part."""
    club, after = client.latest["club"], 0
    while after is not None:
        page = client.ask(type="club_results", tournament=tournament, after=after)
        for row in page["ranking"]:
            if row["player"] == club["you"]["player"]:
                rank = f"rank {row['rank']} of {page['tournament']['entrants']}"
                skill = f", accuracy {row['accuracy']:.1%}" if "accuracy" in row else ""
                print(f"{row['name']}: {rank}, net {row['net']}{skill}")
                site = club["invite"].rpartition("/c/")[0]
                for table in filter(None, (stage.get("table") for stage in row.get("stages", []))):
                    print(f"Proofs: {site}/t/{table}/proofs.jsonl")
                return True
        after = page["next"]
    return False


def main() -> None:
    parser = argparse.ArgumentParser(usage=USAGE)
    parser.add_argument("words", nargs="+", help=argparse.SUPPRESS)
    parser.add_argument("--stand", type=int, default=17, metavar="TOTAL", help="the total to stand on: 17")
    options = parser.parse_intermixed_args()
    url, *words = options.words
    pasted = unicodedata.normalize("NFKC", url).strip()
    link = re.fullmatch(r"(?:(?:http|ws)(s?)://)?([^?#]+)/c/([^/?#]+)/*(?:[?#].*)?", pasted, re.IGNORECASE)
    try:
        if link and words:
            url = f"{'wss' if link[1] else 'ws'}://{link[2]}/ws"
            play_tournament(url, link[3].upper(), " ".join(words), options.stand)
        elif len(words) == 2 and words[1].isdecimal():
            play_table(url, words[0], int(words[1]), options.stand)
        else:
            sys.exit(f"usage: {USAGE}")
    except (OSError, WebSocketException) as error:
        sys.exit(f"Cannot play at {url}: {error}")
    except KeyboardInterrupt:
        sys.exit(130)


if __name__ == "__main__":
    main()
