"""Draw accuracy against speed, from what benchmarks/finding.py measures and from quoted peers."""

from pathlib import Path

import matplotlib
from matplotlib.figure import Figure

# Speed as a multiple of jieba's, and F1 on UNER GSDSIMP, as quoted in docs/results.md.
QUOTED = {"LAC": (0.27, 63.0), "FoolNLTK": (0.15, 60.2), "spaCy, small": (0.10, 47.1)}


def draw_tradeoff(measured: dict[str, tuple[float, float]], path: Path) -> None:
    figure = Figure((6.4, 3.6), layout="constrained")
    axes = figure.subplots()
    for points, marker, title in (measured, "o", "One run"), (QUOTED, "x", "Quoted"):
        axes.plot(*zip(*points.values(), strict=True), marker, label=title)
        for name, point in points.items():
            axes.annotate(name, point, (7, -3), textcoords="offset points")
    axes.set(xscale="log", xlim=(0.07, 4), ylim=(30, 90))
    axes.set(xlabel="Speed on one thread, against jieba's", ylabel="F1 on UNER GSDSIMP")
    axes.set_xticks([0.1, 0.2, 0.5, 1, 2], ["0.1×", "0.2×", "0.5×", "1×", "2×"])
    figure.legend(loc="outside upper right", ncols=2)
    with matplotlib.rc_context({"svg.hashsalt": "", "svg.fonttype": "none"}):
        figure.savefig(path, metadata={"Date": None})
