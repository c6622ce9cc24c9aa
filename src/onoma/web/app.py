"""The JSON API, and the page that uses it."""

import json
from dataclasses import asdict
from importlib.metadata import version
from pathlib import Path
from typing import Annotated, Any

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import Response
from fastapi.staticfiles import StaticFiles
from fastapi_offline import FastAPIOffline
from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from onoma import api
from onoma.errors import InputError, OnomaError
from onoma.jobs.corrections import save_entries
from onoma.limits import LONGEST_NAME, LONGEST_RECORD
from onoma.results import Kind, Language, Match, Name, Romanization, Style
from onoma.romanizer.glossary import Entry, open_glossary
from onoma.scripts import has_script
from onoma.web.guard import Guard
from onoma.web.page import page_routes

_LOOPBACK = {"127.0.0.1", "localhost", "::1"}
_EVERY_ADDRESS = ("0.0.0.0", "::")


def _within_limit(text: str) -> str:
    if len(text) > LONGEST_RECORD:
        raise ValueError(f"the text is longer than {LONGEST_RECORD:,} characters, so cut it up")
    return text


class _Body(BaseModel):
    model_config = ConfigDict(extra="forbid")


class FindRequest(_Body):
    texts: list[Annotated[str, AfterValidator(_within_limit)]] = Field(
        examples=[["记者王小明昨天从上海抵达深圳。"]]
    )
    language: Language | None = None
    latin: bool = True


class RomanizeRequest(_Body):
    names: list[str] = Field(examples=[["សុខ ដារា"]])
    kind: Kind = "person"
    style: Style = "plain"
    top: int = 5
    lookup: bool = True


class MatchRequest(_Body):
    names: list[str] = Field(examples=[["សុខ ដារា"]])
    candidates: list[str] = Field(examples=[["Dara Sok", "Chan Thy"]])
    kind: Kind = "person"
    top: int = 5
    threshold: float | None = None


class GlossaryEntry(_Body):
    name: str = Field(max_length=LONGEST_NAME)
    spelling: str = Field(max_length=LONGEST_NAME)
    kind: Kind = "person"
    word: bool = Field(False, description="Whether it applies inside other names too.")


def _json(value: Any, status: int = 200) -> Response:
    # Escaped to ASCII, since a text may hold half a surrogate pair.
    return Response(json.dumps(value, default=asdict), status, media_type="application/json")


def create_app(glossary_path: Path, host: str = "127.0.0.1") -> FastAPI:
    app: FastAPI = FastAPIOffline(title="Onoma", version=version("onoma"), redoc_url=None)
    app.add_middleware(Guard, hosts=None if host in _EVERY_ADDRESS else {host.lower(), *_LOOPBACK})

    def glossary() -> Path | None:
        return glossary_path if glossary_path.exists() else None

    open_glossary(glossary())  # a faulty one is better named now than at the first request

    @app.exception_handler(OnomaError)
    @app.exception_handler(OSError)
    def refuse(request: Request, error: Exception) -> Response:
        return _json({"detail": str(error)}, 400)

    @app.exception_handler(RequestValidationError)
    def refuse_shape(request: Request, error: RequestValidationError) -> Response:
        faults = (f"{'.'.join(map(str, f['loc']))}: {f['msg']}" for f in error.errors()[:5])
        return _json({"detail": f"{'; '.join(faults)}; see /docs"}, 422)

    @app.post("/api/find", response_model=list[list[Name]])
    def find(body: FindRequest) -> Response:
        """The names in each text. Offsets count code points."""
        return _json(list(api.find_many(**body.model_dump(), glossary=glossary(), threads=1)))

    @app.post("/api/romanize", response_model=list[Romanization])
    def romanize(body: RomanizeRequest) -> Response:
        """Each name in Latin letters, with ranked alternatives."""
        return _json(list(api.romanize_many(**body.model_dump(), glossary=glossary())))

    @app.post("/api/match", response_model=list[list[Match]])
    def match(body: MatchRequest) -> Response:
        """For each name, the candidates that may spell it, best first."""
        return _json(api.match(**body.model_dump(), glossary=glossary()))

    @app.get("/api/glossary", response_model=list[dict[str, Any]])
    def list_glossary() -> Response:
        """The glossary's entries. One with an empty kind is for every kind."""
        entries = open_glossary(glossary()).entries.values()
        return _json(
            [
                {"name": e.name, "spelling": e.spelling, "kind": e.kind, "word": e.is_word}
                for e in entries
            ]
        )

    @app.post("/api/glossary")
    def save_glossary(body: list[GlossaryEntry]) -> Response:
        """Add entries, or change their spellings."""
        entries = [
            Entry(
                " ".join(entry.name.split()),
                entry.kind,
                " ".join(entry.spelling.split()),
                entry.word,
                row,
            )
            for row, entry in enumerate(body, 1)
        ]
        for entry in entries:
            if not (has_script(entry.name) and entry.spelling) or has_script(entry.spelling):
                raise InputError(
                    f"entry {entry.row} is {entry.name!r} = {entry.spelling!r}; give a "
                    f"Chinese or Khmer name, and its Latin"
                )
        return _json(save_entries(glossary_path, entries, replace=True))

    app.include_router(page_routes(glossary))
    app.mount("/", StaticFiles(directory=Path(__file__).parent / "static", html=True))
    return app
