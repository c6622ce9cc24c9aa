"""The JSON API."""

import re

import pytest
from fastapi.testclient import TestClient

from onoma.limits import LARGEST_REQUEST
from onoma.web.app import create_app

ENTRY = {"name": "王小明", "spelling": "Ong Siow Beng"}


@pytest.fixture
def client(tmp_path):
    return TestClient(create_app(tmp_path / "ours.csv"), "http://127.0.0.1:8000")


def test_the_three_jobs_use_what_was_saved(client):
    def first(route, **body):
        return client.post(f"/api/{route}", json=body).json()[0]

    assert first("romanize", names=["王小明"])["latin"] == "Wang Xiaoming"
    assert client.post("/api/glossary", json=[ENTRY]).json()["added"] == 1
    assert client.get("/api/glossary").json() == [ENTRY | {"kind": "person", "word": False}]
    assert first("romanize", names=["王小明"], style="passport")["latin"] == "ONG SIOW BENG"
    assert first("find", texts=["记者王小明说。"])[0]["latin"] == "Ong Siow Beng"
    assert first("match", names=["王小明"], candidates=["x", "Siow Beng Ong"])[0]["index"] == 1


@pytest.mark.parametrize(
    ("route", "body", "status", "message"),
    [
        ("find", '{"text": "王"}', 422, "texts: Field required"),
        ("find", "{", 422, "JSON"),
        ("romanize", '{"names": ["សុខ"], "style": "tones"}', 400, "no tones"),
        ("romanize", '{"names": ["\\ud800王"]}', 200, "Wang"),
        ("glossary", '[{"name": "Wang", "spelling": "王"}]', 400, "entry 1"),
    ],
)
def test_odd_requests_get_a_reason(client, route, body, status, message):
    response = client.post(
        f"/api/{route}", content=body.encode(), headers={"Content-Type": "application/json"}
    )
    assert response.status_code == status
    assert message in response.text


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://other.example"},
        {"Origin": "http://127.0.0.1:9000"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Host": "other.example:8000", "Origin": "http://other.example:8000"},
    ],
)
def test_another_site_can_neither_read_nor_change_the_glossary(client, tmp_path, headers):
    assert client.get("/api/glossary", headers=headers).status_code == 403
    assert client.post("/api/glossary", json=[ENTRY], headers=headers).status_code == 403
    assert not (tmp_path / "ours.csv").exists()


@pytest.mark.parametrize("states_its_length", [True, False])
def test_an_oversized_request_is_refused(client, states_its_length):
    body = b" " * (LARGEST_REQUEST + 1)
    response = client.post("/api/find", content=body if states_its_length else iter([body]))
    assert response.status_code == 413
    assert "50,000,000 bytes" in response.text


def test_the_docs_load_nothing_from_elsewhere(client):
    links = re.findall(r'(?:src|href)="([^"]+)"', client.get("/docs").text)
    assert links
    assert all(link.startswith("/") and client.get(link).status_code == 200 for link in links)
    paths = client.get("/openapi.json").json()["paths"]
    assert set(paths) == {f"/api/{name}" for name in ("find", "romanize", "match", "glossary")}
