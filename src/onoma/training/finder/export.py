"""A trained network as a model folder, and its weights read back from one."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import onnx

from onoma.finder.arrays import Floats
from onoma.finder.features import FEATURE_VERSION, Featurizer
from onoma.finder.session import NETWORK, TRANSITIONS
from onoma.store import ModelFolder, pack_arrays, save_folder
from onoma.training.finder.bert import Bert
from onoma.training.finder.network import Network
from onoma.training.finder.onnx_network import network_to_onnx

BERT_CONFIG = "bert.json"


def export_finder(
    network: Network,
    featurizer: Featurizer,
    labels: Sequence[str],
    out: Path,
    card: Mapping[str, Any],
) -> None:
    files = {
        **featurizer.files(),
        NETWORK: network_to_onnx(network).SerializeToString(),
        TRANSITIONS: pack_arrays(**vars(network.head().crf.chain())),
    }
    if isinstance(network.embeddings.characters, Bert):
        files[BERT_CONFIG] = network.embeddings.characters.config()
    save_folder(out, "finder", {"features": FEATURE_VERSION, "labels": list(labels), **card}, files)


def read_weights(folder: ModelFolder) -> dict[str, Floats]:
    """By the names that `Network.saved_weights` gives."""
    graph = onnx.load_from_string(folder.read(NETWORK)).graph
    weights = {
        tensor.name: onnx.numpy_helper.to_array(tensor)
        for tensor in graph.initializer
        if tensor.data_location != onnx.TensorProto.EXTERNAL  # never read outside the folder
    }
    for name, scores in folder.arrays(TRANSITIONS).items():
        weights[f"heads.0.crf.{name}"] = np.nan_to_num(scores, neginf=0.0)
    return weights
