"""The HSB paper's Tables 3 to 7 as Markdown, ours beside the paper's, from saved runs."""

import itertools
import statistics
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from hsb_runs import ABLATIONS

CORPORA = {"msra": "MSRA", "ontonotes": "OntoNotes", "resume": "Resume", "weibo": "Weibo"}
ENCODERS = {"bilstm": "BiLSTM", "lattice": "Lattice", "bert": "BERT + BiLSTM"}
# The paper's F1 on the four corpora, in the order above.
PAPER = {
    ("bilstm", "none"): [91.37, 74.75, 94.49, 56.59],
    ("bilstm", "hsb"): [91.46, 74.75, 94.71, 57.85],
    ("lattice", "none"): [93.00, 75.70, 94.46, 58.10],
    ("lattice", "hsb"): [93.54, 75.77, 94.69, 59.90],
    ("bert", "none"): [94.41, 78.33, 95.34, 67.96],
    ("bert", "hsb"): [94.79, 78.71, 95.85, 69.70],
    ("bilstm", "tanh"): [88.69, 72.06, 91.75, 53.44],
    ("bilstm", "cell-sigmoid"): [90.76, 73.19, 92.91, 54.80],
    ("bilstm", "cell-tanh"): [87.61, 69.95, 90.72, 52.17],
}
ROWS = [(encoder, recipe) for encoder in ENCODERS for recipe in ("paper", "tuned")]
MEASURES = {"precision": "P", "recall": "R", "f1": "F1", "lenient": "Lenient F1"}
WEIBO_MEASURES = {"NE": "NE", "NM": "NM", "f1": "Overall", "lenient": "Lenient"}
WEIBO_MEASURES["unseen"] = "Not in training"
RESAMPLES = 5000
NOT_RUN = "not run"


def select(results: list[dict], *key: str) -> dict[int, dict]:
    """By seed, the runs of one corpus, encoder, boundary and recipe."""
    return {r["run"]["seed"]: r for r in results if tuple(r["run"].values())[:4] == key}


def mean_and_spread(runs: dict[int, dict], measure: str) -> str:
    values = [100 * run["scores"][measure] for run in runs.values()]
    if not values:
        return NOT_RUN
    spread = f" ± {statistics.stdev(values):.2f}" if len(values) > 1 else ""
    return f"{statistics.mean(values):.2f}{spread}"


def paired_bootstrap(with_hsb: np.ndarray, without: np.ndarray) -> tuple[float, float, float]:
    """The mean gain in F1 points, and its 95% interval over resampled test sentences and seeds.

    Each argument is [seeds, sentences, (correct, predicted, gold)].
    """
    random = np.random.default_rng(0)
    seeds, sentences, _ = with_hsb.shape

    def gains(weights: np.ndarray) -> np.ndarray:
        totals = [np.einsum("rs,ksc->rkc", weights, counts) for counts in (with_hsb, without)]
        first, second = (200 * t[..., 0] / np.maximum(t[..., 1] + t[..., 2], 1) for t in totals)
        return first - second  # [resamples, seeds]

    drawn = gains(random.multinomial(sentences, [1 / sentences] * sentences, RESAMPLES))
    drawn = np.take_along_axis(drawn, random.integers(seeds, size=drawn.shape), axis=1).mean(axis=1)
    return gains(np.ones((1, sentences))).mean(), *np.percentile(drawn, [2.5, 97.5])


def table(header: list[str], rows: list[list[str]]) -> str:
    return "".join(f"| {' | '.join(row)} |\n" for row in [header, ["---"] * len(header), *rows])


def row_name(encoder: str, recipe: str, boundary: str = "none") -> str:
    return ENCODERS[encoder] + "-HSB" * (boundary == "hsb") + ", tuned" * (recipe == "tuned")


class Gain(NamedTuple):
    """In F1 points."""

    corpus: str
    model: str
    seeds: int
    paper: float
    ours: float
    low: float
    high: float


def hsb_gains(results: list[dict]) -> Iterator[Gain]:
    """HSB against no boundary, and then against each ablation, on the seeds that both have."""
    plain = [(encoder, recipe, "none") for encoder, recipe in ROWS]
    ablated = [("bilstm", "paper", ablation) for ablation in ABLATIONS]
    for rivals, (column, corpus) in itertools.product((plain, ablated), enumerate(CORPORA)):
        for encoder, recipe, rival in rivals:
            sides = [select(results, corpus, encoder, side, recipe) for side in ("hsb", rival)]
            if seeds := sorted(sides[0].keys() & sides[1].keys()):
                counts = ([side[s]["correct_predicted_gold"] for s in seeds] for side in sides)
                claimed = PAPER[encoder, "hsb"][column] - PAPER[encoder, rival][column]
                model = row_name(encoder, recipe) + f", against {rival}" * (rival != "none")
                ours = paired_bootstrap(*map(np.array, counts))
                yield Gain(CORPORA[corpus], model, len(seeds), claimed, *ours)


def gains_table(gains: list[Gain]) -> str:
    rows = [
        [corpus, model, f"{paper:+.2f}", f"{ours:+.2f}", f"{low:+.2f} to {high:+.2f}", str(seeds)]
        for corpus, model, seeds, paper, ours, low, high in gains
    ]
    return table(["Corpus", "Model", "Paper", "Ours", "95% interval", "Seeds"], rows)


def corpus_table(results: list[dict], corpus: str) -> str:
    column = list(CORPORA).index(corpus)
    measures = WEIBO_MEASURES if corpus == "weibo" else MEASURES
    rows = [
        [
            row_name(encoder, recipe, boundary),
            f"{PAPER[encoder, boundary][column]:.2f}",
            *(mean_and_spread(runs, measure) for measure in measures),
            str(len(runs)),
        ]
        for encoder, recipe in ROWS
        for boundary in ("none", "hsb")
        if (runs := select(results, corpus, encoder, boundary, recipe)) or recipe == "paper"
    ]
    return table(["Model", "Paper's F1", *measures.values(), "Seeds"], rows)


def ablation_table(results: list[dict]) -> str:
    rows = [
        [
            boundary,
            *(
                mean_and_spread(select(results, corpus, "bilstm", boundary, "paper"), "f1")
                + f" ({paper:.2f})"
                for corpus, paper in zip(CORPORA, PAPER["bilstm", boundary], strict=True)
            ),
        ]
        for boundary in ["hsb", *ABLATIONS]
    ]
    return table(["Boundary", *CORPORA.values()], rows)


def sections(results: list[dict], gains: list[Gain], plot: str) -> Iterator[str]:
    yield f"## What HSB adds\n\n![Each gain with its interval]({plot})\n\n{gains_table(gains)}"
    for number, (corpus, title) in enumerate(CORPORA.items(), 3):
        yield f"## Table {number}: {title}\n\n{corpus_table(results, corpus)}"
    yield f"## Table 7: ablations\n\nF1, with the paper's in brackets.\n\n{ablation_table(results)}"
