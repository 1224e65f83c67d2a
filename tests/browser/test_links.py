from playwright.sync_api import expect

from tests.browser.harness import settle, visit


def test_settings_follow_the_reader_through_tabs_reloads_and_back(server, page):
    visit(page, f"{server.url}/medical_diagnosis")
    page.get_by_role("slider", name="Prevalence").press("ArrowRight")
    page.wait_for_url("**?prevalence=0.11")
    page.get_by_role("tab", name="Minimum risk").click()
    page.wait_for_url("**tab=risk")
    settle(page)
    finding = page.get_by_test_id("stAlertContentInfo").text_content()
    page.reload()
    expect(page.get_by_test_id("stAlertContentInfo")).to_have_text(finding, timeout=60_000)
    assert "0.6734" not in finding
    page.get_by_role("button", name="Reset").click()
    expect(page.get_by_test_id("stAlertContentInfo")).to_contain_text("0.6734")
    page.go_back()
    expect(page.get_by_test_id("stAlertContentInfo")).to_have_text(finding)


def test_clicked_points_enter_the_link_and_can_be_undone(server, page):
    visit(page, f"{server.url}/svm?data=drawn")
    expect(page.get_by_text("There are no points yet")).to_be_visible()
    canvas = page.get_by_role("application")
    for x in (30, 60, 90):
        canvas.click(position={"x": x, "y": x + 20 * (x == 60)})
    expect(page.get_by_text("Every point is in class A")).to_be_visible()
    page.get_by_role("button", name="Class B").click()
    canvas.press("Enter")
    page.wait_for_url("**B0_0*")
    expect(page.get_by_test_id("stVegaLiteChart").first).to_be_visible(timeout=60_000)
    assert page.url.count("A") == 3
    page.get_by_role("button", name="Undo").click()
    expect(page.get_by_text("Every point is in class A")).to_be_visible()
    page.get_by_role("button", name="Clear").click()
    expect(page.get_by_text("There are no points yet")).to_be_visible()
