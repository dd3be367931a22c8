"""Draws the records in a shaman's memory over five days, as the paper's Figure 6 does.

Usage: hearsay --json sim shaman | plot_records.py > records.svg
"""

import json
import sys

import matplotlib
from matplotlib.figure import Figure

INK = "#1f2328"
# For each mind: its label, its colour, and the records a day that the paper reports.
MINDS = {
    "unforgetting": ("No forgetting", "#6e7781", 277),
    "paper": ("The paper's forgetting", "#bc4c00", 136),
    "gradual": ("Gradual forgetting", "#0969da", None),
}

Curve = list[tuple[int, float]]  # hours and records


def draw(curves: dict[str, Curve], runs: int) -> Figure:
    figure = Figure(figsize=(9, 5), facecolor="white", layout="constrained")
    axes = figure.subplots()
    nights = range(1, curves["paper"][-1][0] // 24 + 1)
    for mind, (label, colour, published) in MINDS.items():
        hours, records = zip((0, 0.0), *curves[mind], strict=True)
        axes.plot([hour / 24 for hour in hours], records, color=colour, label=label)
        if published:
            axes.plot(nights, [published * night for night in nights], "o", c=colour, mfc="white")
    axes.plot([], [], "o", c=INK, mfc="white", label="The paper's daily mean, times the days")
    axes.set_title(f"Records in a shaman's memory: mean of {runs} runs at dynamic 0.5", loc="left")
    axes.set_xticks(nights, [f"night {night}" for night in nights])
    axes.set(xlim=(0, nights[-1] + 0.1), ylim=(0, None), ylabel="Episodes (time pointers)")
    axes.grid(color="#e3e5e8")
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(loc="upper left", edgecolor="white", framealpha=1)
    return figure


def main() -> None:
    figures = json.load(sys.stdin)
    matplotlib.rcdefaults()
    # A fixed salt and no date make the same figures give the same bytes.
    matplotlib.rcParams.update({"svg.hashsalt": "hearsay", "text.color": INK})
    figure = draw({mind: figures["minds"][mind]["curve"] for mind in MINDS}, figures["runs"])
    figure.savefig(sys.stdout, format="svg", metadata={"Date": None, "Creator": None})


if __name__ == "__main__":
    main()
