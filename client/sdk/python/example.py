"""A morning in a village, from a game loop. Usage: python3 example.py [ADDRESS]"""

import itertools
import sys
import time

import hearsay

HOUR = 3600
CHORES = ["knead", "bake", "sell bread"]


def play(client: hearsay.Client) -> None:
    client.send("entity", id="marta", name="Marta")
    client.request("subscribe", npc="tom")
    question = None
    for tick in itertools.count():
        if tick < len(CHORES):
            t = (6 + tick) * HOUR
            client.send("do", actor="marta", task=CHORES[tick], t=t, witnesses=["tom"])
        elif not question:
            question = client.request("ask", question="what did Marta do today?")

        for notice in client.poll():
            match notice:
                case hearsay.Learned(value):
                    print("Tom saw Marta", value["episode"]["task"][-1])
                case hearsay.Answered(request, result) if request == question:
                    print(result["text"])
                    return
                case hearsay.Interrupted(error):
                    print("Waiting:", error, file=sys.stderr)
                case hearsay.Refused(_, error) | hearsay.Stale(error) | hearsay.Lost(error):
                    raise error
        time.sleep(1 / 60)


if __name__ == "__main__":
    with hearsay.Client(*sys.argv[1:2], world="python-example") as client:
        play(client)
