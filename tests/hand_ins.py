"""An assignment, and hand-ins that are built to get known marks."""

import base64
import html
import io
import json
import random
import tempfile
import zipfile
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from prcore.lessons.file import read_lesson
from prcore.lessons.own_figures import question_of
from prcore.practice.checking import written
from tests.course import SECRET
from tests.exercises.solution import solution_of

ASSIGNMENT = """
title = "Week 5: mixtures"
page = "clustering"
due = 2999-03-01T23:59:00+08:00

[cover]
class = "Automation 2"
instructor = "The teacher"
"Lab room" = "B 204"

[[step]]
id = "idea"
title = "Soft clusters"
text = '''
Each component takes a share of each point:

$$
r_j = \\pi_j N_j / p(x)
$$'''

[[step]]
id = "essay"
title = "Where it stops"
tab = "kmeans"
text = "Run k-means on your own points."
discussion = "Why does k-means stop, and why can it stop at a poor answer?"
marks = 4

[[step]]
id = "by_hand"
title = "By hand"
text = "Work this on paper."
question = "responsibility"
why = "This gives the method away."
marks = 3

[[step]]
id = "choice"
title = "Choose"
text = "Think."
question = { ask = "Can a round of EM lower the likelihood?", choices = ["It can", "It **cannot**"], answer = 2 }
marks = 1

[[step]]
id = "program"
title = "The E step"
text = "Now write it."
exercise = "e_step"
marks = 2
"""
SOLUTION = solution_of("clustering", "e_step")
RIGHT = SOLUTION.program()
WRONG = SOLUTION.program(SOLUTION.mistakes["no_weights"])
FAILS_AN_EDGE = SOLUTION.program(("    table = np.zeros", "    assert len(weights) > 1\n    table = np.zeros"))
PROGRAMS = [(RIGHT, 2), (RIGHT, 2), (WRONG, 0), (FAILS_AN_EDGE, 1), ("def e_step(:", 0), (RIGHT, 2), (RIGHT, 2)]
HOSTILE = '=HYPERLINK("x") <img src=x onerror="alert(1)">\x07'
_WORDS = """each point centre moves cluster error falls never rises until nothing changes start local minimum random
    restart mean nearest distance sum squares finite ways split round because poor better two one may data"""


@cache
def lesson():
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "week5.toml"
        path.write_text(ASSIGNMENT, encoding="utf-8")
        return read_lesson(path)


def question_for(number):
    return question_of(lesson(), lesson().steps[2], number, SECRET)


def essay(seed):
    return " ".join(random.Random(seed).choices(_WORDS.split(), k=80))


@dataclass
class HandIn:
    number: str
    name: str = "A student"
    essay: str = ""
    by_hand: str = ""
    choice: str = ""
    program: str = ""
    assignment: str = "week5"
    made: int = 1_800_000_000
    padding: int = 0  # bytes of a picture that does not compress
    more: dict = field(default_factory=dict)  # other records

    @property
    def file_name(self):
        return f"{self.number}_{self.name}_{self.assignment}.html"

    def file(self):
        task = f"task:{self.assignment}"
        records = {
            "field:number": self.number,
            "field:name": self.name,
            f"{task}:essay": self.essay,
            f"{task}:by_hand:{self.number.lower()}": self.by_hand,
            f"{task}:choice:{self.number.lower()}": self.choice,
            f"{task}:program": self.program,
        }
        draft = {"format": "2", "assignment": self.assignment, "made": self.made, "records": records | self.more}
        picture = base64.b64encode(random.Random(self.number).randbytes(self.padding)).decode()
        text = html.escape(json.dumps(draft), quote=False)
        body = f'<img src="data:image/png;base64,{picture}"><template id="casebook-draft">{text}</template>'
        return f"<!DOCTYPE html>{body}".encode()


def generated(count, padding=0):
    """Pairs: a hand-in, and its marks for the two questions and the program. No two have the same program."""
    for i in range(count):
        number = str(20270001 + i)
        question = question_for(number)
        answers = [(written(question.answer), 3), (written(question.mistakes[0][0]), 0), ("", 0)]
        answers += [(f"{100 * question.answer:.2f} %", 3), ("no idea", 0)]
        answer, for_answer = answers[i % len(answers)]
        choice, for_choice = [("2", 1), ("1", 0), ("2", 1)][i % 3]
        program, for_program = PROGRAMS[i % len(PROGRAMS)]
        hand_in = HandIn(number, f"学生{i}", essay(i), answer, choice, f"{program}\n# {number}", padding=padding)
        yield hand_in, [for_answer, for_choice, for_program]


def class_list(hand_ins):
    rows = [f"{i},{each.number},{each.name}" for i, each in enumerate(hand_ins, 1)]
    return "\r\n".join(["序号,学号,姓名", *rows]).encode("gbk")


def zipped(files, encoding=None):
    """With an `encoding`, the names are written in it and the zip does not say so, as on Windows and macOS."""

    class Entry(zipfile.ZipInfo):
        def _encodeFilenameFlags(self):
            return self.filename.encode(encoding), self.flag_bits

    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in files.items():
            archive.writestr((Entry if encoding else zipfile.ZipInfo)(name), content, zipfile.ZIP_DEFLATED, 1)
    return data.getvalue()
