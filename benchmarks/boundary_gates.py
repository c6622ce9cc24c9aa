"""Do the boundary gates tell the edges of names from other positions?

python benchmarks/boundary_gates.py DATA

It prints areas under the ROC curve on UNER GSDSIMP: 0.5 is chance. A probe is a logistic
regression, fitted on the development split and scored on the test split.
"""

import common
import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score

from onoma.corpora.annotated import read_corpus
from onoma.finder.saved import SavedFinder
from onoma.store import BUNDLED, ModelFolder


def main() -> None:
    data = common.data_parser(__doc__).parse_args().data / "chinese/uner-gsdsimp"
    model = SavedFinder(ModelFolder.open(BUNDLED / "chinese-finder"))
    splits = []
    for split in "dev", "test":
        gates, marks = [], []
        for sentence in read_corpus(data / f"zh_gsdsimp-ud-{split}.iob2").sentences:
            offsets, values = model.gates([sentence.text])
            firsts, lasts = {s.start for s in sentence.spans}, {s.end - 1 for s in sentence.spans}
            within = {at for span in sentence.spans for at in range(span.start, span.end)}
            gates.append(values)
            marks += [(at in lasts, at in firsts, at in within) for at in offsets[:, 0].tolist()]
        splits.append((np.hsplit(np.concatenate(gates), 2), np.array(marks)))
    (fit_gates, fit_marks), (gates, marks) = splits
    # Table 1 has the forward gate high where a word ends, and the backward gate where one starts.
    for side, title in enumerate(
        ["forward gate, last character", "backward gate, first character"]
    ):
        means, is_edge, in_name = gates[side].mean(axis=1), marks[:, side], marks[:, 2]
        probe = LogisticRegression(max_iter=2000).fit(fit_gates[side], fit_marks[:, side])
        print(
            f"{title}: mean {means[is_edge].mean():.3f} at edges and "
            f"{means[~is_edge].mean():.3f} elsewhere;",
            f"AUC of the mean {roc_auc_score(is_edge, means):.2f},",
            f"within names {roc_auc_score(is_edge[in_name], means[in_name]):.2f};",
            f"of a probe {roc_auc_score(is_edge, probe.decision_function(gates[side])):.2f}",
        )


if __name__ == "__main__":
    main()
