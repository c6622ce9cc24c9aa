"""A small way to write an ONNX graph: `graph.Add(a, b)` adds a node and names its output."""

from collections.abc import Callable, Mapping, Sequence
from itertools import count
from typing import Any

import numpy as np
import onnx
from onnx import helper, numpy_helper

FLOAT, INT64, UINT8 = onnx.TensorProto.FLOAT, onnx.TensorProto.INT64, onnx.TensorProto.UINT8
OPSET = 18
_IR_VERSION = 10


class Graph:
    """An operand is a value's name, or a number or list that becomes a constant."""

    def __init__(self, numbers: "count[int] | None" = None) -> None:
        self.nodes: list[onnx.NodeProto] = []
        self.inputs: list[onnx.ValueInfoProto] = []
        self.initializers: list[onnx.TensorProto] = []
        self._numbers = numbers or count()

    def __getattr__(self, operator: str) -> Callable[..., Any]:
        def add(*operands: Any, outputs: int = 1, **attributes: Any) -> Any:
            names = [self._name() for _ in range(outputs)]
            inputs = [part if isinstance(part, str) else self.constant(part) for part in operands]
            self.nodes.append(helper.make_node(operator, inputs, names, **attributes))
            return names[0] if outputs == 1 else names

        return add

    def constant(self, value: Any, name: str = "") -> str:
        array = np.asarray(value)
        if array.dtype == np.float64:
            array = array.astype(np.float32)
        self.initializers.append(numpy_helper.from_array(array, name or self._name()))
        return self.initializers[-1].name

    def input(self, name: str, kind: int, shape: Sequence[str | int] | None = None) -> str:
        self.inputs.append(helper.make_tensor_value_info(name, kind, shape))
        return name

    def split(self, value: str, parts: int) -> Any:
        return self.Split(value, axis=-1, num_outputs=parts, outputs=parts)

    def scan(
        self,
        step: Callable[..., Sequence[str]],
        states: Sequence[str],
        sequences: Sequence[str],
        kinds: Sequence[int] | None = None,
    ) -> Any:
        """Loop over the first axis of `sequences`, and stack what each step gives.

        `step(graph, *states, *items)` returns the new states, then the values to stack.
        """
        body = Graph(self._numbers)
        kinds = [FLOAT] * len(states) + list(kinds or [FLOAT] * len(sequences))
        results = step(body, *(body.input(self._name(), kind) for kind in kinds))
        proto = body.proto({self._name(): result for result in results})
        outputs = self.Scan(
            *states, *sequences, body=proto, num_scan_inputs=len(sequences), outputs=len(results)
        )
        return outputs[len(states) :]

    def proto(self, outputs: Mapping[str, str]) -> onnx.GraphProto:
        renames = [helper.make_node("Identity", [value], [name]) for name, value in outputs.items()]
        described = [helper.make_tensor_value_info(name, FLOAT, None) for name in outputs]
        nodes = self.nodes + renames
        return helper.make_graph(nodes, self._name(), self.inputs, described, self.initializers)

    def model(self, outputs: Mapping[str, str]) -> onnx.ModelProto:
        opsets = [helper.make_opsetid("", OPSET)]
        return helper.make_model(self.proto(outputs), opset_imports=opsets, ir_version=_IR_VERSION)

    def _name(self) -> str:
        return f"t{next(self._numbers)}"
