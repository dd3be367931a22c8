"""Times each view in a world of 10,000 NPCs, and fails if one takes over a second.

Usage: HEARSAY_BIN=build/bin python3 tests/inspector/measure.py [NPCS]
"""

import random
import statistics
import sys
from contextlib import closing

from browser import Browser, Daemon

DAY, HOUR = 86400, 3600
DAYS = 7
WARD = 100
RUNS = 3
TARGET_MS = 1000

# From the change of address until the finished view has been painted.
TIME_A_VIEW = """
    const [address, done] = arguments;
    const began = performance.now();
    const check = () => document.querySelector("[aria-busy=true]") ? setTimeout(check, 2)
        : requestAnimationFrame(() => setTimeout(() => done(performance.now() - began)));
    addEventListener("hashchange", () => setTimeout(check), {once: true});
    location.hash = address;"""

VIEWS = {
    "Days": "days?npc=n1",
    "Beliefs": "beliefs?npc=n1",
    "Rumours: the town's talk": "rumours?",
    "Rumours: a search": "rumours?find=the+stolen+crown",
    "Rumours: one NPC's": "rumours?npc=n1",
    "Rumours: a deed that all know": "rumours?key=crown",
    "Rumours: a belief": "rumours?subject=n0&attr=hair",
    "Opinions: one NPC's": "opinions?npc=n1",
    "Opinions: everybody's, of one": "opinions?of=n0",
    "Ask": "ask?npc=n1&q=any+news",
    "Health": "health?",
    "Groups": "groups?group=town",
    "Speech": "speech?npc=n1&find=weather",
}


def town(size):
    """A week of work, looks, talk and petty theft, after a crime that is announced to everybody."""
    dice = random.Random(1)
    npcs = [f"n{number}" for number in range(size)]
    for number, npc in enumerate(npcs):
        attrs = {"hair": dice.choice(["red", "black", "grey"]), "job": f"job {number % 20}"}
        details = {"name": f"Citizen {number}", "kind": "person", "attrs": attrs}
        yield {
            "method": "entity",
            "id": npc,
            "groups": ["town", f"ward {number // WARD}"],
            **details,
        }
    theft = {"task": "steal", "importance": 0.9, "valence": -0.8}
    yield {
        "actor": "n0",
        "objects": ["crown"],
        "witnesses": ["n2"],
        "key": "crown",
        "t": 0,
        **theft,
    }
    crier = {"method": "announce", "npc": "n2", "group": "town", "until": 99 * DAY}
    yield {**crier, "episode": "crown"}
    yield {**crier, "subject": "n0", "attrs": {"hair": "white"}}
    for morning in range(0, DAYS * DAY, DAY):
        for number, npc in enumerate(npcs):
            other = npcs[min(size - 1, number // WARD * WARD + dice.randrange(WARD))]
            t = morning + 8 * HOUR
            yield {"actor": npc, "task": ["work", "haul"], "t": t, "end": t + 8 * HOUR}
            if other != npc:
                yield {"method": "observe", "npc": npc, "subject": other}
                yield {"method": "say", "npc": npc, "to": other, "text": "Fine weather today."}
                if dice.random() < 0.01:
                    yield {"actor": npc, "target": other, "witnesses": [other], **theft}
        for ward in range(size // WARD):
            yield {"method": "mingle", "group": f"ward {ward}", "t": morning + 19 * HOUR}


def main(size):
    with closing(Daemon()) as daemon, closing(Browser()) as page:
        daemon.load("default", town(size))
        stats = daemon.call("stats")
        print(
            f"{stats['npcs']:,} NPCs, {stats['episodes']:,} episodes, {stats['facets']:,} beliefs"
        )
        print(f"Milliseconds, of {RUNS} openings that each follow a write:\n{'median':>39} worst")
        page.open(daemon, "days")
        slowest = 0
        for name, address in VIEWS.items():
            times = []
            for run in range(RUNS):
                daemon.call("advance", t=stats["clock"])  # so that the page can reuse nothing
                where = f"{address}&world=default&run={run}"
                times.append(page.driver.execute_async_script(TIME_A_VIEW, where))
                assert not page.texts("main [role=alert]"), page.text()
            print(f"{name:32} {statistics.median(times):6.0f} {max(times):5.0f}")
            slowest = max(slowest, *times)
        return slowest <= TARGET_MS


if __name__ == "__main__":
    sys.exit(not main(int(sys.argv[1]) if len(sys.argv) > 1 else 10_000))
