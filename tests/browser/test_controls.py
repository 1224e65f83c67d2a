"""A control changes only when the reader moves it."""

from playwright.sync_api import expect

from tests.browser.harness import settle, visit


def slider(page, name):
    return page.get_by_role("slider", name=name)


def test_a_slider_keeps_its_value_when_its_range_changes(server, page):
    visit(page, f"{server.url}/parzen?n=30&k=6")
    slider(page, "Samples n").press("ArrowRight")
    page.wait_for_url("**n=50*")
    expect(slider(page, "Neighbours k")).to_have_attribute("max", "50")
    slider(page, "Window width h").press("ArrowRight")
    page.wait_for_url("**h=*")
    settle(page)
    expect(slider(page, "Neighbours k")).to_have_value("6")
    assert "k=6" in page.url


def test_sliders_whose_script_comes_late_keep_their_values(server, page):
    held = []
    page.route("**/Slider*.js", lambda route: held.append(route))
    page.goto(f"{server.url}/medical_diagnosis?prevalence=0.3")
    page.locator("summary", has_text="The code").click()
    expect(page.get_by_role("button", name="Script")).to_be_visible()
    assert held
    for route in held:
        route.continue_()
    expect(slider(page, "Prevalence")).to_have_value("0.3")
    page.locator("summary", has_text="The code").click()
    settle(page)
    expect(slider(page, "Prevalence")).to_have_value("0.3")
    assert page.url.endswith("/medical_diagnosis?prevalence=0.3")


def test_an_emptied_number_box_goes_back_to_its_value(server, page):
    visit(page, f"{server.url}/iris?seed=7")
    page.locator("summary", has_text="seed").click()
    box = page.get_by_role("spinbutton", name="Seed")
    box.fill("")
    box.press("Enter")
    settle(page)
    expect(box).to_have_value("7")
    assert page.url.endswith("seed=7")


def test_reset_spares_the_points_and_a_third_class_stays_in_view(server, page):
    visit(page, f"{server.url}/svm?data=drawn&drawn=A1_1B-1_0C0_3&C=100.0")
    expect(page.get_by_role("application").locator(".point")).to_have_count(3)
    expect(page.get_by_text("points of class C are not used")).to_be_visible()
    page.get_by_role("button", name="Reset").first.click()
    page.wait_for_url("**/svm?data=drawn&drawn=A1_1B-1_0C0_3")


def test_the_link_to_copy_opens_inside_the_window(server, page):
    visit(page, f"{server.url}/iris?seed=7")
    page.get_by_role("button", name="Share").click()
    expect(page.get_by_role("button", name="Copy link")).to_be_in_viewport(ratio=1)
    expect(page.get_by_role("textbox", name="Link")).to_have_value(f"{server.url}/iris?seed=7&tab=regions")
    page.get_by_role("dialog").get_by_role("button", name="Open").click()
    page.get_by_role("option", name="Covariance").click()
    page.keyboard.press("Tab")
    expect(page.get_by_role("textbox", name="Link")).to_have_value(
        f"{server.url}/iris?seed=7&tab=regions&hide=covariance"
    )
