import json
import shutil
from pathlib import Path

import pytest

import onoma
from onoma.store import BUNDLED, FORMAT_VERSION

FORMAT_1 = Path(__file__).parent / "fixtures/format-1"


@pytest.mark.parametrize("encoder", ["bilstm", "lattice"])
def test_format_1_finders_still_open(encoder):
    names = onoma.load(FORMAT_1 / encoder).find("记者李海涛昨天抵达北京。")
    assert [(name.text, name.label) for name in names] == [("李海涛", "PERSON"), ("北京", "CITY")]


@pytest.mark.parametrize("method", ["crf", "svm", "seq2seq"])
def test_format_1_romanizers_still_open(method):
    assert onoma.load(FORMAT_1 / method).romanize("មានកុង").latin == "Mean Kong"


def edit_manifest(folder, **changes):
    manifest = json.loads((folder / "manifest.json").read_bytes()) | changes
    (folder / "manifest.json").write_text(
        json.dumps({k: v for k, v in manifest.items() if v is not None})
    )


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda f: (f / "network.onnx").write_bytes(b"cut"), "network.onnx is truncated"),
        (lambda f: (f / "bigrams.txt").unlink(), "bigrams.txt is missing"),
        (lambda f: (f / "manifest.json").unlink(), "not a model folder"),
        (lambda f: (f / "manifest.json").write_text("{"), "manifest.json is damaged"),
        (lambda f: edit_manifest(f, labels=None), "manifest.json is damaged"),
        (lambda f: edit_manifest(f, labels=["PERSON"]), "manifest.json is damaged"),
        (
            lambda f: edit_manifest(f, format=99),
            f"version 99 and this Onoma reads up to {FORMAT_VERSION}",
        ),
        (lambda f: edit_manifest(f, features=99), "feature version 99"),
        (lambda f: edit_manifest(f, kind="teapot"), "holds a teapot"),
    ],
)
def test_damage_is_named(tmp_path, damage, message):
    folder = shutil.copytree(FORMAT_1 / "bilstm", tmp_path / "model")
    damage(folder)
    with pytest.raises(onoma.ModelError, match=message):
        onoma.load(folder)


def test_the_bundled_folders_fit_the_wheel_and_name_their_data():
    assert sum(path.stat().st_size for path in BUNDLED.rglob("*")) <= 30_000_000
    for manifest in BUNDLED.glob("*/manifest.json"):
        assert all(
            source["terms"] != "not recorded"
            for source in json.loads(manifest.read_bytes())["data"]
        )
