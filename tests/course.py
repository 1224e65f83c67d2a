"""A teacher's lesson and assignment, for the tests to put in a course folder."""

SECRET = "a secret for the tests"
LESSON = """
title = "Lines"
page = "linear_classifiers"
assumes = "You know what a line is."

[[step]]
id = "corrections"
title = "One mistake at a time"
tab = "perceptron"
settings = { step = 0, points = 20 }
controls = ["step"]
text = 'The line is $w^T x + b = 0$.'
predict = { ask = "What does a correction do?", choices = ["Nothing", "It moves the line"], answer = 2 }
try = "Press Play."
why = "The sample is added to the weights."

[[step]]
id = "stopping"
title = "The end"
tab = "perceptron"
text = "Look at the path."
discussion = "Why does it stop?"

[[step]]
id = "by_hand"
title = "By hand"
text = "Work one out."
question = "next_correction"
why = "This gives the method away."

[[step]]
id = "own_question"
title = "Choose"
text = "Think."
question = { ask = "Can one line separate XOR?", choices = ["It can", "It cannot"], answer = 2 }

[[step]]
id = "program"
title = "Write it"
text = "Now in NumPy."
exercise = "pseudo_inverse"
"""


def assignment(year):
    text = LESSON.replace('title = "Lines"', f'title = "Week 3"\ndue = {year}-03-01T23:59:00+08:00')
    for task in ("discussion =", "question =", "exercise ="):
        text = text.replace(task, f"marks = 2\n{task}")
    return text


def write_course(folder, **files):
    (folder / "course").mkdir(exist_ok=True)
    for name, text in files.items():
        (folder / "course" / f"{name}.toml").write_text(text, encoding="utf-8")
