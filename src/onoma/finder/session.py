"""A saved network in ONNX Runtime."""

import onnxruntime

from onoma.finder.arrays import Floats
from onoma.finder.features import Inputs
from onoma.store import ModelFolder

NETWORK = "network.onnx"
TRANSITIONS = "transitions.npz"


class Session:
    """Each call runs on the thread that makes it, and any number of threads may call at once."""

    def __init__(self, folder: ModelFolder) -> None:
        graph = folder.read(NETWORK)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.log_severity_level = 3
        # The level above only rearranges convolutions.
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_EXTENDED
        options.enable_mem_pattern = False  # it plans memory for each shape, and no two are alike
        self._session = onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"])
        self._inputs = [entry.name for entry in self._session.get_inputs()]
        self.outputs = [entry.name for entry in self._session.get_outputs()]

    def run(self, inputs: Inputs, output: str = "emissions") -> Floats:
        """[batch, length, ...]"""
        values: Floats = self._session.run([output], {name: inputs[name] for name in self._inputs})[
            0
        ]
        return values
