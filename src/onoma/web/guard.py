"""What keeps other sites, and oversized requests, away from the API."""

from collections.abc import Collection
from urllib.parse import urlsplit

from fastapi import HTTPException
from fastapi.responses import JSONResponse
from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from onoma.limits import LARGEST_REQUEST

_TOO_LARGE = f"the request is over {LARGEST_REQUEST:,} bytes; send less, or use the command line"
_POLICY = "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'"
# Swagger UI starts from a script within its page.
_DOCS_POLICY = f"{_POLICY}; script-src 'self' 'unsafe-inline'; style-src 'self' 'unsafe-inline'"


class Guard:
    """`hosts` are the names that the server answers to; None for any. Checking them stops a site
    that points its own name at this machine.
    """

    def __init__(self, app: ASGIApp, hosts: Collection[str] | None) -> None:
        self.app, self.hosts = app, hosts

    def _refusal(self, scope: Scope) -> tuple[int, str] | None:
        headers = Headers(scope=scope)
        host = headers.get("host", "")
        if self.hosts is not None and urlsplit(f"//{host}").hostname not in self.hosts:
            return (
                403,
                "this server does not answer to that host name; open it at the address it printed",
            )
        is_foreign = headers.get("sec-fetch-site") in ("cross-site", "same-site")
        is_foreign |= "origin" in headers and urlsplit(headers["origin"]).netloc != host
        if is_foreign and scope["path"].startswith("/api"):
            return 403, "other sites may not use this server"
        length = headers.get("content-length", "")
        return (413, _TOO_LARGE) if length.isdecimal() and int(length) > LARGEST_REQUEST else None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self.app(scope, receive, send)
            return
        received = 0

        async def counted() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received > LARGEST_REQUEST:
                raise HTTPException(413, _TOO_LARGE)
            return message

        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers["Content-Security-Policy"] = (
                    _DOCS_POLICY if scope["path"] == "/docs" else _POLICY
                )
                headers["X-Content-Type-Options"] = "nosniff"
                headers["Cache-Control"] = "no-store"
            await send(message)

        refusal = self._refusal(scope)
        app = JSONResponse({"detail": refusal[1]}, refusal[0]) if refusal else self.app
        await app(scope, counted, with_headers)
