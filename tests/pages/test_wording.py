"""Every word that a reader sees comes from a whole message, which a catalogue can translate."""

import ast
import string

from tests.test_layout import SOURCES


def calls_of(path, names):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") in names:
            yield node


def test_every_template_is_a_literal_that_names_its_arguments():
    wrong = []
    for path in SOURCES:
        for call in calls_of(path, ("msg", "plural")):
            templates = call.args[: 2 if call.func.id == "plural" else 1]
            given = {keyword.arg for keyword in call.keywords}
            if not all(isinstance(template, ast.Constant) for template in templates):
                wrong.append((path.name, call.lineno, "not a literal"))
            elif None not in given and (given or call.func.id == "plural"):
                fields = {part[1] for each in templates for part in string.Formatter().parse(each.value)} - {None}
                if fields - {"n"} != given - {"n"} or ("n" in fields - given and call.func.id == "msg"):
                    wrong.append((path.name, call.lineno, fields ^ given))
    assert not wrong
