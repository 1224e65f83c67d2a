"""The last tab of a case study or lab: the student writes a step of the method, and sees what it does."""

import streamlit as st

from prcore.display.blocks import Printout, Text
from prcore.exercises.exercise import Exercise, exercises_of
from prcore.exercises.feedback import Attempt, Verdict, drawable, read_attempt, written
from prcore.exercises.judging import Case
from prcore.lessons.pages import EXERCISES_TAB
from prcore.text.messages import joined, msg, render, sentences, verbatim
from ui.assets import web_file
from ui.exercises import serving
from ui.exercises.editor import editor
from ui.experiment import Experiment

ID = EXERCISES_TAB
TITLE = msg("Write it yourself")
EXAMPLE = msg(
    "In the docstring, `(n, d)` is an array's shape: n rows and d columns. Work this small example on paper first."
)
MISSING = msg(
    "This server does not have the Python that runs in your browser, so the exercises are not available. Whoever "
    "runs it should install Node.js, which includes npm, and start the app again while it can reach the internet. "
    "The page “Deploying” in the docs explains this."
)


def write(lab: Experiment) -> None:
    exercises = exercises_of(lab.link.page)
    titles = {id: msg("{n}. {title}", n=n, title=each.title) for n, (id, each) in enumerate(exercises.items(), 1)}
    exercise = exercises[lab.choice("exercise", msg("Exercise"), titles)]
    lab.kept.add("exercise")
    attempt_exercise(lab, exercise, practice_record(lab.link.page, exercise.id))


def practice_record(page: str, id: str) -> str:
    return f"code:{page}:{id}"


def attempt_exercise(lab: Experiment, exercise: Exercise, record: str, judged: bool = True) -> None:
    """The task and the editor. Unless it is `judged`, a run shows only what the program did."""
    # Streamlit would keep a style that came alone, even on another tab.
    lab.panel_foot.html(f"<style>{web_file('exercise_page.css')}</style><p hidden></p>")
    lab.text(exercise.task)
    example = next(iter(exercise.cases.values()))
    lab.panel.caption(render(EXAMPLE))
    lab.panel.code(render(_example(exercise, example)), language=None)
    if judged:
        _offer_hints(lab, exercise)

    reply = editor(lab, exercise, serving.ready(lab.place, MISSING), record, judged)
    if reply:
        attempt = read_attempt(exercise, reply)
        lab.program = attempt.source
        if judged:
            _show_attempt(lab, exercise, attempt)
        else:
            _show_without_verdict(lab, attempt)
    elif judged:
        lab.hint = msg("Your function will draw this figure too, when you press Run.")
        lab.place.caption(render(lab.hint))
        lab.show(exercise.scene.draw(_scene_case(exercise).expected, msg("The right answer")))
        lab.caption(exercise.scene.origin)


def _offer_hints(lab: Experiment, exercise: Exercise) -> None:
    key = lab.key(f"hints.{exercise.id}")
    shown = st.session_state.get(key, 0)
    for n, hint in enumerate(exercise.hints[:shown], 1):
        lab.panel.markdown(render(msg("**Hint {n}.** {hint}", n=n, hint=hint)))
    if shown < len(exercise.hints):
        label = msg("Show hint {n} of {total}", n=shown + 1, total=len(exercise.hints))
        more = {key: shown + 1}
        lab.panel.button(
            render(label), f"{key}.more", icon=":material/lightbulb:", on_click=st.session_state.update, args=(more,)
        )


def _inputs(exercise: Exercise, case: Case) -> str:
    named = zip(exercise.parameters, map(written, case.arguments), strict=False)
    return joined("\n", [joined(" =\n" if "\n" in text else " = ", [verbatim(name), text]) for name, text in named])


def _example(exercise: Exercise, case: Case) -> str:
    return msg("{inputs}\n\nResult:\n{result}", inputs=_inputs(exercise, case), result=written(case.expected))


def _scene_case(exercise: Exercise) -> Case:
    return list(exercise.cases.values())[-1]


def _show_attempt(lab: Experiment, exercise: Exercise, attempt: Attempt) -> None:
    total = len(exercise.cases)
    failure = attempt.first_failure
    if failure:
        score = msg("Your function passes **{passed} of {total}** tests.", passed=attempt.passed, total=total)
        first = msg("The first that fails is “{case}”.", case=failure.description)
        lab.warning(sentences(score, first, failure.advice))
        _show_case(lab, exercise, failure)
    else:
        lab.show(Text(msg("Your function passes **all {total}** tests.", total=total), "finding"))
    if printed := (failure or attempt.verdicts[0]).printed:
        lab.show(Printout(msg("What it printed in that test") if failure else msg("What it printed"), printed))
    _show_figures(lab, exercise, attempt)

    results = [msg("Failed") if verdict.fault else msg("Passed") for verdict in attempt.verdicts]
    results += [msg("Not run")] * (total - len(results))
    failed = [bool(verdict.fault) for verdict in attempt.verdicts]
    lab.table({msg("Test"): list(exercise.cases), msg("Result"): results}, msg("The tests"), marked=failed)


def _show_without_verdict(lab: Experiment, attempt: Attempt) -> None:
    small = attempt.verdicts[0]
    if small.fault == "error":
        lab.warning(small.advice)
    else:
        lab.show(Printout(msg("On the small example, your function returned"), written(small.value)))
    if small.printed:
        lab.show(Printout(msg("What it printed"), small.printed))


def _show_case(lab: Experiment, exercise: Exercise, verdict: Verdict) -> None:
    parts = [Printout(msg("Input"), _inputs(exercise, verdict.case))]
    parts.append(Printout(msg("Expected"), written(verdict.case.expected)))
    if verdict.fault != "error":
        parts.append(Printout(msg("Your function returned"), written(verdict.value)))
    lab.show(*parts)


def _show_figures(lab: Experiment, exercise: Exercise, attempt: Attempt) -> None:
    expected = _scene_case(exercise).expected
    reference = exercise.scene.draw(expected, msg("The right answer"))
    reached_the_scene = len(attempt.verdicts) == len(exercise.cases)
    answer = drawable(attempt.verdicts[-1].value, expected) if reached_the_scene else None
    if answer is None:
        lab.show(Text(msg("Your figure will be here once your function returns the right shape."), "note"), reference)
    else:
        lab.show(exercise.scene.draw(answer, msg("From your function")), reference)
    lab.caption(exercise.scene.origin)
