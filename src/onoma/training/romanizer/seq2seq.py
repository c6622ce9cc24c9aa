"""Training the target-bidirectional LSTM (the Khmer paper, section 4.3). It needs no alignment."""

import copy
import random
from collections import defaultdict
from collections.abc import Sequence

import torch
from torch import Tensor, nn

from onoma.khmer.graphemes import INHERENT
from onoma.progress import with_bar
from onoma.romanizer.seq2seq import END, EncoderDecoder, Seq2SeqSpeller, Symbols, to_symbols
from onoma.training.romanizer.settings import RomanizerSettings

_DEVELOPMENT_SHARE = 30  # one pair in this many, as in the paper
_PADDING = -1
_CLIP = 5.0

_Example = tuple[Symbols, Symbols]


class TrainableEncoderDecoder(nn.Module):
    def __init__(self, sources: int, targets: int, settings: RomanizerSettings) -> None:
        super().__init__()
        size, hidden = settings.embedding_size, settings.hidden
        # Symbol 0 stays at zero: the decoder's first input, and an unknown source letter.
        self.source = nn.Embedding(sources + 1, size, padding_idx=END)
        self.target = nn.Embedding(targets + 1, size, padding_idx=END)
        self.encoder = nn.LSTM(size, hidden, batch_first=True)
        self.decoder = nn.LSTM(size, hidden, batch_first=True)
        self.output = nn.Linear(hidden, targets + 1)
        for lstm in self.encoder, self.decoder:
            for name, weight in lstm.named_parameters():
                for gate in weight.data.chunk(4):
                    nn.init.orthogonal_(gate) if name.startswith("weight") else gate.zero_()
        if settings.optimizer == "adadelta":  # as the paper's toolkit starts them
            for table in self.source, self.target:
                table.weight.data[1:].uniform_(0, 0.01)

    def forward(self, batch: Sequence[_Example]) -> tuple[Tensor, Tensor]:
        """Each name's negative log-likelihood, and whether greedy decoding would give it.

        The sources of a batch have one length.
        """
        longest = max(len(target) for _, target in batch)
        padded = torch.tensor([(END, *t, END, *[_PADDING] * (longest - len(t))) for _, t in batch])
        _, state = self.encoder(self.source(torch.tensor([source for source, _ in batch])))
        states, _ = self.decoder(self.target(padded[:, :-1].clamp(min=END)), state)
        scores, wanted = self.output(states).transpose(1, 2), padded[:, 1:]
        losses = nn.functional.cross_entropy(
            scores, wanted, ignore_index=_PADDING, reduction="none"
        )
        return losses.sum(dim=1), ((scores.argmax(dim=1) == wanted) | (wanted == _PADDING)).all(
            dim=1
        )

    def exported(self) -> EncoderDecoder:
        return EncoderDecoder({name: weight.numpy() for name, weight in self.state_dict().items()})


def train_seq2seq(pairs: Sequence[tuple[str, str]], settings: RomanizerSettings) -> Seq2SeqSpeller:
    """`pairs` hold graphemes and capital letters. The best epoch on a held-out part is kept."""
    torch.manual_seed(settings.seed)
    shuffler = random.Random(settings.seed)
    sources, targets = (
        "".join(sorted(set("".join(side)) - {INHERENT})) for side in zip(*pairs, strict=True)
    )
    examples = [(to_symbols(khmer, sources), to_symbols(latin, targets)) for khmer, latin in pairs]
    shuffler.shuffle(examples)
    held = len(examples) // _DEVELOPMENT_SHARE
    development, training = examples[:held] or examples, examples[held:]
    rightward, leftward = (
        TrainableEncoderDecoder(len(sources), len(targets), settings) for _ in range(2)
    )
    weights = [*rightward.parameters(), *leftward.parameters()]
    optimizer = (
        torch.optim.Adam(weights, settings.learning_rate, fused=True)
        if settings.optimizer == "adam"
        else torch.optim.Adadelta(weights, settings.learning_rate, rho=0.95, eps=1e-6)
    )

    def both(batch: Sequence[_Example]) -> tuple[Tensor, Tensor]:
        right = rightward([(source[::-1], target) for source, target in batch])
        left = leftward([(source, target[::-1]) for source, target in batch])
        return right[0] + left[0], right[1].sum() + left[1].sum()

    best, kept = (-1, 0.0), (rightward, leftward)
    for epoch in with_bar(range(settings.epochs), "training the LSTM"):
        optimizer.param_groups[0]["lr"] = settings.learning_rate * settings.decay**epoch
        for batch in _batches(training, settings.batch_size, shuffler):
            optimizer.zero_grad()
            torch.autograd.backward(both(batch)[0].sum() / settings.batch_size)
            nn.utils.clip_grad_norm_(weights, _CLIP)
            optimizer.step()
        with torch.no_grad():
            results = [both(batch) for batch in _batches(development, 256, shuffler)]
        score = (
            sum(int(right) for _, right in results),
            -sum(float(loss.sum()) for loss, _ in results),
        )
        # Until some name comes out right, the loss would pick an epoch that has learnt too little.
        if score >= best or not best[0]:
            best, kept = score, copy.deepcopy((rightward, leftward))
    return Seq2SeqSpeller(
        sources, targets, kept[0].exported(), kept[1].exported(), settings.by_word
    )


def _batches(
    examples: Sequence[_Example], size: int, shuffler: random.Random
) -> list[list[_Example]]:
    by_length = defaultdict(list)
    for example in shuffler.sample(examples, len(examples)):
        by_length[len(example[0])].append(example)
    batches = [
        same[at : at + size] for same in by_length.values() for at in range(0, len(same), size)
    ]
    return shuffler.sample(batches, len(batches))
