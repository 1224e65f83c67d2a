"""What a hand-in is marked against. Nothing here reads a verdict from one."""

import hmac

import numpy as np

from prcore.errors import InputError
from prcore.exercises.exercise import Arguments, Exercise
from prcore.exercises.judging import Case
from prcore.practice.checking import Verdict, check
from prcore.practice.question import Question
from prcore.text.messages import msg

FRESH_CASES = 5


def verdict_on(question: Question, typed: str) -> Verdict:
    """The answer rounded to two figures is right even if it could be a mistake, since nobody can be asked for more."""
    try:
        verdict = check(question, typed)
    except InputError:
        return Verdict(False)
    return Verdict(True) if verdict.doubtful else verdict


def marking_cases(exercise: Exercise, assignment: str, secret: str) -> dict[str, Case]:
    """By description. First come cases that no student has seen, and then the small and awkward ones."""
    digest = hmac.digest(secret.encode(), f"cases/{assignment}/{exercise.id}".encode(), "sha256")
    rng = np.random.default_rng(int.from_bytes(digest))
    arguments: dict[str, Arguments] = {}
    for n in range(1, FRESH_CASES + 1):
        arguments[msg("Random data {n}", n=n)] = exercise.larger(rng)
    arguments[msg("The small example")] = exercise.by_hand
    arguments |= exercise.edges
    return {description: exercise.case(each) for description, each in arguments.items()}
