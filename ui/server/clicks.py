"""A click counts even when the next one follows it closely.

Left alone, Streamlit answers a request for the whole page by dropping the requests that wait before it, and by
stopping the run under way even among its callbacks. Changing that takes interfaces that are not public.
"""

from typing import Any

from streamlit import config
from streamlit.runtime.scriptrunner import RerunData, get_script_run_ctx
from streamlit.runtime.scriptrunner_utils.script_requests import ScriptRequest, ScriptRequests, ScriptRequestType

_ON_YIELD = ScriptRequests.on_scriptrunner_yield
_REQUEST_RERUN = ScriptRequests.request_rerun


def keep_all() -> None:
    """From now on, for every visit."""
    config.set_option("runner.fastReruns", False)  # requests that wait are then merged
    requests: Any = ScriptRequests
    requests.on_scriptrunner_yield = _interruption
    requests.request_rerun = _ask


def _interruption(requests: ScriptRequests) -> ScriptRequest | None:
    """What should cut this run short now, if anything. Nothing does until its callbacks are done."""
    if requests._state is ScriptRequestType.CONTINUE:
        return None
    context = get_script_run_ctx()
    if context and not context.has_script_started:
        return None
    return _ON_YIELD(requests)


def _ask(requests: ScriptRequests, request: RerunData) -> bool:
    """Merged requests go to the page of the last. So a page that reruns itself gives way to a click on a link."""
    context: Any = get_script_run_ctx(suppress_warning=True)
    if context:
        context.yield_check()
    return _REQUEST_RERUN(requests, request)
