import hashlib
import json
import shutil
from pathlib import Path

import numpy as np
import onnx
import pytest

import onoma
from onoma.store import BUNDLED, FORMAT_VERSION, pack_arrays

FORMAT_1 = Path(__file__).parent / "fixtures/format-1"


@pytest.mark.parametrize("encoder", ["bilstm", "lattice", "bert"])
def test_format_1_finders_still_open(encoder):
    names = onoma.load(FORMAT_1 / encoder).find("记者李海涛昨天抵达北京。")
    assert [(name.text, name.label) for name in names] == [("李海涛", "PERSON"), ("北京", "CITY")]


@pytest.mark.parametrize("method", ["crf", "svm", "seq2seq"])
def test_format_1_romanizers_still_open(method):
    assert onoma.load(FORMAT_1 / method).romanize("មានកុង").latin == "Mean Kong"


@pytest.mark.parametrize("name", ["glossary.csv", "glossary.xlsx"])
def test_format_1_glossaries_still_open(name):
    results = onoma.romanize_many(["王小明", "គឹម ដារា"], glossary=FORMAT_1 / name)
    assert [result.latin for result in results] == ["Ong Siow Beng", "Koem Dara"]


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


def replace_file(folder, name, content):
    (folder / name).write_bytes(content)
    digests = json.loads((folder / "manifest.json").read_bytes())["files"]
    edit_manifest(folder, files=digests | {name: hashlib.sha256(content).hexdigest()})


def test_a_link_out_of_the_folder_is_not_followed(tmp_path):
    folder = shutil.copytree(FORMAT_1 / "bilstm", tmp_path / "model")
    (folder / "bigrams.txt").symlink_to((folder / "bigrams.txt").rename(tmp_path / "outside"))
    with pytest.raises(onoma.ModelError, match="leads outside"):
        onoma.load(folder)


@pytest.mark.parametrize("location", ["weights", "../weights", "../../weights", "{}/weights"])
def test_a_network_cannot_take_weights_from_another_file(tmp_path, monkeypatch, location):
    folder = shutil.copytree(FORMAT_1 / "bilstm", tmp_path / "model")
    network = onnx.load(folder / "network.onnx")
    weight = max(network.graph.initializer, key=lambda tensor: len(tensor.raw_data))
    (tmp_path / "weights").write_bytes(weight.raw_data)
    onnx.external_data_helper.set_external_data(weight, location.format(tmp_path))
    weight.ClearField("raw_data")
    replace_file(folder, "network.onnx", network.SerializeToString())
    monkeypatch.chdir(tmp_path)
    with pytest.raises(onoma.ModelError, match="not a whole network"):
        onoma.load(folder)


def test_pickled_arrays_are_refused(tmp_path):
    folder = shutil.copytree(FORMAT_1 / "bilstm", tmp_path / "model")
    replace_file(folder, "transitions.npz", pack_arrays(transitions=np.array([{}])))
    with pytest.raises(onoma.ModelError, match="allow_pickle"):
        onoma.load(folder)


def test_the_bundled_folders_fit_the_wheel_and_name_their_data():
    assert sum(path.stat().st_size for path in BUNDLED.rglob("*")) <= 30_000_000
    for manifest in BUNDLED.glob("*/manifest.json"):
        assert all(
            source["terms"] != "not recorded"
            for source in json.loads(manifest.read_bytes())["data"]
        )
