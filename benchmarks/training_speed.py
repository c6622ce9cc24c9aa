"""The CRF beside pytorch-crf, and the batched lattice beside one sentence at a time, on Resume.

python benchmarks/training_speed.py DATA
"""

import common
import numpy as np
import torch
import torchcrf

from onoma.corpora.annotated import read_corpus
from onoma.finder.tags import tag_count
from onoma.training.finder.crf import CRF
from onoma.training.finder.examples import Examples
from onoma.training.finder.settings import FinderSettings
from onoma.training.finder.start import start_network


def main() -> None:
    corpus = read_corpus(
        common.data_parser(__doc__).parse_args().data / "chinese/resume/train.char.bmes"
    )
    labels, settings = corpus.labels, FinderSettings.read(encoder="lattice")
    featurizer, network = start_network([s.text for s in corpus.sentences], [labels], settings)
    examples = Examples(corpus.sentences, labels, featurizer)
    plan = examples.plan(1, 32, np.random.default_rng(0))

    crf, peer = CRF(len(labels)), torchcrf.CRF(tag_count(len(labels)), batch_first=True)
    batches = [network.to_tensors(examples.batch(rows)) for rows in plan]
    for batch in batches:
        batch["scores"] = torch.randn(*batch["tags"].shape, peer.num_tags, requires_grad=True)
        batch["mask"] = torch.arange(batch["tags"].shape[1]) < batch["lengths"][:, None]
    ours, theirs = common.best_seconds(
        lambda: [crf(b["scores"], b["tags"], b["lengths"]).sum().backward() for b in batches],
        lambda: [peer(b["scores"], b["tags"], b["mask"]).backward() for b in batches],
    )
    each = 1000 / len(batches)
    print(
        f"CRF loss and gradient: {ours * each:.1f} ms a batch against {theirs * each:.1f}, "
        f"{theirs / ours:.1f} times"
    )

    optimizer = torch.optim.Adam(network.parameters(), fused=True)

    def train(groups: list[np.ndarray]) -> None:
        for rows in groups:
            optimizer.zero_grad()
            network.loss(examples.batch(rows)).backward()
            optimizer.step()

    sample = plan[6::12]
    singles = list(np.concatenate(sample)[:, None])
    ours, theirs = common.best_seconds(lambda: train(sample), lambda: train(singles), rounds=2)
    count = len(singles)
    print(
        f"lattice training: {count / ours:.0f} sentences/s against {count / theirs:.1f}, "
        f"{theirs / ours:.1f} times"
    )


if __name__ == "__main__":
    main()
