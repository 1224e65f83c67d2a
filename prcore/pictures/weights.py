"""The pretrained network's weights: one file, from Hugging Face or from a folder, checked before it is used."""

import hashlib
import threading
import time
from concurrent.futures import Future, wait
from functools import cache
from os import PathLike
from pathlib import Path
from typing import Any

from prcore.errors import InputError
from prcore.pictures.network import Network, layers_of
from prcore.progress import report
from prcore.text.messages import msg

MODEL = "timm/mobilenetv3_small_100.lamb_in1k"
REVISION = "76b303ec28c466e9df37f4745dfb7aef20ab87ae"
FILE = "model.safetensors"
SHA256 = "46d2c063b18125884c48937afa4c49e18128869e52e8db96df48bf0a4d7ff697"
SIZE = 10_241_912  # bytes

ANSWER_WITHIN = 5.0  # seconds
LONGEST_PAUSE = 30.0  # seconds in which nothing more arrives

Folder = str | PathLike[str]


class NoWeightsError(InputError):
    """The weights are not to be had. The other features do not need them."""


_network: Network | None = None  # every source gives the same one, so a process needs only one copy
_download: "_Download | None" = None
_lock = threading.Lock()


def load_network(folder: Folder | None = None) -> Network:
    """The network, from the folder if one is named. Otherwise it is downloaded once, into Hugging Face's cache."""
    global _network
    if folder is not None:
        _network = _read(_file_in(folder))
    elif _network is None:
        _network = _read(_cached_file() or _downloaded_file())
    return _network


@cache
def _read(path: Path) -> Network:
    from safetensors.numpy import load

    try:
        data = path.read_bytes()
    except OSError:
        raise NoWeightsError(msg("The file {file} cannot be opened. Check its permissions.", file=FILE)) from None
    if hashlib.sha256(data).hexdigest() != SHA256:
        raise NoWeightsError(
            msg(
                "The file {file} is damaged, or is not that of {model}. Delete it and download it again.",
                file=FILE,
                model=MODEL,
            )
        )
    return layers_of(load(data))


def _file_in(folder: Folder) -> Path:
    path = Path(folder).expanduser() / FILE
    if not path.is_file():
        raise NoWeightsError(
            msg(
                "The folder named for the weights has no file called {file}. Download it from {model} on Hugging Face.",
                file=FILE,
                model=MODEL,
            )
        )
    return path


def _cached_file() -> Path | None:
    from huggingface_hub import try_to_load_from_cache

    found = try_to_load_from_cache(MODEL, FILE, revision=REVISION)
    return Path(found) if isinstance(found, str) else None


def _downloaded_file() -> Path:
    """Those who ask at the same time wait for one download."""
    global _download
    with _lock:
        if _download is None or _download.file.done():
            _download = _Download()
        download = _download
    while not wait([download.file], timeout=0.2).done and time.monotonic() < download.deadline:
        report(download.share)
    if download.file.done() and not download.file.exception():
        return download.file.result()
    cause = download.file.exception() if download.file.done() else None
    if download.answered:
        raise NoWeightsError(
            msg("The download of the network's weights did not finish. Check the connection and the free disk space.")
        ) from cause
    raise NoWeightsError(
        msg("Hugging Face cannot be reached, so the network's weights could not be downloaded.")
    ) from cause


class _Download:
    """It has a thread of its own, because the client can go on trying for minutes and nobody should wait for that."""

    def __init__(self) -> None:
        self.file: Future[Path] = Future()
        self.answered = False
        self.share = 0.0
        self.deadline = time.monotonic() + ANSWER_WITHIN
        threading.Thread(target=self._run, daemon=True).start()

    def _run(self) -> None:
        try:
            self.file.set_result(self._fetch())
        except Exception as error:  # the client, its HTTP library and the disk each have errors of their own
            self.file.set_exception(error)

    def _fetch(self) -> Path:
        from huggingface_hub import constants, get_hf_file_metadata, hf_hub_download, hf_hub_url
        from huggingface_hub.utils.tqdm import tqdm

        # Unlike a download, this asks only once.
        get_hf_file_metadata(hf_hub_url(MODEL, FILE, revision=REVISION), token=False, timeout=ANSWER_WITHIN)
        self.answered = True
        self._arrived(0)
        arrived = self._arrived

        class Bar(tqdm):
            def update(self, n: Any = 1) -> Any:
                arrived(n)
                return super().update(n)

        constants.DOWNLOAD_CHUNK_SIZE = 1 << 17  # by default the whole file is one chunk, which shows no progress
        return Path(hf_hub_download(MODEL, FILE, revision=REVISION, token=False, tqdm_class=Bar))

    def _arrived(self, size: float) -> None:
        self.share = min(1.0, self.share + size / SIZE)
        self.deadline = time.monotonic() + LONGEST_PAUSE
