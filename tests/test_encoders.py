"""The encoders against the papers' equations, computed one step and one sentence at a time."""

import numpy as np
import pytest
import torch
from toys import toy_corpus

from onoma.corpora.sentences import Sentence
from onoma.training.finder.examples import Examples
from onoma.training.finder.start import start_network

BOUNDARIES = ["hsb", "none", "tanh", "cell-sigmoid", "cell-tanh"]
SENTENCES = [
    Sentence(text, ()) for text in ["南京市长江大桥", "好", "中华人民共和国成立了", "北京大学生"]
]


def build(settings, sentences=SENTENCES):
    torch.manual_seed(0)
    featurizer, network = start_network([s.text for s in sentences], [["CITY", "PERSON"]], settings)
    for name, weight in network.named_parameters():
        if "ward." in name:
            torch.nn.init.normal_(weight, std=0.3)
    return featurizer, network.eval(), Examples(sentences, ["CITY", "PERSON"], featurizer)


def plain_lstm(lstm, x):
    h = c = torch.zeros(lstm.hidden_size)
    for x_t in x:
        scores = lstm.weight_ih_l0 @ x_t + lstm.weight_hh_l0 @ h + lstm.bias_ih_l0 + lstm.bias_hh_l0
        i, f, candidate, o = scores.chunk(4)
        c = candidate.tanh() * i.sigmoid() + c * f.sigmoid()
        h = o.sigmoid() * c.tanh()
        yield h, c


def plain_lattice(lstm, x, words):
    """`words` holds (first step, last step, id)."""
    states = {-1: (torch.zeros(lstm.hidden), torch.zeros(lstm.hidden))}
    for t, x_t in enumerate(x):
        h, c = states[t - 1]
        i, o, g = (lstm.character_input(x_t) + h @ lstm.character_state).chunk(3)
        i, o, g = i.sigmoid(), o.sigmoid(), g.tanh()
        weights, cells = [i.exp()], [g]
        for first, _, word in (word for word in words if word[1] == t):
            vector = lstm.words(torch.tensor([word]))[0]
            iw, fw, gw = (lstm.word_input(vector) + states[first][0] @ lstm.word_state).chunk(3)
            cells.append(fw.sigmoid() * states[first][1] + iw.sigmoid() * gw.tanh())
            weights.append((lstm.link_input(x_t) + cells[-1] @ lstm.link_state).sigmoid().exp())
        if len(cells) > 1:
            c = sum(w * cell for w, cell in zip(weights, cells, strict=True)) / sum(weights)
        else:
            c = (1 - i) * c + i * g
        states[t] = o * c.tanh(), c
        yield states[t]


def with_boundary(direction, kind, states):
    def gate(state):
        return direction.boundary.weight @ state + direction.boundary.bias

    equations = {
        "none": lambda h, c: h,
        "hsb": lambda h, c: h + gate(h).sigmoid(),  # 2
        "tanh": lambda h, c: h + gate(h).tanh(),  # 4
        "cell-sigmoid": lambda h, c: h + gate(c).sigmoid(),  # 5
        "cell-tanh": lambda h, c: h + gate(c).tanh(),  # 6
    }
    return torch.stack([equations[kind](h, c) for h, c in states])


@pytest.mark.parametrize("boundary", BOUNDARIES)
@pytest.mark.parametrize("encoder", ["bilstm", "lattice"])
@torch.no_grad()
def test_the_batched_encoder_equals_the_equations(toy_settings, encoder, boundary):
    featurizer, network, examples = build(
        toy_settings(encoder=encoder, boundary=boundary, min_count=1)
    )
    inputs = network.to_tensors(examples.batch(np.arange(len(SENTENCES))))
    batched, embedded = network.encode(inputs), network.embeddings(inputs)
    for row, sentence in enumerate(SENTENCES):
        text, last = sentence.text, len(sentence.text) - 1
        x = embedded[row, : len(text)]
        if encoder == "bilstm":
            right, left = (
                plain_lstm(network.rightward.lstm, x),
                plain_lstm(network.leftward.lstm, x.flip(0)),
            )
        else:
            words = [
                (start, start + len(word) - 1, index)
                for index, word in enumerate(featurizer.words, 1)
                for start in range(len(text))
                if text.startswith(word, start)
            ]
            assert len(words) >= len(text) // 2
            mirrored = [(last - end, last - start, index) for start, end, index in words]
            right = plain_lattice(network.rightward.lstm, x, words)
            left = plain_lattice(network.leftward.lstm, x.flip(0), mirrored)
        expected = torch.cat(  # equation 3
            [
                with_boundary(network.rightward, boundary, right),
                with_boundary(network.leftward, boundary, left).flip(0),
            ],
            dim=1,
        )
        torch.testing.assert_close(batched[row, : len(text)], expected, atol=1e-5, rtol=1e-4)


@pytest.mark.parametrize("encoder", ["bilstm", "lattice", "bert"])
@torch.no_grad()
def test_a_sentence_has_the_same_loss_alone_and_padded(toy_settings, tiny_bert, encoder):
    _, network, examples = build(
        toy_settings(encoder=encoder, bert=tiny_bert), toy_corpus(6).sentences
    )
    alone = [network.loss(examples.batch(np.array([row]))).item() for row in range(6)]
    assert network.loss(examples.batch(np.arange(6))).item() == pytest.approx(
        np.mean(alone), rel=1e-5
    )


def test_bert_gives_each_character_one_piece(toy_settings, tiny_bert):
    from transformers import AutoTokenizer

    _, network, examples = build(
        toy_settings(encoder="bert", bert=tiny_bert), [Sentence("王New 7“𠮷", ())]
    )
    pieces = network.embeddings.characters.pieces[examples.batch(np.array([0]))["characters"][0]]
    tokens = AutoTokenizer.from_pretrained(tiny_bert).convert_ids_to_tokens(pieces.tolist())
    assert tokens == ["王", "n", "e", "w", "0", '"', "[UNK]"]


def test_frozen_layers_are_the_lowest(toy_settings, tiny_bert):
    _, network, _ = build(toy_settings(encoder="bert", bert=tiny_bert, frozen_layers=1))
    trained = [
        name for name, w in network.named_parameters() if w.requires_grad and ".bert." in name
    ]
    assert trained
    assert all(".layer.1." in name for name in trained)
