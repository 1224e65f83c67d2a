"""Where `casebook` and `make run` listen."""

import os
import subprocess
import sys
from unittest.mock import patch

import psutil
import pytest

from prcore.commands import launcher
from prcore.paths import APP
from tests.browser.harness import free_port, wait_until_up


@pytest.fixture(autouse=True)
def nothing_configured(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with patch.dict(os.environ, HOME=str(tmp_path), PYTHONPATH=str(APP)):
        os.environ.pop("STREAMLIT_SERVER_ADDRESS", None)
        yield


def test_by_default_only_this_computer_can_connect_and_the_address_is_still_localhost():
    port = free_port()
    command = [sys.executable, "-m", launcher.__name__, f"--server.port={port}", "--server.headless=true"]
    server = psutil.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
    try:
        wait_until_up(f"http://127.0.0.1:{port}", server)
        listening = [each.laddr.ip for each in server.net_connections() if each.status == psutil.CONN_LISTEN]
        address = next(line for line in server.stdout if "URL" in line)
    finally:
        server.kill()
        server.communicate()
    assert listening == ["127.0.0.1"] and address.split()[-1] == f"http://localhost:{port}"


def test_an_address_in_streamlits_settings_is_left_alone(tmp_path, monkeypatch):
    (tmp_path / ".streamlit").mkdir()
    (tmp_path / ".streamlit" / "config.toml").write_text('[server]\naddress = "127.0.0.1"\n')
    monkeypatch.setattr(sys, "argv", ["casebook"])
    with patch("streamlit.web.cli.main") as streamlit:
        launcher.main()
    assert streamlit.called and "STREAMLIT_SERVER_ADDRESS" not in os.environ


def test_community_cloud_is_left_to_choose():
    assert "address" not in (APP / ".streamlit" / "config.toml").read_text(encoding="utf-8")
