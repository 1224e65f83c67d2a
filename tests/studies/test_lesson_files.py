"""Reading lessons' files, and each student's own figures."""

import pytest

from prcore.errors import InputError
from prcore.lessons import library
from prcore.lessons.lesson import Lesson, Step
from prcore.lessons.own_figures import question_of, seed_of
from prcore.practice.variants import makers, pages_with_questions, variant
from tests.course import LESSON, SECRET, assignment, write_course


@pytest.fixture(autouse=True)
def in_a_course(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_course(tmp_path, week3=assignment(2999))


@pytest.mark.parametrize(
    ("old", "new", "key"),
    [
        ('title = "Week 3"', "", "title"),
        ('title = "Week 3"', "title = Week 3", "title"),
        ('title = "Week 3"', "title = “第三周”", "title"),
        ('page = "linear_classifiers"', 'page = "glossary"', "page"),
        ("23:59:00+08:00", "23:59:00", "due"),
        ("T23:59:00+08:00", "", "due"),
        ("due = 2999-03-01T23:59:00+08:00", "", "due"),
        ('assumes = "', 'cover = { class = 3 }\nassumes = "', "class"),
        ('id = "stopping"', 'id = "corrections"', "id"),
        ('id = "stopping"', 'id = "a:b"', "id"),
        ('tab = "perceptron"', 'tab = "perception"', "tab"),
        ("controls =", "contrls =", "contrls"),
        ('["step"]', '"step"', "controls"),
        ('["step"]', "[1]", "controls"),
        ("step = 0,", "step = [0],", "settings"),
        ('tab = "perceptron"\nsettings', "settings", "tab"),
        ('"It moves the line"], answer = 2', '"It moves the line"], answer = 3', "answer"),
        ('"It moves the line"], answer = 2', '"It moves the line"]', "answer"),
        ('["Nothing", "It moves the line"]', "[1, 2]", "choices"),
        ('"next_correction"', '"next"', "question"),
        ('"pseudo_inverse"', '"inverse"', "exercise"),
        ('"next_correction"', '"next_correction"\ndiscussion = "And?"', "discussion"),
        ("marks = 2\ndiscussion", 'marks = "2"\ndiscussion', "marks"),
        ("marks = 2\ndiscussion", "marks = nan\ndiscussion", "marks"),
        ('try = "Press Play."', "marks = 1", "marks"),
        ('"Press Play."', r'"See $\frac{1}{2}$."', "try"),
        ('"Press Play."', r'"See $\theta$."', "try"),
        ('"Press Play."', r'"See $\mu$."', "try"),
    ],
)
def test_a_mistake_names_the_file_and_the_key_and_spoils_no_other_lesson(old, new, key, tmp_path):
    assert old in assignment(2999)
    write_course(tmp_path, week4=assignment(2999).replace(old, new, 1))
    with pytest.raises(InputError, match=f"week4.toml.* the key “{key}”"):
        library.lesson_named("week4")
    assert len(library.mistakes()) == 1 and list(library.assignments()) == ["week3"]


def test_a_file_that_cannot_be_opened_is_named(tmp_path):
    (tmp_path / "course" / "week4.toml").mkdir()
    (mistake,) = library.mistakes()
    assert mistake.startswith("week4.toml cannot be read") and list(library.assignments()) == ["week3"]


def test_a_file_from_notepad_in_chinese_is_read(tmp_path):
    text = LESSON.replace("Lines", "线性分类器").replace("\n", "\r\n")
    (tmp_path / "course" / "第三周 导学.toml").write_bytes(text.encode("utf-8-sig"))
    (tmp_path / "course" / "._week3.toml").write_bytes(b"\0\5\x16\7\xff")
    assert library.lesson_named("第三周 导学").title == "线性分类器" and not library.mistakes()


def test_an_edit_shows_without_a_restart(tmp_path):
    assert library.lesson_named("week3").withholds_answers
    write_course(tmp_path, week3=assignment(2020) + "\n")
    assert not library.lesson_named("week3").withholds_answers


def test_a_name_in_a_link_is_never_a_path():
    with pytest.raises(InputError, match="no lesson called"):
        library.lesson_named("../course/week3")


def test_figures_follow_from_the_secret_the_assignment_and_the_number(tmp_path):
    write_course(tmp_path, week4=assignment(2999))

    def figures(name="week3", student="AB 2023001", secret=SECRET):
        lesson = library.lesson_named(name)
        return question_of(lesson, lesson.steps[2], student, secret).answer, seed_of(lesson, "seed", student, secret)

    assert figures() == figures(student="ａｂ2023001")
    assert figures() == ((0.0, 0.0, 2.0), 3375)  # hand-ins are marked against these in any release
    for other in (figures(name="week4"), figures(student="2023002"), figures(secret="another long secret")):
        assert other[0] != figures()[0] and other[1] != figures()[1]


@pytest.mark.parametrize("page", pages_with_questions())
def test_no_student_is_set_the_figures_that_they_practised_on(page):
    for id in makers(page):
        step = Step("one", "One", "Text", question=id)
        lesson = Lesson("week3", "Week 3", page, (step,))
        for student in ("1", "2", "3"):
            assert question_of(lesson, step, student, SECRET).prompt != variant(page, id, student).prompt
