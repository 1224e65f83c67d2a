"""Vega-Lite to SVG, in a process of its own that ends when it has been idle for a while.

Inside the server, vl-convert would keep over 100 MB for good and freeze every page while it drew.
This file is both sides: the server imports it, and the process runs it.
"""

import json
import subprocess
import sys
import threading
from typing import Any

IDLE_SECONDS = 10
CHARTS_EACH = 6  # a process grows as it draws, so it is replaced after this many


class Drawer:
    def __init__(self) -> None:
        self._lock = threading.RLock()
        self._process: Any = None
        self._idle = threading.Timer(IDLE_SECONDS, self.close)
        self._drawn = 0

    def svg(self, spec: dict[str, Any]) -> str:
        with self._lock:
            self._idle.cancel()
            if self._process is None or self._process.poll() is not None or self._drawn >= CHARTS_EACH:
                self.close()
                pipe = subprocess.PIPE
                self._process = subprocess.Popen([sys.executable, "-P", __file__], stdin=pipe, stdout=pipe, text=True)
            print(json.dumps(spec), file=self._process.stdin, flush=True)
            self._drawn += 1
            line = self._process.stdout.readline()
            self._idle = threading.Timer(IDLE_SECONDS, self.close)
            self._idle.daemon = True
            self._idle.start()
            return json.loads(line)

    def close(self) -> None:
        with self._lock:
            if self._process is not None:
                self._process.communicate()  # the end of its input ends it
            self._process, self._drawn = None, 0


if __name__ == "__main__":
    import vl_convert

    for request in sys.stdin:
        print(json.dumps(vl_convert.vegalite_to_svg(request, allowed_base_urls=[])), flush=True)
