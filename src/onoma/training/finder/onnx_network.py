"""The network as one ONNX graph, so that the run time need not know which encoder it has.

Values are time first: [length, batch, ...]. Weights keep their PyTorch names and shapes, which
is what lets `--init` read them back; ONNX Runtime rearranges them once, as it loads the graph.
"""

import contextlib
import io
import logging
import warnings

import numpy as np
import onnx
import torch

from onoma.finder.features import FLAGS
from onoma.training.finder.bert import Bert
from onoma.training.finder.network import Direction, Network
from onoma.training.finder.onnx_graph import FLOAT, INT64, OPSET, UINT8, Graph

_BERT = "embeddings.characters."


def network_to_onnx(network: Network) -> onnx.ModelProto:
    return _Writer(network).write()


class _Writer:
    def __init__(self, network: Network) -> None:
        self.network, self.hidden = network, network.settings.hidden
        self.graph = Graph()
        self.weights = {name: value.numpy() for name, value in network.saved_weights().items()}
        self.stored: set[str] = set()
        self.lengths = self.graph.input("lengths", INT64, ["batch"])

    def write(self) -> onnx.ModelProto:
        g = self.graph
        x = self._embeddings()
        rightward = self._direction("rightward", self.network.rightward, x)
        leftward = self._direction("leftward", self.network.leftward, self._reverse(x))
        states, *gates = (  # equation 3
            g.Concat(right, self._reverse(left), axis=2)
            for right, left in zip(rightward, leftward, strict=True)
        )
        outputs = {"emissions": self._linear("heads.0.output", states)}
        outputs |= {"gates": gates[0]} if gates else {}
        return g.model({name: self._swap(value) for name, value in outputs.items()})

    def _store(self, name: str) -> str:
        if name not in self.stored:
            kind = np.float16 if self.network.settings.half_precision else np.float32
            self.stored.add(self.graph.constant(self.weights[name].astype(kind), name))
        return name

    def _weight(self, name: str) -> str:
        return str(self.graph.Cast(self._store(name), to=FLOAT))

    def _rows(self, table: str, ids: str) -> str:
        return str(self.graph.Cast(self.graph.Gather(self._store(table), ids), to=FLOAT))

    def _linear(self, layer: str, x: str, weight: str = "weight", bias: str = "bias") -> str:
        g = self.graph
        product = g.MatMul(x, self._swap(self._weight(f"{layer}.{weight}"), 2))
        return str(g.Add(product, self._weight(f"{layer}.{bias}")))

    def _swap(self, value: str, rank: int = 3) -> str:
        return str(self.graph.Transpose(value, perm=[1, 0, *range(2, rank)]))

    def _reverse(self, value: str) -> str:
        return str(self.graph.ReverseSequence(value, self.lengths))

    def _input(self, name: str, kind: int, *shape: str | int) -> str:
        return self._swap(self.graph.input(name, kind, ["batch", "length", *shape]), 2 + len(shape))

    def _zeros(self, x: str, *leading: str) -> str:
        g = self.graph
        shape = g.Concat(*leading, g.Shape(x, start=1, end=2), [self.hidden], axis=0)
        return str(g.ConstantOfShape(shape))

    def _embeddings(self) -> str:
        g, embeddings = self.graph, self.network.embeddings
        if isinstance(embeddings.characters, Bert):
            g.input("characters", INT64, ["batch", "length"])
            parts = [self._swap(self._bert(embeddings.characters))]
        else:  # equation 1
            parts = [self._rows("embeddings.characters", self._input("characters", INT64))]
        if embeddings.bigrams.size:
            parts.append(self._rows("embeddings.bigrams", self._input("bigrams", INT64)))
        if embeddings.flags.numel():
            flags = g.Cast(self._input("flags", UINT8, FLAGS), to=FLOAT)
            parts.append(g.MatMul(flags, self._weight("embeddings.flags")))
        return str(g.Concat(*parts, axis=2))

    def _bert(self, bert: Bert) -> str:
        traced = _trace(bert).graph
        onnx.compose.add_prefix_graph(traced, _BERT, rename_inputs=False, inplace=True)
        for node in traced.node:
            del node.metadata_props[:]  # stack traces, with this machine's paths
        self.graph.nodes += traced.node
        self.graph.initializers += traced.initializer
        return str(traced.output[0].name)

    def _direction(self, name: str, direction: Direction, x: str) -> list[str]:
        """H, and the gate where there is one: equations 2 and 4 to 6."""
        g, boundary, lstm = self.graph, direction.boundary, f"{name}.lstm"
        if self.network.settings.encoder == "lattice":
            h, cells = self._lattice(
                lstm, x, self._input(f"{name}_words", INT64, f"{name}_slots", 2)
            )
        else:
            h = self._lstm(lstm, x)
            cells = self._cells(lstm, x, h) if boundary and boundary.reads_cells else ""
        if boundary is None:
            return [h]
        scores = self._linear(f"{name}.boundary", cells if boundary.reads_cells else h)
        gate = g.Tanh(scores) if boundary.uses_tanh else g.Sigmoid(scores)
        return [g.Add(h, gate), gate]

    def _lstm(self, lstm: str, x: str) -> str:
        g = self.graph
        # PyTorch orders the gates i, f, c, o and ONNX orders them i, o, f, c.
        order = np.arange(4 * self.hidden).reshape(4, -1)[[0, 3, 1, 2]].reshape(1, -1)
        w, r, *biases = (
            g.Gather(self._weight(f"{lstm}.{name}_l0"), order)
            for name in ("weight_ih", "weight_hh", "bias_ih", "bias_hh")
        )
        h = g.LSTM(x, w, r, g.Concat(*biases, axis=1), hidden_size=self.hidden)
        return str(g.Squeeze(h, [1]))

    def _cells(self, lstm: str, x: str, h: str) -> str:
        """As `FusedLSTM.cells`."""
        g = self.graph
        previous = g.Slice(g.Pad(h, [1, 0, 0, 0, 0, 0]), [0], [-1])
        gates = g.Add(
            self._linear(lstm, x, "weight_ih_l0", "bias_ih_l0"),
            self._linear(lstm, previous, "weight_hh_l0", "bias_hh_l0"),
        )
        i, f, candidate, _ = g.split(gates, 4)

        def step(body: Graph, cell: str, new: str, share: str) -> list[str]:
            return [body.Add(new, body.Mul(cell, share))] * 2

        written = g.Mul(g.Sigmoid(i), g.Tanh(candidate))
        return str(g.scan(step, [self._zeros(x)], [written, g.Sigmoid(f)])[0])

    def _lattice(self, lstm: str, x: str, words: str) -> list[str]:
        """As `LatticeLSTM`. The loop carries the latest states, newest first, as far back as the
        longest word starts.
        """
        graph = self.graph
        ids, sizes = (
            graph.Gather(words, part, axis=3) for part in (0, 1)
        )  # [length, batch, slots]
        filled = graph.Unsqueeze(graph.Cast(graph.Min(sizes, 1), to=FLOAT), [3])
        ages = graph.Max(graph.Sub(sizes, 2), 0)
        batch = graph.Squeeze(graph.Shape(x, start=1, end=2))
        rows = graph.Unsqueeze(graph.Range(0, batch, 1), [1])
        origins = graph.Add(graph.Mul(ages, batch), rows)
        depth = graph.Reshape(graph.Add(graph.ReduceMax(ages), 1), [1])
        character_state, word_state, link_state = (
            self._weight(f"{lstm}.{name}_state") for name in ("character", "word", "link")
        )

        def gates(g: Graph, given: str, state: str, weight: str) -> list[str]:
            first, second, candidate = g.split(g.Add(given, g.MatMul(state, weight)), 3)
            return [g.Sigmoid(first), g.Sigmoid(second), g.Tanh(candidate)]

        def step(g: Graph, hs: str, cs: str, *items: str) -> list[str]:
            characters, word_part, link_part, starts, mask = items
            i, o, candidate = gates(g, characters, g.Gather(hs, 0), character_state)
            h_start, c_start = (g.Gather(g.Flatten(past, axis=2), starts) for past in (hs, cs))
            iw, fw, gw = gates(g, word_part, h_start, word_state)
            cw = g.Add(g.Mul(fw, c_start), g.Mul(iw, gw))
            link = g.Sigmoid(g.Add(g.Unsqueeze(link_part, [1]), g.MatMul(cw, link_state)))
            own, linked = g.Exp(i), g.Mul(g.Exp(link), mask)
            total = g.Add(g.Mul(own, candidate), g.ReduceSum(g.Mul(linked, cw), [1], keepdims=0))
            merged = g.Div(total, g.Add(own, g.ReduceSum(linked, [1], keepdims=0)))
            coupled = g.Add(g.Mul(g.Sub(1.0, i), g.Gather(cs, 0)), g.Mul(i, candidate))
            c = g.Where(g.Greater(g.Gather(mask, 0, axis=1), 0.0), merged, coupled)
            h = g.Mul(o, g.Tanh(c))
            shifted = [
                g.Concat(g.Unsqueeze(new, [0]), g.Slice(past, [0], [-1]), axis=0)
                for new, past in ((h, hs), (c, cs))
            ]
            return [*shifted, h, c]

        sequences = [
            self._linear(f"{lstm}.character_input", x),
            self._linear(f"{lstm}.word_input", self._rows(f"{lstm}.words", ids)),
            self._linear(f"{lstm}.link_input", x),
            origins,
            filled,
        ]
        kinds = [FLOAT, FLOAT, FLOAT, INT64, FLOAT]
        return list(graph.scan(step, [self._zeros(x, depth)] * 2, sequences, kinds))


def _trace(bert: Bert) -> onnx.ModelProto:
    example = torch.zeros(3, 7, dtype=torch.long), torch.tensor([7, 5, 2])
    dynamic = torch.export.Dim.DYNAMIC
    logging.getLogger("torch.onnx").setLevel(logging.ERROR)
    with warnings.catch_warnings(action="ignore"), contextlib.redirect_stdout(io.StringIO()):
        program = torch.onnx.export(
            bert.eval(),
            example,
            input_names=["characters", "lengths"],
            dynamic_shapes=({0: dynamic, 1: dynamic}, {0: dynamic}),
            opset_version=OPSET,
            optimize=False,  # it would fold weights into nameless constants
        )
    assert program is not None
    model: onnx.ModelProto = program.model_proto
    return model
