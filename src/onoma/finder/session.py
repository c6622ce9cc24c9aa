"""A saved network in ONNX Runtime."""

import onnxruntime

from onoma.errors import ModelError
from onoma.finder.arrays import Floats
from onoma.finder.features import Inputs
from onoma.store import ModelFolder

NETWORK = "network.onnx"
TRANSITIONS = "transitions.npz"
_EXTERNAL_FOLDER = "session.model_external_initializers_file_folder_path"


class Session:
    """Each call runs on the thread that makes it, and any number of threads may call at once."""

    def __init__(self, folder: ModelFolder) -> None:
        graph = folder.read(NETWORK)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.log_severity_level = 4
        # The level above only rearranges convolutions.
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_EXTENDED
        options.enable_mem_pattern = False  # it plans memory for each shape, and no two are alike
        # A graph may name files that hold its weights. Onoma's never do, and none is found
        # below a path that is itself a file.
        nowhere = str(folder.path.resolve() / NETWORK)
        options.add_session_config_entry(_EXTERNAL_FOLDER, nowhere)
        try:
            self._session = onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"])
        except Exception:  # ONNX Runtime's errors share no base class
            raise ModelError(
                f"{folder.path / NETWORK} is not a whole network that this ONNX Runtime can run; "
                "upgrade onnxruntime, or train the model again"
            ) from None
        self._inputs = [entry.name for entry in self._session.get_inputs()]
        self.outputs = [entry.name for entry in self._session.get_outputs()]

    def run(self, inputs: Inputs, output: str = "emissions") -> Floats:
        """[batch, length, ...]"""
        given = {name: inputs[name] for name in self._inputs}
        values: Floats = self._session.run([output], given)[0]
        return values
