import pytest
import torch
from hypothesis import HealthCheck, settings
from toys import toy_corpus

from onoma.training.finder.settings import FinderSettings
from onoma.training.finder.train import Source, train_finder

settings.register_profile(
    "onoma", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("onoma")
torch.set_num_threads(1)

TOY = {
    "hidden": 16,
    "epochs": 6,
    "batch_size": 16,
    "learning_rate": 0.02,
    "bigram_size": 8,
    "flag_size": 8,
    "word_size": 8,
}


@pytest.fixture(scope="session")
def toy_settings():
    return lambda **changes: FinderSettings.read(**TOY | changes)


@pytest.fixture(scope="session")
def toy_finder(tmp_path_factory, toy_settings):
    out = tmp_path_factory.mktemp("toy") / "finder"
    train_finder([Source(toy_corpus(200))], toy_corpus(40, seed=1), out, toy_settings())
    return out


@pytest.fixture(scope="session")
def tiny_bert(tmp_path_factory):
    from transformers import BertConfig, BertModel, BertTokenizer

    folder = tmp_path_factory.mktemp("bert")
    characters = sorted(
        {c for s in toy_corpus(200).sentences for c in s.text.lower()} - {" ", "芳"}
    )
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *characters, "new", "##ew", "0", '"']
    BertTokenizer(vocab={piece: index for index, piece in enumerate(pieces)}).save_pretrained(
        folder
    )
    torch.manual_seed(0)
    config = BertConfig(
        vocab_size=len(pieces),
        hidden_size=32,
        num_hidden_layers=2,
        num_attention_heads=2,
        intermediate_size=32,
    )
    BertModel(config).save_pretrained(folder)
    return str(folder)
