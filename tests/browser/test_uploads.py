"""A file never replaces good work with nothing, in any slot, and nothing of a visit outlives it."""

import re

import pytest
from playwright.sync_api import expect

from benchmarks.large_files import as_csv, numbers
from tests.browser.harness import LAPTOP, Server, new_page, settle, visit
from tests.tables import CLEAN, INPUTS

pytestmark = pytest.mark.sweep

PROSE = b"Dear all,\nthe samples arrived on Monday.\nWe will measure them next week.\nBest wishes\n"


def drop(page, name, data, position=0):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": data}
    page.locator("[data-testid=stFileUploader] input[type=file]").nth(position).set_input_files(file)


def button(page, name):
    return page.get_by_role("button", name=name)


def with_table(page, url, name="clean.csv"):
    visit(page, url)
    drop(page, name, (INPUTS / "clean.csv").read_bytes())
    expect(button(page, f"Remove {name}")).to_be_visible()
    settle(page)


def slow_table(seed):
    """One that takes a few seconds to read and cluster."""
    return CLEAN.sample(30_000, replace=True, random_state=seed).to_csv(index=False).encode()


def test_a_tab_clicked_while_an_upload_is_processed_opens_on_the_new_file(page, server):
    with_table(page, f"{server.url}/cluster_table")
    drop(page, "slow.csv", slow_table(0))
    expect(button(page, "Remove slow.csv")).to_be_attached()
    page.get_by_role("tab", name="The table").click()
    expect(page.get_by_role("tabpanel", name="The table").get_by_text("slow.csv: 30,000 rows")).to_be_visible()


@pytest.mark.parametrize("leave", ["tab", "page"])
def test_a_click_that_would_leave_a_file_on_its_way_waits_for_it(page, server, leave):
    with_table(page, f"{server.url}/cluster_table")
    delayed = []
    page.route("**/upload_file/**", lambda route: delayed.append(route))
    with page.expect_request("**/upload_file/**"):
        drop(page, "late.csv", (INPUTS / "units_row.csv").read_bytes())
    if leave == "tab":
        page.get_by_role("tab", name="The table").click()
    else:
        page.get_by_role("link", name="Classify a table").click()
    settle(page)
    delayed[0].continue_()
    page.wait_for_url("**tab=table**" if leave == "tab" else "**/classify_table**")
    settle(page)
    expect(button(page, "Remove late.csv")).to_be_attached()


def test_a_connection_lost_during_an_upload_loses_nothing(page, server):
    page.add_init_script(
        "window.WebSocket = class extends WebSocket { constructor(...all) { super(...all); window.line = this } }"
    )
    with_table(page, f"{server.url}/cluster_table?tab=table")
    drop(page, "slow.csv", slow_table(1))
    expect(button(page, "Remove slow.csv")).to_be_attached()
    page.evaluate("window.old = window.line; window.line.close()")
    page.wait_for_function("window.line !== window.old && window.line.readyState === WebSocket.OPEN")
    expect(page.get_by_text("slow.csv: 30,000 rows")).to_be_visible()
    expect(page.get_by_text("Your upload is gone")).to_have_count(0)


def test_a_click_during_long_work_takes_effect_before_it_ends(page, server):
    visit(page, f"{server.url}/classify_table?tab=table&scheme=loo")
    drop(page, "long.csv", as_csv(numbers(480, 21)))  # minutes of work
    expect(button(page, "Remove long.csv")).to_be_visible()
    page.get_by_role("tab", name="Compare").click()
    expect(page.get_by_role("progressbar").first).to_be_visible()
    button(page, "Remove long.csv").click()
    expect(button(page, "Remove long.csv")).to_have_count(0, timeout=20_000)


def test_an_unusable_file_leaves_the_table_and_a_mistaken_one_is_undone_with_its_settings(page, server):
    with_table(page, f"{server.url}/cluster_table?tab=table")
    page.get_by_text("Merge spellings").click()
    settle(page)
    drop(page, "damaged.mat", (INPUTS / "damaged.mat").read_bytes())
    expect(page.get_by_text(re.compile("damaged.mat is damaged.*clean.csv is still in use"))).to_be_visible()
    settle(page)
    drop(page, "letter.txt", PROSE)
    expect(page.get_by_text(re.compile("letter.txt.*clean.csv is still in use"))).to_be_visible()
    for name in ("prices.csv", "rooms.csv"):
        settle(page)
        drop(page, name, f"{name},n\n1,2\n3,5\n4,1\n".encode())
        expect(page.get_by_text(f"{name}: 3 rows")).to_be_visible()
    button(page, "Go back to clean.csv").click()
    expect(page.get_by_text("clean.csv: 24 rows")).to_be_visible()
    expect(page.get_by_label("Merge spellings", exact=True)).not_to_be_checked()


def test_many_files_that_together_pass_the_limit_are_refused_whole(page, server, tmp_path):
    with_table(page, f"{server.url}/cluster_table?tab=table")
    for name in "abcde":
        (tmp_path / f"{name}.csv").write_bytes(bytes(22 << 20))
    page.locator("input[type=file]").set_input_files(sorted(tmp_path.iterdir()))
    expect(page.get_by_text(re.compile("more than 100 MB together.*clean.csv is still in use"))).to_be_visible()


def test_a_reload_says_that_the_upload_is_gone_until_it_is_back_or_dismissed(page, server):
    with_table(page, f"{server.url}/cluster_table", "patients.csv")
    assert page.url.endswith("/cluster_table?upload=table")
    gone = page.get_by_text("Your upload is gone")
    page.reload()
    expect(gone).to_be_in_viewport()
    drop(page, "patients.csv", (INPUTS / "clean.csv").read_bytes())
    expect(gone).to_have_count(0)
    settle(page)
    page.reload()
    button(page, "Dismiss").click()
    expect(gone).to_have_count(0)
    expect(page).to_have_url(re.compile(r"/cluster_table$"))


def test_a_download_waits_for_a_slow_line_while_pages_run(page, server):
    visit(page, f"{server.url}/medical_diagnosis")
    page.get_by_text("The code", exact=True).click()
    with page.expect_download() as made:
        button(page, "Data as CSV").click()
    for _ in range(2):
        button(page, "Reset").click()
        settle(page)
    assert page.request.get(made.value.url).ok


def test_nothing_of_a_visit_is_served_after_it_ends(browser):
    with Server(STREAMLIT_SERVER_DISCONNECTED_SESSION_TTL="1") as server, browser.new_context(viewport=LAPTOP) as room:
        page = new_page(room)
        with_table(page, f"{server.url}/cluster_table")
        page.get_by_text("The code", exact=True).click()
        with page.expect_download() as made:
            button(page, "Data as CSV").click()
        assert b"setosa" in room.request.get(made.value.url).body()
        page.close()
        watcher = room.new_page()
        watcher.goto(f"{server.url}/_stcore/health")  # which runs no page, so the server stays quiet
        watcher.evaluate(
            """async url => {
                const end = Date.now() + 60_000;
                while ((await fetch(url, {cache: "no-store"})).ok && Date.now() < end)
                    await new Promise(done => setTimeout(done, 200));
            }""",
            made.value.url,
        )
        assert room.request.get(made.value.url).status == 404


def test_a_table_past_the_servers_limit_is_refused_by_name(page, server):
    visit(page, f"{server.url}/cluster_table?tab=table")
    drop(page, "tall.csv", b"1,2\n" * 260_000)
    expect(page.get_by_text("tall.csv has more than 250,000 rows")).to_be_visible()
