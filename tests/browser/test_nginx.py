"""deploy/nginx.conf, in front of two app processes."""

import shutil
import subprocess

import pytest
from playwright.sync_api import expect

from prcore.paths import APP
from tests.browser.harness import LAPTOP, Server, faults, free_port, new_page, settle, visit, wait_until_up
from tests.tables import INPUTS

pytestmark = pytest.mark.sweep

NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")


@pytest.mark.skipif(not NGINX, reason="This test needs nginx.")
def test_each_visit_stays_with_one_process(browser, tmp_path):
    secret, port = {"STREAMLIT_SERVER_COOKIE_SECRET": "the same for both"}, free_port()
    with Server(**secret) as first, Server(**secret) as second:
        site = (APP / "deploy" / "nginx.conf").read_text(encoding="utf-8").replace("8080", f"127.0.0.1:{port}")
        site = site.replace(":8501;", f":{first.port};").replace(":8502;", f":{second.port};")
        site = site.replace("add_header", "add_header Upstream $upstream_addr; add_header")
        folders = "".join(
            f"{kind}_temp_path {tmp_path};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        )
        (tmp_path / "nginx.conf").write_text(
            f"daemon off; master_process off; pid {tmp_path}/pid; events {{}} "
            f"http {{ access_log off; {folders} {site} }}"
        )
        with subprocess.Popen([NGINX, "-e", "stderr", "-c", tmp_path / "nginx.conf"]) as nginx:
            try:
                wait_until_up(f"http://127.0.0.1:{port}", nginx)
                served = set()
                for _ in range(40):
                    with browser.new_context(viewport=LAPTOP) as visitor:
                        upstream = visitor.request.get(f"http://127.0.0.1:{port}/").headers["upstream"]
                        if upstream not in served:
                            assert upload_and_download(new_page(visitor), f"http://127.0.0.1:{port}") == {upstream}
                            served.add(upstream)
                    if len(served) == 2:
                        break
                assert len(served) == 2
            finally:
                nginx.kill()


def upload_and_download(page, url):
    """Returns the processes that answered."""
    responses = []
    page.on("response", lambda response: responses.append(response))
    visit(page, f"{url}/classify_table?tab=predict&methods=centroid")
    page.locator("input[type=file]").first.set_input_files(INPUTS / "unlabelled_rows.csv")
    expect(page.get_by_text("trained on 21 rows")).to_be_visible()
    settle(page)
    with page.expect_download() as download:
        page.get_by_role("button", name="Download the predictions").click()
    assert "predicted species" in download.value.path().read_text(encoding="utf-8") and not faults(page)
    script = next(response for response in responses if "/static/js/index." in response.url)
    assert script.headers.get("content-encoding") == "gzip"
    return {response.headers["upstream"] for response in responses if response.url.startswith(url) and response.ok}
