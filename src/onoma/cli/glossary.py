"""`onoma glossary`"""

from pathlib import Path
from typing import Annotated

import typer

from onoma.cli.common import SheetOption, complain
from onoma.errors import InputError
from onoma.progress import say


def glossary(
    corrected: Annotated[
        Path, typer.Argument(help="A table that `onoma romanize` wrote and you corrected.")
    ],
    into: Annotated[
        Path, typer.Argument(help="The glossary, a .csv or .xlsx file. It is made if need be.")
    ],
    sheet: SheetOption = None,
    replace: Annotated[
        bool, typer.Option("--replace", help="Change spellings that the glossary already has.")
    ] = False,
) -> None:
    """Save the rows that you changed or confirmed to a glossary.

    \b
    onoma glossary spelled.xlsx ours.csv
    """
    from onoma.files.documents import Document
    from onoma.jobs.corrections import save_entries
    from onoma.romanizer.glossary import find_corrections

    entries = find_corrections(Document.at(corrected), sheet)
    if entries is None:
        raise InputError(
            f"{corrected} lacks the columns that `onoma romanize` adds; "
            "give its output, with the hidden columns left in place"
        )
    saved = save_entries(into, entries, replace=replace)
    say(
        f"{len(entries)} rows changed or confirmed: {saved.added} added to {into}, "
        f"{saved.replaced} replaced"
    )
    for conflict in saved.conflicts:
        complain(conflict)
    if saved.conflicts:
        raise typer.Exit(1)
