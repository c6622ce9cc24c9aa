"""The command that reruns the HSB paper's tables, on a toy corpus in OntoNotes' place."""

import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from toys import as_bio, toy_corpus

RECIPES = Path(__file__).parent.parent / "recipes"


def test_runs_are_saved_skipped_and_tabulated(tmp_path):
    folder = tmp_path / "chinese/ontonotes"
    folder.mkdir(parents=True)
    for split in "train", "dev", "test":
        (folder / f"{split}.char.bmes").write_text(as_bio(toy_corpus(8)), "utf-8")
    command = [
        sys.executable,
        RECIPES / "hsb_tables.py",
        ".",
        "--only",
        "(ontonotes|msra)_bilstm_(none|hsb)",
        "--results",
        "results",
        "--page",
        "page.md",
    ]
    first, second = (
        subprocess.run(command, cwd=tmp_path, capture_output=True, check=True) for _ in range(2)
    )
    assert b"epoch 1" in first.stderr
    assert b"epoch" not in second.stderr
    saved = json.loads((tmp_path / "results/ontonotes_bilstm_hsb_paper_0.json").read_bytes())
    assert (saved["settings"]["hidden"], len(saved["correct_predicted_gold"])) == (300, 8)
    page = (tmp_path / "page.md").read_text("utf-8")
    assert f"| BiLSTM-HSB | 74.75 | {100 * saved['scores']['precision']:.2f} |" in page
    assert "| BiLSTM-HSB | 91.46 | not run |" in page
    assert "| OntoNotes | BiLSTM | +0.00 |" in page
    assert "OntoNotes: BiLSTM" in (tmp_path / "page.svg").read_text("utf-8")


def test_the_bootstrap_tells_a_gain_from_noise(monkeypatch):
    monkeypatch.syspath_prepend(RECIPES)
    from hsb_report import paired_bootstrap

    def counts(right):
        return np.array([[(at in right, 1, 1) for at in range(200)]], int)

    gain, low, high = paired_bootstrap(counts(range(150)), counts(range(100)))
    assert gain == pytest.approx(25)
    assert 15 < low < gain < high < 35
    _, low, high = paired_bootstrap(counts(range(100)), counts(range(50, 149)))
    assert low < 0 < high
