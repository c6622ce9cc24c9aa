"""Each gain from HSB with its interval, beside the gain that the paper reports."""

from pathlib import Path

import matplotlib
from hsb_report import Gain
from matplotlib.figure import Figure


def draw_gains(gains: list[Gain], path: Path) -> None:
    figure = Figure((8, 1.3 + 0.28 * len(gains)), layout="constrained")
    axes, rows = figure.subplots(), range(len(gains))
    axes.axvline(0, color="grey", linewidth=0.8)
    for one_seed, label in (False, "95% interval"), (True, "The same, from one seed"):
        drawn = [row for row in rows if (gains[row].seeds == 1) == one_seed]
        lows, highs = [gains[row].low for row in drawn], [gains[row].high for row in drawn]
        axes.hlines(drawn, lows, highs, linestyles=":" if one_seed else "-", label=label)
    axes.plot([gain.ours for gain in gains], rows, "o", label="Ours")
    axes.plot([gain.paper for gain in gains], rows, "x", label="The paper")
    axes.set_yticks(rows, [f"{gain.corpus}: {gain.model}" for gain in gains])
    axes.set_xlabel("F1 with HSB, less F1 without it or with an ablation")
    axes.invert_yaxis()
    figure.legend(loc="outside upper right", ncols=4, frameon=False)
    # The same results give the same file.
    with matplotlib.rc_context({"svg.hashsalt": "", "svg.fonttype": "none"}):
        figure.savefig(path, metadata={"Date": None})
