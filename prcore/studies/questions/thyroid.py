"""Practice on the linear learning machine."""

import numpy as np

from prcore.classify.learning_machine import LinearLearningMachine
from prcore.classify.separability import separability
from prcore.notation import number, term, tex
from prcore.practice.question import Draw, Question
from prcore.studies.corrections import step_of, train
from prcore.text.lists import listed


def next_correction(draw: Draw) -> Question | None:
    a, z = np.array([draw.integer(-3, 3) for _ in range(3)]), np.array([draw.integer(-2, 2) for _ in range(2)])
    sign = draw.pick([1, -1])
    y = sign * np.append(z, 1)
    if a @ y >= 0 or not z.all():
        return None
    machine = LinearLearningMachine(start=a, max_passes=1)
    step = step_of(train(machine, np.array([z, -z]), np.array([sign, -sign])), 1)
    return Question(
        f"A learning machine for two tests has $a = (w_1, w_2, b) = {tex(a)}$. It meets a "
        f"{'patient (sign +1)' if sign > 0 else 'normal person (sign −1)'} whose standardised tests are ${tex(z)}$, "
        "and gets that person wrong. What is $a$ after the reflection? Give three numbers.",
        tuple(step.after.round(12)),
        rf"Here $y = {tex(y)}$, so $a \cdot y = {a @ y}$ and $y \cdot y = {y @ y}$. Then "
        rf"$\rho = -2\,a \cdot y / (y \cdot y) = {tex(step.rho)}$ and $a + \rho\,y = {tex(step.after.round(12))}$.",
        mistakes=[
            (tuple((a + step.rho / 2 * y).round(12)), "That only brings the sample to the boundary: go twice as far."),
            (tuple(a + y), "That is the perceptron's fixed step. The learning machine works out its own ρ."),
            (tuple((a - step.rho * y).round(12)), "That moves the wrong way: a·y is negative, so ρ is positive."),
        ],
    )


def score_of_a_new_person(draw: Draw) -> Question | None:
    x = np.array([draw.integer(85, 130), draw.integer(5, 18)])
    means, deviations = np.array([draw.integer(100, 110), draw.integer(10, 14)]), np.array([draw.pick([8, 10]), 4])
    w, b = np.array([-draw.number(0.2, 1, 0.2), draw.number(1, 2, 0.5)]), draw.number(0.2, 0.8, 0.2)
    z = (x - means) / deviations
    if abs(g := w @ z + b) < 0.2:
        return None
    return Question(
        f"A machine was trained on standardised RT3U and T4, whose training means were ${tex(means)}$ and standard "
        f"deviations ${tex(deviations)}$. It has $w = {tex(w)}$ and $b = {b}$. What score $g$ does it give a new "
        f"person with RT3U {x[0]} and T4 {x[1]}?",
        g,
        rf"Standardise by the training figures: $z = {tex(z)}$. Then $g = {tex(w[0])} \times {term(z[0])} + "
        rf"{tex(w[1])} \times {term(z[1])} + {b} = {tex(g)}$, so it says “{'patient' if g > 0 else 'normal'}”.",
        mistakes=[
            (w @ x + b, "The weights are for standardised values: standardise the new person too."),
            (w @ z, "Add the bias b."),
            (w @ (x - means) + b, "Divide by the standard deviations as well."),
        ],
    )


def predictive_ability(draw: Draw) -> Question:
    size, spare = draw.integer(8, 15), draw.integer(4, 10)
    missed, alarms = draw.integer(1, 2), draw.integer(1, 2)
    trained, tested = 2 * size, 2 * spare
    right = tested - missed - alarms
    return Question(
        f"Of {size + spare} patients and {size + spare} normal people, a machine trains on {size} of each until a "
        f"whole pass needs no correction. Run on everyone, it then misses {missed} of the patients and alarms "
        f"{alarms} of the normal people. What is its predictive ability?",
        right / tested,
        f"Training ended with a clean pass, so all {missed + alarms} mistakes fall among the {tested} people that it "
        f"had not seen. Predictive ability is {right}/{tested} = {number(right / tested)}.",
        mistakes=[
            ((trained + right) / (trained + tested), "That counts the training samples too. Judge only the unseen."),
            (1.0, "That is the recognition rate, on the training samples."),
        ],
    )


def will_it_stop(draw: Draw) -> Question:
    normal = sorted(draw.sample(range(7, 13), 3))
    patients = sorted(draw.sample(draw.pick([range(1, 6), range(14, 22), (2, 3, 4, 16, 18, 20)]), 4))
    X, signs = np.array(patients + normal, dtype=float)[:, None], np.repeat([1.0, -1.0], [4, 3])
    separable = separability(X, signs).separable
    choices = ("Yes, from any starting weights", "Only from lucky starting weights", "No, never")
    return Question(
        f"A learning machine sees one test, T4. The patients have {listed(patients)}, and the normal people have "
        f"{listed(normal)}. With no cap on passes, will training end?",
        choices[0 if separable else 2],
        "With one test the boundary is one cut point. "
        + (
            "All patients lie on one side of the normal people, so a cut exists, and the rule finds one from any start."
            if separable
            else "Patients lie on both sides of the normal people, so every pass finds a mistake, whatever the weights."
        ),
        choices=choices,
    )


QUESTIONS = (next_correction, score_of_a_new_person, predictive_ability, will_it_stop)
