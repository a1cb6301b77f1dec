import signal
from pathlib import Path
from urllib.parse import unquote

import httpx
import pytest


def test_an_unknown_address_gets_a_page_that_leads_back(browse):
    page = browse("/nowhere?kept=1")
    assert page.url.endswith("/nowhere?kept=1")
    assert "no screen at this address" in page.inner_text("[role=alert]")
    assert page.inner_text(".signer") == "Signing as reviewer"
    assert page.evaluate("document.cookie") == ""


def test_an_error_is_shown_with_its_fix(wiki, desk):
    wiki.researched("sums")
    answer = desk.get("/pages/sumz/history")
    assert answer.status_code == 404 and "Did you mean" in answer.text


def test_a_crash_is_logged_and_hands_back_what_was_typed(desk, monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path))
    monkeypatch.setattr("editor.review.screens.groups._decide", lambda *_: 1 / 0)
    answer = desk.post("/groups/sums", data={"note": "An hour's <work>"})
    assert answer.status_code == 500 and "hour&#39;s &lt;work&gt;" in answer.text
    assert "ZeroDivisionError" in (tmp_path / "benchwiki/crash.log").read_text()


def test_a_busy_port_is_named(wiki, desk):
    result = wiki.run(f"desk --no-open --port {desk.server.port}")
    assert result.exit_code == 2 and f"port {desk.server.port}: it is in use" in result.stderr


@pytest.mark.long
def test_the_command_opens_a_browser_and_ends_cleanly(wiki, monkeypatch):
    monkeypatch.setenv("BROWSER", "echo")
    with wiki.spawn("desk --as reviewer") as process:
        try:
            url, opened = (process.stdout.readline().decode().strip() for _ in range(2))
            answer = httpx.get(url.replace("/?", "/evidence?"), follow_redirects=True, timeout=60)
            assert url.partition("token=")[2] not in opened  # anyone can list a command line
            file = Path(unquote(opened.removeprefix("file://")))
            assert file.stat().st_mode & 0o077 == 0 and url in file.read_text()
        finally:
            process.send_signal(signal.SIGINT)
        told = process.communicate()[1].decode()
    assert not file.exists() and url.startswith("http://127.0.0.1:")
    assert "No evidence waits for you" in answer.text
    assert process.returncode == 0 and told.endswith("Ctrl-C closes it.\nThe desk is closed.\n")


@pytest.mark.parametrize("scripts", [True, False])
def test_the_file_that_is_opened_logs_a_browser_in(desk, chromium, tmp_path, scripts):
    with (
        desk.server.entrance(tmp_path) as address,
        chromium.new_context(java_script_enabled=scripts) as context,
    ):
        page = context.new_page()
        page.goto(address, wait_until="commit")
        page.wait_for_url(f"{desk.server.origin}/")
        assert page.inner_text(".signer") == "Signing as reviewer" and page.reload().ok
        # Without the token, a link from elsewhere is still refused.
        (tmp_path / "other.html").write_text(f'<a href="{desk.server.origin}/login">Go</a>')
        page.goto((tmp_path / "other.html").as_uri())
        with page.expect_navigation() as followed:
            page.click("a")
        assert followed.value.status == 403
