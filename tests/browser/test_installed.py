"""The app as `pip install` leaves it, run from outside the checkout."""

import subprocess
import sys

import pytest
from playwright.sync_api import expect

from prcore.paths import APP
from tests.browser.coursework import download, pin
from tests.browser.harness import Server, faults, visit
from tests.tables import INPUTS

pytestmark = pytest.mark.sweep


def run(*command, **options):
    return subprocess.run(command, check=True, capture_output=True, text=True, **options).stdout


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_installed_app_runs_from_any_folder(page, tmp_path, source):
    if source == "wheel":
        run(sys.executable, "-m", "build", "--wheel", "--outdir", tmp_path, APP)
        package = next(tmp_path.glob("pattern_casebook-*.whl"))
    elif (APP / ".git").exists():
        package = f"git+{APP.as_uri()}"
    else:
        pytest.skip("This copy is not a git checkout.")
    site, elsewhere = tmp_path / "site", tmp_path / "elsewhere"
    run(sys.executable, "-m", "pip", "install", "--no-deps", "--no-compile", "--target", site, package)
    assert {path.name for path in site.iterdir() if "dist-info" not in path.name} == {"prcore", "bin"}

    elsewhere.mkdir()
    (elsewhere / "course.toml").write_text('title = "Installed"')
    casebook, env = site / "bin" / "casebook", {"PYTHONPATH": str(site)}
    with Server([casebook], elsewhere, **env) as server:
        pin(page, f"{server.url}/medical_diagnosis?tab=risk")
        page.get_by_text("The code").click()
        with page.expect_download() as script:
            page.get_by_role("button", name="Script").click()
        script.value.save_as(elsewhere / "lab.py")
        visit(page, f"{server.url}/report")
        assert "between 0.6734 and 1.577" in download(page, tmp_path).read_text(encoding="utf-8")
        visit(page, server.url)
        expect(page.locator("h1")).to_have_text("Installed")
        expect(page.locator("h1")).to_have_css("color", "rgb(28, 36, 48)")  # the theme came too
        assert page.locator("[data-testid=stImage] img").count() > 20 and not faults(page)
        if source == "wheel":
            page.goto(f"{server.url}/pca?tab=write")
            expect(page.get_by_text("Python is ready")).to_be_visible(timeout=600_000)  # the server fetches it first
        page.goto("about:blank")
    assert "277.64" in run(sys.executable, "lab.py", cwd=elsewhere, env=env)
    reading = "import sys, prcore; print(len(prcore.read_table(sys.argv[1]).frame))"
    assert run(sys.executable, "-c", reading, INPUTS / "merged_labels.xlsx", cwd=elsewhere, env=env) == "24\n"
    (elsewhere / "class.txt").write_text("007\n")
    assert "007,iris,1," in run(casebook, "answers", "class.txt", cwd=elsewhere, env=env)
