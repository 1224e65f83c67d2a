"""Practice on the linear learning machine."""

import numpy as np

from prcore.classify.learning_machine import LinearLearningMachine
from prcore.classify.separability import separability
from prcore.notation import number, term, tex
from prcore.practice.question import Draw, Question, titled
from prcore.studies.corrections import step_of, train
from prcore.text.lists import listed
from prcore.text.messages import msg, sentences

_ENDINGS = {
    "always": msg("Yes, from any starting weights"),
    "sometimes": msg("Only from some starting weights"),
    "never": msg("No, never"),
}


@titled(msg("One correction by reflection"))
def next_correction(draw: Draw) -> Question | None:
    a = np.array(draw.integers(-3, 3, 3))
    z = np.array(draw.integers(-2, 2, 2))
    sign = draw.pick([1, -1])
    y = sign * np.append(z, 1)
    if a @ y >= 0 or not z.all():
        return None
    machine = LinearLearningMachine(start=a, max_passes=1)
    step = step_of(train(machine, np.array([z, -z]), np.array([sign, -sign])), 1)
    after = step.after.round(12)
    if sign > 0:
        mistake = msg("It misclassifies a patient (sign +1) whose standardised tests are ${z}$.", z=tex(z))
    else:
        mistake = msg("It misclassifies a normal person (sign −1) whose standardised tests are ${z}$.", z=tex(z))
    return Question(
        sentences(
            msg("A learning machine for two tests has $a = (w_1, w_2, b) = {a}$.", a=tex(a)),
            mistake,
            msg("What is $a$ after the reflection? Give three numbers."),
        ),
        tuple(after),
        msg(
            r"Here $y = {y}$, so $a \cdot y = {product}$ and $y \cdot y = {square}$. Then "
            r"$\eta = -2\,a \cdot y / (y \cdot y) = {eta}$, and $a + \eta\,y = {after}$.",
            y=tex(y),
            product=a @ y,
            square=y @ y,
            eta=tex(step.eta),
            after=tex(after),
        ),
        mistakes=[
            (
                tuple((a + step.eta / 2 * y).round(12)),
                msg("That only puts the sample on the boundary. The step must be twice as long."),
            ),
            (tuple(a + y), msg("That is the fixed step of the perceptron. The learning machine computes its own η.")),
            (
                tuple((a - step.eta * y).round(12)),
                msg(r"That moves in the wrong direction. $a \cdot y$ is negative, so η is positive."),
            ),
        ],
    )


@titled(msg("The score of a new person"))
def score_of_a_new_person(draw: Draw) -> Question | None:
    x = np.array([draw.integer(85, 130), draw.integer(5, 18)])
    means = np.array([draw.integer(100, 110), draw.integer(10, 14)])
    deviations = np.array([draw.pick([8, 10]), 4])
    w = np.array([-draw.number(0.2, 1, 0.2), draw.number(1, 2, 0.5)])
    b = draw.number(0.2, 0.8, 0.2)
    z = (x - means) / deviations
    g = w @ z + b
    if abs(g) < 0.2:
        return None
    working = msg(
        "Standardise with the training means and standard deviations, to get $z = {z}$. Then ${working}$.",
        z=tex(z),
        working=rf"g = {tex(w[0])} \times {term(z[0])} + {tex(w[1])} \times {term(z[1])} + {b} = {tex(g)}",
    )
    decision = msg("So the decision is “patient”.") if g > 0 else msg("So the decision is “normal”.")
    return Question(
        msg(
            "A machine was trained on standardised RT3U and T4. Their training means were ${means}$, and their "
            "standard deviations were ${deviations}$. The machine has $w = {w}$ and $b = {b}$. What score $g$ does it "
            "give a new person with RT3U {rt3u} and T4 {t4}?",
            means=tex(means),
            deviations=tex(deviations),
            w=tex(w),
            b=b,
            rt3u=x[0],
            t4=x[1],
        ),
        g,
        sentences(working, decision),
        mistakes=[
            (w @ x + b, msg("The weights are for standardised values, so standardise the new person's tests too.")),
            (w @ z, msg("Add the bias $b$.")),
            (w @ (x - means) + b, msg("Divide by the standard deviations as well.")),
        ],
    )


@titled(msg("Predictive ability"))
def predictive_ability(draw: Draw) -> Question:
    trained_each = draw.integer(8, 15)
    tested_each = draw.integer(4, 10)
    missed = draw.integer(1, 2)
    alarms = draw.integer(1, 2)
    trained = 2 * trained_each
    tested = 2 * tested_each
    right = tested - missed - alarms
    return Question(
        msg(
            "There are {each} patients and {each} normal people. A machine is trained on {trained} of each, until a "
            "whole pass needs no correction. Tested on everyone, it misclassifies {missed} of the patients and "
            "{alarms} of the normal people. What is its predictive ability?",
            each=trained_each + tested_each,
            trained=trained_each,
            missed=missed,
            alarms=alarms,
        ),
        right / tested,
        msg(
            "Training ended with no mistakes, so all {wrong} mistakes are among the {tested} people that the machine "
            "was not trained on. The predictive ability is {right}/{tested} = {ability}.",
            wrong=missed + alarms,
            tested=tested,
            right=right,
            ability=number(right / tested),
        ),
        mistakes=[
            (
                (trained + right) / (trained + tested),
                msg("That counts the training samples too. Count only the people that it was not trained on."),
            ),
            (1.0, msg("That is the recognition rate, which is measured on the training samples.")),
        ],
    )


@titled(msg("Whether training ends"), _ENDINGS)
def will_it_stop(draw: Draw) -> Question:
    normal = sorted(draw.sample(range(7, 13), 3))
    low_high_or_both = draw.pick([range(1, 6), range(14, 22), (2, 3, 4, 16, 18, 20)])
    patients = sorted(draw.sample(low_high_or_both, 4))
    X = np.array(patients + normal, dtype=float)[:, None]
    signs = np.repeat([1.0, -1.0], [4, 3])
    if separability(X, signs).separable:
        answer = "always"
        reason = msg(
            "All the patients lie on one side of the normal people, so a cut point separates the classes. The rule "
            "finds one from any starting weights."
        )
    else:
        answer = "never"
        reason = msg(
            "Patients lie on both sides of the normal people, so every pass finds a mistake, whatever the weights are."
        )
    return Question(
        msg(
            "A learning machine uses one test, T4. The patients have the values {patients}, and the normal people have "
            "{normal}. If there is no limit on the number of passes, will training end?",
            patients=listed(patients),
            normal=listed(normal),
        ),
        answer,
        sentences(msg("With one test, the boundary is a single cut point."), reason),
    )


QUESTIONS = (next_correction, score_of_a_new_person, predictive_ability, will_it_stop)
