"""Draws two lifestyles' learnt times of day.

Usage: hearsay --json sim student | plot_concepts.py > concepts.svg
"""

import json
import sys
from typing import TypedDict

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Patch

LIFESTYLES = ("student", "millionaire")
INK = "#1f2328"
COLOURS = {
    "asleep": "#b4c3e4",
    "eating": "#f6c177",
    "during another task": "#9fd6b8",
    "after a task": "#e6c3dd",
    "drives only": "#f7eca6",
    "clock only": "#e3e5e8",
}


class Concept(TypedDict):
    hours: list[float]
    contexts: list[str]


def colour_of(contexts: list[str]) -> str:
    for prefix, kind in (
        ("during Sleep", "asleep"),
        ("during Eat", "eating"),
        ("during ", "during another task"),
        ("after ", "after a task"),
        ("", "drives only"),
    ):
        if any(context.startswith(prefix) for context in contexts):
            return COLOURS[kind]
    return COLOURS["clock only"]


def draw_concept(axes: Axes, concept: Concept) -> None:
    start, end = concept["hours"]
    pieces = [(start, end)] if start < end else [(start, 24), (0, end)]
    for left, right in pieces:
        axes.axvspan(left, right, facecolor=colour_of(concept["contexts"]), edgecolor="white", lw=2)
    left, right = max(pieces, key=lambda piece: piece[1] - piece[0])
    label = ", ".join(concept["contexts"])
    axes.text((left + right) / 2, 0.03, label, rotation=90, ha="center", va="bottom", size=9)


def draw(lifestyles: dict[str, list[Concept]]) -> Figure:
    figure = Figure(figsize=(10.2, 7.8), facecolor="white", layout="constrained")
    figure.get_layout_engine().set(w_pad=0.15, h_pad=0.12)
    for axes, (name, concepts) in zip(
        figure.subplots(len(lifestyles)), lifestyles.items(), strict=True
    ):
        for concept in concepts:
            draw_concept(axes, concept)
        axes.set_title(f"The {name}'s day, in {len(concepts)} learnt spans", loc="left")
        axes.set(xlim=(0, 24), yticks=[])
        axes.set_xticks(range(0, 25, 2), [f"{hour:02}:00" for hour in range(0, 25, 2)])
        axes.spines[:].set_visible(False)
    figure.axes[-1].legend(
        handles=[Patch(color=colour, label=kind) for kind, colour in COLOURS.items()],
        loc="upper center",
        bbox_to_anchor=(0.5, -0.1),
        ncol=len(COLOURS),
        frameon=False,
    )
    return figure


def main() -> None:
    learnt = json.load(sys.stdin)["learnt"]["lifestyles"]
    matplotlib.rcdefaults()
    # A fixed salt and no date make the same figures give the same bytes.
    matplotlib.rcParams.update({"svg.hashsalt": "hearsay", "text.color": INK, "xtick.color": INK})
    figure = draw({name: learnt[name]["concepts"] for name in LIFESTYLES})
    figure.savefig(sys.stdout, format="svg", metadata={"Date": None, "Creator": None})


if __name__ == "__main__":
    main()
