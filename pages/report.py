"""The lab report."""

from prcore.text.messages import msg
from ui.coursework import report
from ui.coursework.ending import end_page
from ui.frame import heading

heading(
    "report",
    msg(
        "Put your experiments in order, discuss each one, and download one file to hand in. The file opens offline. "
        "For a PDF, print it from your browser."
    ),
    msg(
        "Your work is saved as you type, but only in this browser, which may delete it after a week without a visit. "
        "Download the report to keep a copy, and open that file here to continue on any computer. On a shared "
        "computer, then press “Clear my work”."
    ),
)
report.editor()
end_page()
