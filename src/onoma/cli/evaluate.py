"""`onoma evaluate`"""

import json
import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer

from onoma.cli.common import KindOption, Model, Recipe, needs_extra, new_app
from onoma.errors import InputError
from onoma.results import KINDS

app = new_app("Score a finder or a Khmer romanizer.")


class _Format(StrEnum):
    table = "table"
    json = "json"


_FormatOption = Annotated[_Format, typer.Option("--format", case_sensitive=False)]


@app.command()
def finder(
    file: Annotated[Path, typer.Argument(help="Annotated sentences.")],
    model: Model = None,
    errors: Annotated[bool, typer.Option("--errors", help="List every error, by kind.")] = False,
    output_format: _FormatOption = _Format.table,
) -> None:
    """Precision, recall and F1 over exact spans, overall and by label.

    \b
    onoma evaluate finder test.bio --model my-finder --errors
    """
    from onoma.corpora import audit
    from onoma.corpora.annotated import read_corpus
    from onoma.files.output import write_table
    from onoma.jobs.work import open_finder
    from onoma.progress import say
    from onoma.training.finder.evaluate import evaluate_finder

    corpus, chosen = read_corpus(file), open_finder(model)
    say("\n".join(audit.describe(corpus)))
    if unknown := sorted(set(corpus.labels) - set(chosen.labels)):
        say(f"  labels that the model never gives: {', '.join(unknown)}")
    report = evaluate_finder(chosen, corpus)
    listed = report["errors"] if errors else report.pop("errors")[:0]
    if output_format == "json":
        print(json.dumps(report, ensure_ascii=False))
        return
    measures = ["precision", "recall", "f1"]
    rows: dict[str, Any] = {**report["by_label"], **report.get("groups", {}), "Overall": report}
    table = [
        [name, *(f"{100 * row[m]:.2f}" for m in measures), str(row["support"])]
        for name, row in rows.items()
    ]
    write_table(sys.stdout, [["", *measures, "support"], *table])
    print(", ".join(f"{count} {kind}" for kind, count in report["error_counts"].items()))
    write_table(
        sys.stdout,
        (
            [
                e["kind"],
                f"line {e['line']}",
                _shown(e["gold"]),
                "→",
                _shown(e["predicted"]),
                e["context"],
            ]
            for e in listed
        ),
    )


def _shown(span: dict[str, Any] | None) -> str:
    return f"{span['text']} {span['label']}" if span else "nothing"


@app.command()
def romanizer(
    file: Annotated[Path, typer.Argument(help="Khmer names with their Latin spellings.")],
    model: Model = None,
    method: Annotated[
        str | None,
        typer.Option(help="Score rules, or cross-validate crf, svm or seq2seq on the file."),
    ] = None,
    folds: Annotated[
        str | None, typer.Option(metavar="K|loo", help="8 by default; loo leaves one out, for svm.")
    ] = None,
    layers: Annotated[
        int | None, typer.Option(min=1, max=3, help="The layers of rules; all 3 by default.")
    ] = None,
    kind: KindOption = "person",
    recipe: Recipe = None,
    output_format: _FormatOption = _Format.table,
) -> None:
    """GRAPH, LATIN, and whole names right: first, and in the top five. No dictionary is used.

    \b
    onoma evaluate romanizer villages.tsv --kind place
    onoma evaluate romanizer names.tsv --method crf --folds 4
    """
    from onoma.corpora.pairs import read_pairs
    from onoma.files.output import write_table
    from onoma.khmer.rules import LAYERS
    from onoma.romanizer.model import KhmerRomanizer, bundled_khmer
    from onoma.romanizer.speller import RuleSpeller
    from onoma.store import ModelFolder
    from onoma.training.romanizer.evaluate import predict, summarize
    from onoma.training.romanizer.settings import RomanizerSettings
    from onoma.training.romanizer.train import align_file, cross_validate_method

    learns = method != "rules" and bool(method or recipe or folds)
    if kind not in KINDS:
        raise InputError(f"kind is {kind!r}; use one of {', '.join(KINDS)}")
    if model and (method or learns):
        raise InputError(
            "--model scores a trained model; drop it, or drop --method, --folds and --recipe"
        )
    if layers and method != "rules":
        raise InputError("--layers chooses rules; add --method rules")
    settings = RomanizerSettings.read(recipe, method=method if learns else None)
    chosen = KhmerRomanizer.load(ModelFolder.open(model)) if model else None
    if method == "rules":
        chosen = KhmerRomanizer(RuleSpeller(layers or LAYERS), 0.0)
    aligned = align_file(read_pairs(file, keep_duplicates=True))
    if learns:
        with needs_extra("train"):
            outcomes = cross_validate_method(aligned, settings, folds or "8", kind)
    else:
        outcomes = [
            outcome
            for each in KINDS
            if (entries := [entry for entry in aligned if (entry.pair.kind or kind) == each])
            for outcome in predict(chosen or bundled_khmer(each), entries, each)
        ]
    scores = summarize(outcomes)
    if output_format == "json":
        print(json.dumps(scores))
    else:
        shown = [
            "n/a" if value is None else f"{value:.4f}".removesuffix(".0000" * (name == "pairs"))
            for name, value in scores.items()
        ]
        write_table(sys.stdout, [list(scores), shown])
