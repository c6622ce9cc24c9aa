"""The review page, in a real browser against a real server."""

import base64
import re
import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import expect, sync_playwright
from toys import read_xlsx, write_xlsx

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("serve")
    command = [sys.executable, "-m", "onoma", "serve", "--port", "0"]
    with subprocess.Popen(command, cwd=folder, stderr=subprocess.PIPE, text=True) as process:
        yield re.search(r"http://\S+", process.stderr.readline())[0], folder
        process.terminate()
        assert process.stderr.read() == "", "nothing may be logged"


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def page(browser, server):
    page, addresses, errors = browser.new_page(), [], []
    page.on("request", lambda request: addresses.append(request.url))
    page.on("pageerror", errors.append)
    page.goto(server[0])
    yield page
    page.close()
    assert not errors
    assert all(server[0].rstrip("/") in url or url.startswith("data:") for url in addresses)


def downloaded(page, job):
    with page.expect_download() as download:
        page.locator(job).get_by_role("button", name="Download workbook").click()
    with download.value.path().open("rb") as file:
        return read_xlsx(file)


def test_pasted_text_is_highlighted_and_stays_text(page):
    page.fill("#find textarea", "😀<b>x</b>记者王小明在北京。\nលោក សុខ ដារា បានទៅភ្នំពេញ")
    page.click("#find .primary")
    expect(page.locator(".text rt")).to_have_text(
        ["Wang Xiaoming", "Beijing", "Sok Dara", "Phnom Penh"]
    )
    expect(page.locator(".text").first).to_contain_text("😀<b>x</b>记者王小明")
    page.evaluate("document.fonts.ready")
    assert page.evaluate("[...document.fonts].map(font => font.status)") == ["loaded"]
    assert len(downloaded(page, "#find")["Summary"]) == 4


def test_a_dropped_roster_is_reviewed_by_keyboard(page, server, tmp_path):
    rows = [["ID", "Name"], [1, "許志明"], [2, "王伟"], [3, "陳大文"]]
    content = base64.b64encode(write_xlsx(tmp_path / "in.xlsx", Staff=rows).read_bytes()).decode()
    page.click("[data-job=romanize]")
    dropped = page.evaluate_handle(
        """content => {
            const transfer = new DataTransfer();
            const bytes = Uint8Array.from(atob(content), c => c.charCodeAt(0));
            transfer.items.add(new File([bytes], "in.xlsx"));
            return transfer;
        }""",
        content,
    )
    page.dispatch_event("#romanize .source", "drop", {"dataTransfer": dropped})
    page.click("#romanize .primary")
    expect(page.get_by_label("Spelling of 許志明")).to_be_focused()
    page.keyboard.press("2")
    expect(page.get_by_label("Spelling of 陳大文")).to_be_focused()
    page.keyboard.type("Peter Chan\n")
    expect(page.get_by_role("status")).to_have_text("3 names, 0 to review, 2 confirmed")
    page.keyboard.press("Enter")
    expect(page.get_by_role("status")).to_have_text("Glossary: 2 added, 0 changed")
    assert "陳大文,person,Peter Chan" in (server[1] / "glossary.csv").read_text("utf-8")
    spelled = downloaded(page, "#romanize")["Staff"]
    assert [row["latin"] for row in spelled] == ["Hsu Chih-ming", "Wang Wei", "Peter Chan"]


def test_a_roster_is_checked_against_a_list(page):
    page.click("[data-job=match]")
    page.locator("#match textarea").first.fill("សុខ ដារា\n李娜")
    page.locator("#match textarea").last.fill("John Smith\nDARA, Sok")
    page.click("#match .primary")
    expect(page.locator("#match .keys")).to_have_text("1 match, 0 possible, 1 none, 0 not checked")
    assert [row["verdict"] for row in downloaded(page, "#match")["Matches"]] == ["match", "none"]


def test_a_faulty_file_is_explained(page):
    page.click("[data-job=romanize]")
    file = {"name": "old.csv", "mimeType": "text/csv", "buffer": b"ID,Name\n1,suxdara\n"}
    page.set_input_files("#romanize [type=file]", file)
    page.click("#romanize .primary")
    expect(page.locator("#romanize .problems")).to_contain_text("Limon")


def test_the_api_docs_draw(page):
    page.click("text=API")
    expect(page.locator(".opblock-summary-path").first).to_contain_text("find")
