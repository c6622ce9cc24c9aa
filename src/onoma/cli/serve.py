"""`onoma serve`"""

import socket
from pathlib import Path
from typing import Annotated

import typer

from onoma.cli.common import needs_extra
from onoma.errors import InputError
from onoma.progress import say


def serve(
    host: Annotated[
        str, typer.Option(help="Anything else lets other machines in, with no password.")
    ] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free one.")] = 8000,
    glossary: Annotated[
        Path, typer.Option(metavar="FILE", help="It is made when you first save to it.")
    ] = Path("glossary.csv"),
) -> None:
    """Serve a page for all three jobs, and a JSON API.

    \b
    onoma serve --glossary ours.csv
    """
    with needs_extra("web"):
        import uvicorn

        from onoma.web.app import create_app
    app = create_app(glossary, host)
    try:
        listener = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        )
    except OSError as error:
        raise InputError(
            f"{host}, port {port}: {error.strerror}; choose another with --port"
        ) from None
    address = f"[{host}]" if ":" in host else host
    say(
        f"Onoma is at http://{address}:{listener.getsockname()[1]}/ and saves to "
        f"{glossary}. Ctrl-C stops it."
    )
    # Names are personal data, so requests are not logged.
    uvicorn.Server(uvicorn.Config(app, access_log=False, log_level="critical")).run([listener])
