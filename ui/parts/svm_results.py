"""What a two-class support vector machine came to: the finding, and the table of its multipliers."""

import math

from prcore.classify.svm import SVM
from prcore.notation import number, plain
from prcore.studies.svm import Trained
from prcore.text.messages import msg, plural, sentences
from ui.experiment import Experiment
from ui.parts.own_units import axis_headings

MOST_ROWS = 15


def unfinished(model: SVM) -> str | None:
    if model.converged_:
        return None
    return msg(
        "The solver was stopped after {n:,} steps, so this is not yet the optimum. A smaller C is quicker.",
        n=model.n_iter_,
    )


def outcome(result: Trained, width: str | None = None) -> str:
    """The finding on a two-class machine."""
    if result.is_flat:
        negative, positive = result.model.classes_
        width = msg(
            "No boundary lowers the cost here, so w is 0 and there is no margin. Every sample gets g(x) = {g} and "
            "goes to class {name}.",
            g=number(result.g[0]),
            name=plain(positive if result.g[0] > 0 else negative),
        )
    support = msg("Of the {n} samples, {support} are support vectors.", support=result.support_vectors, n=result.n)
    errors = plural("{n} sample is misclassified.", "{n} samples are misclassified.", result.errors)
    if not result.errors:
        errors = msg("No sample is misclassified.")
    return sentences(unfinished(result.model), width, support, errors)


def place(margin: float, is_wrong: bool) -> str:
    if is_wrong:
        return msg("On the wrong side")
    if margin < 0.999:
        return msg("Inside the margin")
    if margin > 1.001:
        return msg("Outside the margin")
    return msg("On the edge of the margin")


def show_multipliers(lab: Experiment, result: Trained) -> None:
    lab.caption(result.sample.origin)
    headlines: dict[str, str] = {}
    has_width = math.isfinite(result.width) and result.model.kernel != "sigmoid"  # a sigmoid's space has no lengths
    if has_width and result.converged:
        headlines[msg("Margin width")] = number(result.width)
    headlines[msg("Bias b")] = number(result.b)
    headlines[msg("Dual objective W")] = number(result.objective)
    headlines[msg("Solver steps")] = f"{result.steps:,}"
    lab.figures(headlines)

    shown = (-result.margins.round(3)).argsort(kind="stable")[:MOST_ROWS]  # those on the margin first
    rows = result.rows[shown]
    sample = msg("Sample")
    across, up = axis_headings(result.sample)
    columns: dict[str, object] = {
        sample: result.support[shown],
        across: result.sample.X[rows, 0],
        up: result.sample.X[rows, 1],
        "y": result.y[rows].astype(int),
        "α": result.alpha[shown],
        "y g(x)": result.margins[shown],
    }
    if not result.is_flat:
        columns[msg("Lies")] = list(map(place, result.margins[shown], result.wrong[rows]))
    title = msg("The support vectors")
    if result.support_vectors > MOST_ROWS:
        title = msg(
            "The support vectors: {shown} of {n}. The data download has every α.",
            shown=MOST_ROWS,
            n=result.support_vectors,
        )
    lab.table(columns, title, {sample: "d", "y": "+d", "y g(x)": ".3f", "*": ".4g"}, result.wrong[rows])
