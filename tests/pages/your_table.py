"""Giving a table to a lab under AppTest."""

from tests.pages.visit import Visit

# Fifteen points as a lab manual prints them. The widest margin is between the lines x + y = 5 and x + y = 8.
MANUAL = """\
Length (mm)\tWidth (mm)\tKind
1\t1\tbolt
2\t1\tbolt
1\t3\tbolt
2\t2\tbolt
3\t2\tbolt
1\t4\tbolt
3\t1\tbolt
4\t4\tnut
5\t4\tnut
4\t6\tnut
6\t3\tnut
5\t5\tnut
6\t6\tnut
7\t4\tnut
3\t6\tnut
"""


def paste(visit, text):
    """Paste text, or a DataFrame's cells, into the page's box."""
    if not isinstance(text, str):
        text = text.to_csv(sep="\t", index=False)
    (box,) = (box for box in visit.app.text_area if box.key.startswith("paste.table."))
    box.set_value(text)
    (button,) = (button for button in visit.app.form_submit_button if button.form_id == box.form_id)
    button.click()
    return visit.run()


def upload(visit, name, data):
    (box,) = (box for box in visit.app.file_uploader if box.key.startswith("upload.table."))
    box.set_value([(name, data, "application/octet-stream")])
    return visit.run()


def with_table(page, table=MANUAL, **link):
    """`with_table("svm", frame, tab="kernels")` opens that tab on "Your table", and pastes the table."""
    return paste(Visit(page, **{"data": "yours", **link}), table)
