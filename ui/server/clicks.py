"""A click counts even when the next one follows it closely.

Left alone, Streamlit answers a request for the whole page by dropping the requests that wait before it, and by
stopping the run under way even among its callbacks. Changing the second takes an interface that is not public.
"""

from typing import Any

from streamlit import config
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.scriptrunner_utils.script_requests import ScriptRequest, ScriptRequests, ScriptRequestType

_STREAMLITS_OWN = ScriptRequests.on_scriptrunner_yield


def keep_all() -> None:
    """From now on, for every visit."""
    config.set_option("runner.fastReruns", False)  # requests that wait are then merged
    requests: Any = ScriptRequests
    requests.on_scriptrunner_yield = _interruption


def _interruption(requests: ScriptRequests) -> ScriptRequest | None:
    """What should cut this run short now, if anything. Nothing does until its callbacks are done."""
    if requests._state is ScriptRequestType.CONTINUE:
        return None
    context = get_script_run_ctx()
    if context and not context.has_script_started:
        return None
    return _STREAMLITS_OWN(requests)
