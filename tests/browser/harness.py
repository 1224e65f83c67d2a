"""A server of our own on 127.0.0.1, and Chromium to visit it with."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from contextlib import contextmanager, suppress

import psutil
from playwright.sync_api import sync_playwright

from prcore.paths import APP

CHROMIUM = os.environ.get("CHROMIUM") or next(
    filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
)
LAPTOP, PHONE = {"width": 1366, "height": 768}, {"width": 390, "height": 844}


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_until_up(url, process):
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    for _ in range(1200):
        with suppress(OSError):
            return direct.open(f"{url}/_stcore/health", timeout=5).close()
        if process.poll() is not None:
            break
        time.sleep(0.05)
    raise TimeoutError(f"Nothing answers at {url}.")


class Server:
    def __init__(self, command=(sys.executable, "-m", "streamlit", "run", "streamlit_app.py"), folder=APP, **env):
        self.command, self.folder, self.env, self.port = command, folder, env, free_port()
        self.url = f"http://127.0.0.1:{self.port}"

    def __enter__(self):
        options = [f"--server.port={self.port}", "--server.address=127.0.0.1", "--server.headless=true"]
        self._log = tempfile.TemporaryFile("a+")
        self.process = subprocess.Popen(
            [*self.command, *options], cwd=self.folder, env=os.environ | self.env, stdout=self._log, stderr=self._log
        )
        try:
            wait_until_up(self.url, self.process)
        except TimeoutError:
            self.__exit__()
            raise TimeoutError(self.log) from None
        return self

    def __exit__(self, *_):
        children = psutil.Process(self.process.pid).children(recursive=True) if self.process.poll() is None else []
        for process in (*children, self.process):
            with suppress(psutil.NoSuchProcess):
                process.kill()
        self.process.wait()

    @property
    def log(self):
        self._log.seek(0)
        return self._log.read()


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        flags = ["--disable-gpu", "--disable-quic", "--use-fake-device-for-media-stream"]
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=flags)


def new_page(context):
    """A browser tab that gathers its console's errors and chart warnings in `.problems`."""
    page = context.new_page()
    page.set_default_timeout(90_000)
    page.problems = []

    def heard(message):
        # From a deep link, Streamlit's own client probes /<page>/_stcore/ first and logs the 404.
        probe = "/_stcore/" in message.location.get("url", "")
        if (message.type == "error" and not probe) or message.text.startswith(("WARN", "ERROR")):
            page.problems.append(message.text)

    page.on("console", heard)
    page.on("pageerror", lambda error: page.problems.append(str(error)))
    return page


def settle(page):
    """Wait until the script has run and everything on the page has been drawn, for 300 ms on end."""
    page.evaluate("window.calmSince = null")
    page.wait_for_function(
        """() => {
            const busy = !document.querySelector('[data-test-script-state="notRunning"] h1')
                || document.querySelector('[data-testid="stSkeleton"], [data-stale="true"]')
                || [...document.querySelectorAll('[data-testid="stVegaLiteChart"]')].some(
                    chart => chart.offsetParent && !chart.querySelector('svg.marks, canvas'));
            window.calmSince = busy ? null : window.calmSince ?? performance.now();
            return !busy && performance.now() - window.calmSince > 300;
        }""",
        polling=50,
    )


def visit(page, url):
    page.goto(url)
    settle(page)


def faults(page):
    """Whatever is wrong on the page or in its console."""
    shown = page.locator('[data-testid="stException"], .katex-error').all_inner_texts()
    return shown + page.problems
