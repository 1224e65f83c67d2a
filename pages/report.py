"""The lab report."""

from ui.coursework import memory, report
from ui.frame import heading

heading(
    "report",
    "Order the experiments that you added, discuss each, and download one file to hand in. It opens offline; "
    "print it from your browser for a PDF.",
    "Everything here is saved as you type, in this browser only. On a shared computer, press “Clear my work” "
    "before you leave.",
)
memory.flush()
report.editor()
