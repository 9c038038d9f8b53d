"""A blackjack bot: it bets the minimum, and draws to 17.

pip install websockets
python3 bot.py ws://localhost:7076/ws CASINO 10
"""

import json
import sys
import time
from typing import Any

from websockets.sync.client import connect

Json = dict[str, Any]


def choose(update: Json) -> Json | None:
    you = update["you"]
    own = next(seat for seat in update["view"]["seats"] if seat["seat"] == you["seat"])
    if "bet" in you["actions"]:
        # A bet can be changed until the deal, so `bet` stays open after it is placed.
        return {"type": "bet", "amount": you["min_bet"]} if own["bet"] is None else None
    if "insure" in you["actions"]:
        return {"type": "insure", "take": False}
    if "hit" in you["actions"]:
        return {"type": "hit" if own["hands"][you["hand"]]["total"] < 17 else "stand"}
    if "top_up" in you["actions"] and update["view"]["phase"] == "betting":
        return {"type": "top_up"}
    return None


def play(url: str, table: str, rounds: int) -> None:
    with connect(url) as socket:
        socket.send(json.dumps({"type": "hello", "name": "Seventeen"}))
        sent: Json = {"type": "join", "table": table}
        socket.send(json.dumps(sent))
        answered, played = None, set()
        for message in socket:
            frame = json.loads(message)
            if frame.get("limit") in ("commands", "commands_per_address"):
                time.sleep(frame["retry_after_ms"] / 1000)
                socket.send(json.dumps(sent))
            # `stale` only means that the table moved on, and an update says how.
            elif frame["type"] == "error" and frame["code"] != "stale":
                sys.exit(frame["message"])
            if frame["type"] != "update":
                continue
            you = frame["you"]
            for event in frame["events"]:
                if event["type"] == "settled" and event["seat"] == you["seat"]:
                    played.add(frame["view"]["round"])
                    print(f"{event['outcome']} with {event['total']}, bank {you['bank']}")
            if len(played) == rounds or "out" in you:
                socket.send(json.dumps({"type": "quit"}))
                return
            # Others' moves bring updates too, so answer each prompt only once.
            if you["prompt"] != answered and (move := choose(frame)):
                sent, answered = {**move, "prompt": you["prompt"]}, you["prompt"]
                socket.send(json.dumps(sent))


if __name__ == "__main__":
    if len(sys.argv) != 4 or not sys.argv[3].isdigit():
        sys.exit("usage: bot.py ws://HOST:PORT/ws TABLE ROUNDS")
    play(sys.argv[1], sys.argv[2], int(sys.argv[3]))
