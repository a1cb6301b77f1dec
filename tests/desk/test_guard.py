import re
import urllib.request
from base64 import b64encode

import httpx
import pytest

from editor.desk.app import ROUTES
from tests.support.desk import serving

REQUESTS = [
    (method, re.sub(r"\{.*?\}", "sums", route.path) + ("" if methods else "/desk.css"))
    for route in ROUTES
    for methods in [getattr(route, "methods", None)]  # a mounted folder has none
    for method in sorted(methods or ["GET"])
] + [("GET", "/nowhere")]


@pytest.fixture
def ask(desk):
    """Sends one request with only the headers given, and `ask.cookie` is the right cookie."""
    with httpx.Client(base_url=desk.server.origin, verify=False) as client:

        def send(method, path, **headers):
            client.cookies.clear()
            return client.request(method, path, headers=headers)

        send.cookie = f"__Host-benchwiki-{desk.server.port}={desk.server.token}"
        yield send


def test_every_route_refuses_a_missing_token_and_a_foreign_host_or_origin(wiki, desk, ask):
    wiki.researched("sums")
    before, (port, token) = wiki.files(), (desk.server.port, desk.server.token)
    good = {"cookie": ask.cookie, "origin": desk.server.origin}
    flaws = [
        {"cookie": ""},
        {"cookie": f"__Host-benchwiki-{port}=wrong"},
        {"cookie": f"__Host-benchwiki-{port + 1}={token}"},
        {"host": f"example.org:{port}", "origin": f"http://example.org:{port}"},
        {"host": f"127.0.0.1:{port + 1}"},
        {"origin": "https://example.org"},
        {"origin": f"http://127.0.0.1:{port + 1}"},
        {"origin": "null"},
        {"sec-fetch-site": "cross-site"},
        {"cookie": "", "authorization": f"Basic {b64encode(b'desk:wrong').decode()}"},
    ]
    assert ("POST", "/groups/sums") in REQUESTS
    for method, path in REQUESTS:
        for flaw in flaws:
            answer = ask(method, path, **good | flaw)
            assert answer.status_code == 403, (method, path, flaw)
            assert "sums" not in answer.text and token not in answer.text
        if method == "POST":
            assert ask(method, path, cookie=ask.cookie).status_code == 403
            assert ask(method, f"{path}?token={token}", origin=good["origin"]).status_code == 403
    assert wiki.files() == before


def test_with_the_token_every_route_answers_under_the_content_policy(wiki, desk, ask):
    for method, path in REQUESTS:
        answer = ask(method, path, cookie=ask.cookie, origin=desk.server.origin)
        assert answer.status_code != 403 and answer.status_code < 500, (method, path)
        policy = answer.headers["content-security-policy"]
        assert "default-src 'none'" in policy and "frame-ancestors 'none'" in policy
        assert "unsafe" not in policy
        assert answer.headers["referrer-policy"] == "same-origin"


def assert_got_no_secret(server, desk):
    assert server.requests
    for request in server.requests:
        assert not {"cookie", "authorization"} & set(map(str.lower, request.headers))
        assert desk.server.origin not in request.headers.get("referer", "")
        assert desk.server.token not in f"{request.path} {request.headers}"


def test_a_cookie_jar_logs_in_and_keeps_the_token_from_another_port(desk, server):
    client = urllib.request.build_opener(urllib.request.HTTPCookieProcessor())
    origin = desk.server.origin
    with client.open(f"{origin}/evidence?a=1&token={desk.server.token}") as answer:
        assert answer.url == f"{origin}/evidence?a=1"
    for url in (f"{origin}/", server.serve("/other", "Hello.")):
        with client.open(url) as answer:
            assert answer.status == 200
    assert_got_no_secret(server, desk)


def test_the_login_needs_the_token_and_leads_only_to_the_desk(desk, ask):
    for wrong in ("", "wrong", "é"):
        assert ask("GET", f"/?token={wrong}").status_code == 403
        answer = ask("GET", f"/login?token={wrong}")
        assert answer.status_code == 401
        assert desk.server.token not in f"{answer.headers} {answer.text}"
    for target in ("//example.org", "@example.org", "example.org"):
        answer = ask("GET", f"/login?next={target}", cookie=ask.cookie)
        assert answer.headers["location"] == f"{desk.server.origin}/{target.lstrip('/')}"


@pytest.mark.parametrize("scripts", [True, False])
def test_a_browser_stays_logged_in_and_sends_no_secret_to_another_port(
    wiki, desk, browse, server, scripts
):
    other = server.serve("/other.html", "<p>Hello.")
    wiki.draft("sums", front=f"repo_url: {other}\n")
    wiki.ok("research sums --as researcher")
    page = browse("/pages/sums", java_script_enabled=scripts)
    here = f"{desk.server.origin}/pages/sums?seen={page.get_attribute('#screen', 'data-seen')}"
    assert page.evaluate("document.URL") == here and page.context.cookies() == []
    assert page.reload().ok
    page.eval_on_selector(f'a[href="{other}"]', "link => { link.target = ''; link.click() }")
    page.wait_for_url(other)
    page.go_back()
    assert page.url == here and "Signing as" in page.inner_text(".signer")
    tab = page.context.new_page()
    assert tab.goto(server.serve("/login", "<p>Hello.")).ok and tab.goto(here).ok
    assert_got_no_secret(server, desk)
    # Closing a browser in the middle of a navigation can hang.
    with tab.expect_navigation(), tab.expect_response(lambda r: r.request.method == "POST") as sent:
        tab.eval_on_selector("form[method=post]:not([action*=fetch])", "form => form.submit()")
    assert sent.value.status not in (401, 403)


def test_a_browser_logs_in_again_after_a_restart_on_the_same_port(wiki, chromium):
    # Not `browse`, which fails if a late request, as for the icon, finds the first desk gone.
    with chromium.new_context() as context:
        page = context.new_page()
        with serving(wiki.root) as first:
            assert page.goto(first.server.url).ok
        with serving(wiki.root, port=first.server.port) as second:
            assert page.reload().status == 403
            assert page.goto(second.server.url).ok and page.reload().ok


def test_a_form_on_another_port_signs_nothing_though_the_browser_is_logged_in(
    wiki, desk, browse, server
):
    wiki.researched("sums")
    form = f'<form method=post action="{desk.server.origin}/groups/sums"><button>Send</button>'
    page = browse("/evidence")
    page.goto(server.serve("/form.html", form))
    page.click("button")
    page.get_by_text("did not come from one of the desk's own pages").wait_for()
