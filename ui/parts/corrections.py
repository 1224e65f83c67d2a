"""Words and formulas for a run of the perceptron or the learning machine."""

from prcore.notation import tex
from prcore.studies.corrections import Run, Step
from prcore.text.messages import msg, plural, sentences
from ui.parts.samples import vector

PERCEPTRON = msg("The perceptron")
LEARNING_MACHINE = msg("The learning machine")


def ending(method: str, run: Run) -> str:
    """Sentences on how the method's run ended."""
    if run.converged:
        return sentences(
            plural(
                "{method} gets every sample right after {n:,} correction.",
                "{method} gets every sample right after {n:,} corrections.",
                run.corrections,
                method=method,
            ),
            plural("It makes {n:,} pass.", "It makes {n:,} passes.", run.passes),
        )
    return sentences(
        plural(
            "{method} stops at its limit of {n:,} pass.",
            "{method} stops at its limit of {n:,} passes.",
            run.passes,
            method=method,
        ),
        plural(
            "After {n:,} correction, its best weights get {errors} wrong.",
            "After {n:,} corrections, its best weights get {errors} wrong.",
            run.corrections,
            errors=run.errors,
        ),
    )


def jump_note(*runs: Run) -> str | None:
    """A sentence for runs with more corrections than the steps can show."""
    for run in runs:
        if run.corrections >= run.end:
            return msg("After correction {n}, the steps jump to the end.", n=run.end - 1)
    return None


def new_weights(step: Step) -> str:
    """LaTeX for a ← a + ηy in numbers, on three lines."""
    change = rf"{{}} + {tex(step.eta)} \times {vector(step.y)}"
    rows = rf"a \leftarrow & {vector(step.before)} \\ & {change} \\ = & {vector(step.after)}"
    return rf"\begin{{array}}{{rl}} {rows} \end{{array}}"
