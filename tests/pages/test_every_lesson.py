"""What every guided lesson must be."""

import pytest

from prcore.lessons.file import read_lesson
from prcore.paths import LESSONS
from tests.pages.visit import Visit
from ui.topics import SECTIONS

OURS = {path.stem: read_lesson(path) for path in sorted(LESSONS.glob("*.toml"))}
STEPS = [(name, step.id) for name, lesson in OURS.items() for step in lesson.steps if step.tab]


def test_every_topic_has_a_lesson():
    assert sorted(OURS) == sorted(topic.stem for name in ("Case studies", "Method labs") for topic in SECTIONS[name])


@pytest.mark.parametrize("name", OURS)
def test_a_lesson_begins_with_what_it_assumes_and_ends_with_practice_and_the_exercise(name):
    lesson = OURS[name]
    assert lesson.page == name and lesson.assumes and not lesson.due
    assert 5 <= len(lesson.steps) <= 8
    assert lesson.steps[-2].question and lesson.steps[-1].exercise
    predicted = [step for step in lesson.steps if step.predict]
    assert len(predicted) >= 3 and all(step.to_try and step.why and step.controls for step in predicted)
    assert len({step.predict.answer for step in predicted}) > 1


@pytest.mark.parametrize(("name", "id"), STEPS)
def test_a_step_shows_its_finding_and_only_its_controls_once_the_student_has_predicted(name, id):
    step = next(step for step in OURS[name].steps if step.id == id)
    visit = Visit(name, lesson=name, at=id)
    if step.predict:
        assert not visit.app.main.info and not visit.lab.link.widgets.drawn
        visit.predict()
    visit.assert_sound()
    assert visit.finding in [box.value for box in visit.app.main.info]
    assert {key.rpartition(".")[2] for key in visit.lab.link.widgets.drawn} <= set(step.controls)
