"""`onoma train`"""

from pathlib import Path
from typing import Annotated

import typer

from onoma.cli.common import Recipe, needs_extra, new_app

app = new_app("Train a finder or a Khmer romanizer on your own data.")

_Out = Annotated[
    Path, typer.Option("--out", "-o", metavar="DIR", help="The model folder to write.")
]
_Seed = Annotated[int | None, typer.Option(help="The random seed; 0 by default.")]


@app.command()
def finder(
    train: Annotated[Path, typer.Option(metavar="FILE", help="Annotated sentences.")],
    out: _Out,
    dev: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            help="Sentences that pick the best epoch; by default a tenth of --train.",
        ),
    ] = None,
    encoder: Annotated[
        str | None, typer.Option(help="bilstm (the default), lattice or bert.")
    ] = None,
    boundary: Annotated[
        str | None, typer.Option(help="hsb (the default), none, tanh, cell-sigmoid or cell-tanh.")
    ] = None,
    init: Annotated[
        str | None,
        typer.Option(
            metavar="DIR|bundled", help="Fine-tune this model, with new labels if need be."
        ),
    ] = None,
    recipe: Recipe = None,
    epochs: Annotated[int | None, typer.Option(help="Passes over the data.")] = None,
    seed: _Seed = None,
    device: Annotated[str, typer.Option(help="cpu, cuda or mps.")] = "cpu",
    resume: Annotated[
        bool, typer.Option("--resume", help="Go on from the last finished epoch.")
    ] = False,
) -> None:
    """Train a finder on annotated sentences.

    \b
    onoma train finder --train train.bio --dev dev.bio --out my-finder
    """
    from onoma.corpora import audit
    from onoma.corpora.annotated import read_corpus
    from onoma.progress import say
    from onoma.training.finder.settings import FinderSettings

    settings = FinderSettings.read(
        recipe, encoder=encoder, boundary=boundary, init=init, epochs=epochs, seed=seed
    )
    training = read_corpus(train)
    report = list(audit.describe(training))
    if dev:
        development = read_corpus(dev)
        report += [*audit.describe(development), *audit.compare(training, development)]
    else:
        training, development = audit.cut_development(training, settings.seed)
        report.append(
            f"no --dev: {len(development.sentences)} sentences are set aside for it, with "
            f"seed {settings.seed}"
        )
    with needs_extra("train"):
        from onoma.training.finder.train import Source, train_finder

        say("\n".join(report))
        try:
            train_finder(
                [Source(training)], development, out, settings, resume=resume, device=device
            )
        except KeyboardInterrupt:
            say("stopped; add --resume to the same command to go on from the last finished epoch")
            raise typer.Exit(130) from None


@app.command()
def romanizer(
    train: Annotated[
        Path, typer.Option(metavar="FILE", help="Khmer names with their Latin spellings.")
    ],
    out: _Out,
    method: Annotated[str | None, typer.Option(help="crf (the default), svm or seq2seq.")] = None,
    recipe: Recipe = None,
    seed: _Seed = None,
) -> None:
    """Train a Khmer romanizer on plain or aligned pairs.

    \b
    onoma train romanizer --train names.tsv --out my-romanizer
    """
    from onoma.corpora.pairs import read_pairs
    from onoma.training.romanizer.settings import RomanizerSettings
    from onoma.training.romanizer.train import train_romanizer

    settings = RomanizerSettings.read(recipe, method=method, seed=seed)
    with needs_extra("train"):
        train_romanizer(read_pairs(train), out, settings)
