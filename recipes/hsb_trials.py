"""Compare settings for the HSB tables' tuned rows by development F1. No test split is read.

    python recipes/hsb_trials.py DATA weibo
    python recipes/hsb_trials.py DATA weibo --encoder lattice --only defaults

Each is tried with and without HSB, so that the choice favours neither.
"""

import argparse
import re
import tempfile
from pathlib import Path

from hsb_runs import SPLITS, train, training_splits

from onoma.training.finder.settings import FinderSettings

SEED = 9  # no row of the tables has it
DROPOUT = {"input_dropout": 0.5, "output_dropout": 0.5}
TRIALS = {
    "defaults": {},
    "dropout": DROPOUT,
    "dropout, no bigrams": DROPOUT | {"bigram_size": 0},
    "dropout, more unknowns": DROPOUT | {"character_dropout": 0.15, "bigram_dropout": 0.6},
}
BERT_TRIALS = {
    "6 frozen": {"frozen_layers": 6, "bert_learning_rate": 1e-4},
    "9 frozen": {"frozen_layers": 9, "bert_learning_rate": 2e-4},
}


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("data", type=Path, help="the data folder (docs/models.md)")
    parser.add_argument("corpus", choices=SPLITS)
    parser.add_argument("--encoder", default="bilstm")
    parser.add_argument("--only", default="", help="a pattern for the names of trials")
    parser.add_argument("--device", default="cpu")
    parser.add_argument("--mixed-precision", action="store_true", help="train in bfloat16")
    arguments = parser.parse_args()
    splits = training_splits(arguments.data, arguments.corpus)
    shared = {"encoder": arguments.encoder, "mixed_precision": arguments.mixed_precision}
    for name, changes in (BERT_TRIALS if arguments.encoder == "bert" else TRIALS).items():
        if not re.search(arguments.only, name):
            continue
        for boundary in "none", "hsb":
            settings = FinderSettings.read(
                boundary=boundary, seed=SEED, patience=8, **shared, **changes
            )
            with tempfile.TemporaryDirectory() as scratch:
                manifest = train(*splits, settings, Path(scratch) / "model", arguments.device)
            f1 = 100 * manifest["scores"]["development_f1"]
            print(f"{name}\t{boundary}\t{f1:.2f}", flush=True)


if __name__ == "__main__":
    main()
