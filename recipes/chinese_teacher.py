"""Fine-tune a BERT teacher on Universal NER, and have it label Wikipedia and news.

    python recipes/chinese_teacher.py DATA

The labels are kept in the repository as offsets under a digest of each sentence, without the
text, so the bundled finder can be rebuilt without the teacher. Run it again to label more.
"""

import argparse
import hashlib
import json
import lzma
import random
import re
import tempfile
import time
from pathlib import Path

from chinese_corpora import cluener, for_training, joined, uner

import onoma
from onoma.corpora.sentences import Corpus, Sentence, Span
from onoma.files.text import read_lines
from onoma.finder.session import NETWORK
from onoma.metrics.spans import tally
from onoma.progress import say
from onoma.store import MANIFEST, ModelFolder, save_folder
from onoma.training.finder.evaluate import predict_spans
from onoma.training.finder.settings import FinderSettings

LABELS = Path(__file__).parent / "model-labelled/chinese-teacher.json.xz"
LENGTHS = range(8, 200)
NEWS_SENTENCES = 5000  # from each news corpus
CHUNK = 1000


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:12]


def unlabelled(data: Path) -> list[str]:
    """In the order in which they are labelled."""
    chooser = random.Random(0)
    texts = [
        part.strip()
        for line in read_lines(data / "wikipedia.txt.xz")
        for part in re.findall("[^。！？]+[。！？]*[”」』]?", line)
    ]
    for news in joined("MSRA", data / "msra/msra_train_bio.xz"), cluener(data):
        texts += chooser.sample([s.text for s in news.sentences if s.spans], NEWS_SENTENCES)
    sentences = [Sentence(text, ()) for text in dict.fromkeys(texts) if len(text) in LENGTHS]
    kept = for_training(Corpus("unlabelled text", sentences), data).sentences
    return [sentence.text for sentence in chooser.sample(kept, len(kept))]


def saved_labels() -> dict[str, list]:
    return json.loads(lzma.decompress(LABELS.read_bytes())) if LABELS.exists() else {}


def teacher_labelled(data: Path) -> Corpus:
    labels = saved_labels()
    found = ((text, labels.get(digest(text))) for text in unlabelled(data))
    sentences = [
        Sentence(text, tuple(Span(*s[:3]) for s in spans))
        for text, spans in found
        if spans is not None
    ]
    return Corpus("model-labelled by the teacher", sentences)


def quantise(teacher: Path, out: Path) -> None:
    """Eight-bit weights about double BERT's speed on a CPU."""
    import onnx
    import onnxruntime
    from onnxruntime.quantization import quantize_dynamic

    folder = ModelFolder.open(teacher)
    with tempfile.TemporaryDirectory() as scratch:
        folded, small = Path(scratch) / "folded.onnx", Path(scratch) / "small.onnx"
        options = onnxruntime.SessionOptions()
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_BASIC
        options.optimized_model_filepath = str(folded)
        onnxruntime.InferenceSession(folder.read(NETWORK), options)
        quantize_dynamic(
            folded,
            small,
            op_types_to_quantize=["MatMul"],
            per_channel=True,
            reduce_range=True,  # processors without VNNI overflow on full-range products
            extra_options={"DefaultTensorType": onnx.TensorProto.FLOAT},
        )
        files = {name: folder.read(name) for name in folder.manifest["files"]}
        save_folder(out, "finder", folder.manifest, files | {NETWORK: small.read_bytes()})


def main() -> None:
    from onoma.training.finder.train import Source, train_finder

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the data folder (docs/models.md)")
    parser.add_argument("--device", default="cpu")
    arguments = parser.parse_args()
    data = arguments.data / "chinese"
    full, small = Path("runs/teacher"), Path("runs/teacher-int8")
    development = uner(data, "dev", ("gsdsimp",))
    if not (full / MANIFEST).exists():
        settings = FinderSettings.read(Path(__file__).with_suffix(".toml"))
        training = uner(data, "train", ("gsdsimp",))
        train_finder(
            [Source(training)], development, full, settings, resume=True, device=arguments.device
        )
    if not (small / MANIFEST).exists():
        quantise(full, small)
        found = predict_spans(onoma.load(small), development)
        say(
            f"in int8: dev F1 {100 * tally([s.spans for s in development.sentences], found).f1:.2f}"
        )

    teacher, labels = onoma.load(small), saved_labels()
    waiting = [text for text in unlabelled(data) if digest(text) not in labels]
    for start in range(0, len(waiting), CHUNK):
        texts, began = waiting[start : start + CHUNK], time.process_time()
        for text, names in zip(texts, teacher.find_many(texts, latin=False), strict=True):
            labels[digest(text)] = [[n.start, n.end, n.label, round(n.score, 2)] for n in names]
        partial = LABELS.with_suffix(".partial")
        partial.write_bytes(lzma.compress(json.dumps(labels, separators=(",", ":")).encode()))
        partial.replace(LABELS)
        speed = sum(map(len, texts)) / (time.process_time() - began)
        say(
            f"{len(labels)} sentences labelled, {len(waiting) - start - len(texts)} to go, "
            f"{speed:.0f} characters/s"
        )


if __name__ == "__main__":
    main()
