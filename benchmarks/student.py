"""One simulated student, who speaks to a server on this machine over Streamlit's websocket."""

import asyncio
import random
import time
from dataclasses import dataclass, field
from typing import Any

import requests
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.asyncio.client import connect

CONTROLS = ("slider", "selectbox", "button_group", "number_input", "checkbox", "multiselect")


@dataclass
class Run:
    """What one interaction brought back."""

    seconds: float = 0.0
    first_chart: float | None = None  # seconds until a chart or picture arrived
    progress: list[str] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    finished: bool = False  # with a finding, and not just a hint
    behind_button: bool = False
    opening: bool = False  # of a page, not a change on it


class Student:
    def __init__(self, port: int, seed: int = 0) -> None:
        self.port, self.random = port, random.Random(seed)
        self.widgets: list[tuple[str, Any]] = []  # (kind, its message), as last drawn
        self.tabs: list[str] = []
        self._states: dict[str, WidgetState] = {}
        self._page = self._page_hash = self._query = self._fragment = self._tabs_id = self._session = ""

    async def __aenter__(self) -> "Student":
        address = f"ws://127.0.0.1:{self.port}/_stcore/stream"
        self._socket = await connect(
            address, subprotocols=["streamlit"], max_size=None, proxy=None, ping_interval=None, open_timeout=120
        )
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._socket.close()

    @property
    def controls(self) -> list[tuple[str, Any]]:
        return [(kind, widget) for kind, widget in self.widgets if kind in CONTROLS]

    async def open(self, page: str, query: str = "") -> Run:
        self._page, self._query, self._fragment, self._states = page, query, "", {}
        self._page_hash = ""
        run = await self._run()
        run.opening = True
        return run

    async def switch_tab(self, label: str) -> Run:
        return await self._run(WidgetState(id=self._tabs_id, string_value=label))

    async def press(self, label: str) -> Run:
        button = next(widget for kind, widget in self.widgets if kind == "button" and widget.label == label)
        return await self._run(WidgetState(id=button.id, trigger_value=True))

    async def change(self, kind: str, widget: Any) -> Run:
        """Move a control to a random position, and press the button that it is behind, if any."""
        changes = [WidgetState(id=widget.id, **self._random_value(kind, widget))]
        for other_kind, other in self.widgets:
            if other_kind == "button" and other.is_form_submitter and other.form_id == widget.form_id:
                changes.append(WidgetState(id=other.id, trigger_value=True))
        run = await self._run(*changes)
        run.behind_button = bool(widget.form_id)
        return run

    async def act(self) -> Run:
        """Change any control or, one time in eight, the tab."""
        if self.tabs and (not self.controls or self.random.random() < 1 / 8):
            return await self.switch_tab(self.random.choice(self.tabs))
        return await (self.change(*self.random.choice(self.controls)) if self.controls else self._run())

    def uploader(self, slot: str) -> Any:
        """The uploader of the slot with this id, if it is showing."""
        uploaders = [widget for kind, widget in self.widgets if kind == "file_uploader"]
        return next((widget for widget in uploaders if f".{slot}." in widget.id), None)

    @property
    def downloads(self) -> dict[str, str]:
        """Each download button's label, with the id of the file that it would make."""
        return {widget.label: widget.deferred_file_id for kind, widget in self.widgets if kind == "download_button"}

    async def download(self, label: str) -> bytes:
        message = BackMsg()
        request = message.backend_operation_request
        request.request_id = label
        request.session_id = self._session
        request.deferred_file.file_id = self.downloads[label]
        await self._socket.send(message.SerializeToString())
        reply = ForwardMsg()
        while not reply.HasField("backend_operation_response"):
            reply = ForwardMsg.FromString(await asyncio.wait_for(self._socket.recv(), 300))
        assert not reply.backend_operation_response.error_msg, reply
        address = f"http://127.0.0.1:{self.port}{reply.backend_operation_response.deferred_file.url}"
        answer = await asyncio.to_thread(requests.get, address, proxies={"http": ""})
        answer.raise_for_status()
        return answer.content

    async def upload(self, name: str, data: bytes, slot: str = "table") -> Run:
        """Needs a server without XSRF protection, as this client keeps no cookies."""
        file_id = f"file{self.random.getrandbits(64)}"
        address = f"http://127.0.0.1:{self.port}/_stcore/upload_file/{self._session}/{file_id}"
        sent = await asyncio.to_thread(requests.put, address, files={"file": (name, data)}, proxies={"http": ""})
        sent.raise_for_status()
        state = WidgetState(id=self.uploader(slot).id)
        state.file_uploader_state_value.uploaded_file_info.add(name=name, size=len(data), file_id=file_id)
        return await self._run(state)

    def _random_value(self, kind: str, widget: Any) -> dict[str, Any]:
        dice = self.random
        if kind == "checkbox":
            return {"bool_value": dice.random() < 0.5}
        if options := [getattr(option, "content", option) for option in getattr(widget, "options", ())]:
            if kind == "selectbox":
                return {"string_value": dice.choice(options)}
            several = kind == "multiselect" or getattr(widget, "click_mode", 0) == 1
            return {
                "string_array_value": {"data": dice.sample(options, dice.randint(1, len(options)) if several else 1)}
            }
        value = min(
            widget.max, widget.min + widget.step * dice.randint(0, round((widget.max - widget.min) / widget.step))
        )
        return {"double_value": value} if kind == "number_input" else {"double_array_value": {"data": [value]}}

    async def _run(self, *changes: WidgetState) -> Run:
        message, run, start = BackMsg(), Run(), time.perf_counter()
        request = message.rerun_script
        request.page_name, request.query_string, request.fragment_id = self._page, self._query, self._fragment
        request.page_script_hash = self._page_hash  # or a fragment that reruns the app would land on the home page
        states = self._states | {change.id: change for change in changes}
        request.widget_states.widgets.extend(states.values())
        self._states = {id: state for id, state in states.items() if not state.trigger_value}
        await self._socket.send(message.SerializeToString())
        while True:
            reply = ForwardMsg.FromString(await asyncio.wait_for(self._socket.recv(), 300))
            kind, run.seconds = reply.WhichOneof("type"), time.perf_counter() - start
            if kind == "new_session":
                self.widgets, self.tabs = [], []
                self._session = reply.new_session.initialize.session_id
            elif kind == "delta":
                self._take(reply.delta, run)
            elif kind == "navigation":
                self._page_hash = reply.navigation.page_script_hash
            elif kind == "page_info_changed":
                self._query = reply.page_info_changed.query_string
            elif kind == "page_not_found":
                run.errors.append(f"{self._page}: not found")
            elif kind == "script_finished" and reply.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN:
                alive = {self._tabs_id, *(widget.id for _, widget in self.widgets)}
                self._states = {id: state for id, state in self._states.items() if id in alive}
                return run

    def _take(self, delta: Any, run: Run) -> None:
        block, kind = delta.add_block, delta.new_element.WhichOneof("type")
        if block.HasField("tab_container"):
            self._tabs_id, self._fragment = block.tab_container.id, delta.fragment_id
        elif block.HasField("tab"):
            self.tabs.append(block.tab.label)
        if kind is None:
            return
        element = getattr(delta.new_element, kind)
        if kind in (*CONTROLS, "button", "file_uploader", "download_button") and not element.disabled:
            self.widgets.append((kind, element))
            if getattr(element, "set_value", False):  # the server moved it, and a browser would follow
                self._states.pop(element.id, None)
        elif kind == "exception":
            run.errors.append(f"{self._page}?{self._query}: {element.type} {element.message[:80]}")
        elif kind == "alert":
            run.warnings.append(element.body)
        elif kind == "markdown" and element.body.startswith(":material/lightbulb:"):
            run.finished = True
        elif kind == "progress":
            run.progress.append(element.text)
        elif run.first_chart is None and (kind == "vega_lite_chart" or (kind == "html" and "<img" in element.body)):
            run.first_chart = run.seconds
