"""Classify a table: compare classifiers on a reader's own file, look inside one, and predict new rows."""

import numpy as np
import pandas as pd

from prcore.charts import Axis
from prcore.charts.intervals import intervals
from prcore.display.blocks import MAX_COLUMNS, Chart
from prcore.errors import InputError
from prcore.evaluate import metrics
from prcore.io.tables import read_table
from prcore.notation import count, percent, plain, tex
from prcore.studies.classify_table import features, predicting, testing
from prcore.tabular import comparison, plan, roles
from prcore.tabular.classifier import TableClassifier
from prcore.tabular.comparison import BASELINE, Trial, ranking
from prcore.tabular.encoding import Encoder
from prcore.tabular.methods import METHODS
from ui import charts, screen
from ui.experiment import Experiment
from ui.frame import topic
from ui.tables import table_input, table_predictions
from ui.tables.model_settings import ask_model
from ui.tables.table_task import EXAMPLES, Task, ask_task, best_of, folded_task, try_all, try_out

MOST_BARS, MOST_CURVES, MOST_IN_MATRIX, MOST_ROWS, FIRST_ROWS = 12, 10, 40, 50, 7
HEADINGS = {
    "model": "Classifier",
    "accuracy": "Accuracy",
    "low": "From",
    "high": "To",
    "balanced_accuracy": "Balanced accuracy",
    "seconds": "Seconds",
    "note": "Note",
}


def accuracy_chart(trials: list[Trial], base: Trial) -> Chart:
    rows = ranking([base, *trials]).dropna(subset="accuracy")
    alt = f"Accuracy of {count(len(rows) - 1, 'classifier')} on held-out rows. {rows.model.iloc[0]} comes first."
    title = "Held-out accuracy, 95% interval"
    return intervals(rows.model.tolist(), rows.accuracy, rows.low, rows.high, base.accuracy, title, alt)


def verdict(best: Trial, base: Trial, trials: list[Trial]) -> str:
    if not testing.beats_baseline(best, base):
        return (
            f"No classifier is clearly better than always naming the commonest class ({percent(base.accuracy)}). "
            f"The best, {best.name}, gets {percent(best.accuracy)}, which could be luck."
        )
    close = sum(trial.accuracy >= best.interval[0] for trial in trials if trial is not best)
    rivals = f" {count(close, 'other')} within its interval may be as good." if close else ""
    return (
        f"**{best.name}** gets **{percent(best.accuracy)}** of the held-out rows right, against "
        f"{percent(base.accuracy)} for always naming the commonest class.{rivals}"
    )


def compare(lab: Experiment) -> None:
    table = table_input.choose_table(lab, EXAMPLES)
    try:
        task = ask_task(lab, table)
    except InputError as problem:
        lab.warning(plain(problem))
        table_input.show_table(lab, table)
        reasons = table_input.roles_of(lab, table).left_out
        return table_input.show_notes(lab, "Columns left out", [f"{name}: {why}." for name, why in reasons.items()])
    base, live = lab.run(testing.try_baseline, plan=task.plan), lab.place.empty()
    by_id = try_all(lab, task, lambda done: screen.draw(accuracy_chart(done, base), live))
    live.empty()
    best, trials = by_id[best_of(by_id)], list(by_id.values())
    lab.chart(accuracy_chart(trials, base))
    lab.finding(verdict(best, base, trials), "check how the table was read, then see the mistakes under “One model”.")
    table_input.show_notes(lab, "What was decided", [*table.notes, *left_out(lab, task), *task.plan.notes])
    table_input.show_notes(lab, "How the test table was read", task.test.notes if task.test else ())
    excuses = {m.title: m.sits_out(len(task.classes), task.plan.folds) for id, m in METHODS.items() if id not in by_id}
    results = ranking([base, *trials, *(Trial(name, why) for name, why in excuses.items() if why)])
    lab.table(
        results.rename(columns=HEADINGS), "The comparison", {"Seconds": ".2f", "*": ".1%"}, results.model == BASELINE
    )
    lab.caption(
        "Balanced accuracy counts each class alike, however rare. Gaps, scaling and categories are learned "
        "inside each fold. The winner's score is a little flattered by its being picked."
    )
    table_input.origin(lab, table)
    n, (low, high) = len(task.plan.tested), best.interval
    lab.working(
        "With $c$ of $n$ held-out rows right, Wilson's interval for the true accuracy, at $z = 1.96$, is",
        r"\frac{c + z^2/2 \pm z\sqrt{c(n-c)/n + z^2/4}}{n + z^2}",
        rf"c = {round(best.accuracy * n)},\ n = {n} \quad\Rightarrow\quad {tex(low, 3)} \text{{ to }} {tex(high, 3)}",
    )
    return lab.code(comparison.try_model, plan.make_plan, Encoder, data=lambda: results)


def left_out(lab: Experiment, task: Task) -> list[str]:
    used = {task.plan.examples.label, task.testing.get("group"), *task.plan.examples.schema.names}
    reasons = table_input.roles_of(lab, task.table).left_out
    notes = [f"Left out “{name}”: {why}." for name, why in reasons.items() if name not in used]
    return notes[:MOST_BARS] + [f"Left out {len(notes) - MOST_BARS:,} more."] * (len(notes) > MOST_BARS)


def check(lab: Experiment) -> None:
    table = table_input.choose_table(lab, EXAMPLES, reading_open=True)
    table_input.show_preview(lab, table)
    table_input.show_notes(lab, "How the table was read", table.notes)
    task = ask_task(lab, table)
    examples = task.plan.examples
    names = examples.schema.names
    lab.finding(
        f"“{plain(examples.label)}” has {count(len(task.classes), 'class', 'classes')}, to be predicted from "
        f"{count(len(names), 'feature')} and tested on {count(len(task.plan.tested), 'row')}.",
        "if a column is misread or misused, change it here. Every tab follows.",
    )
    table_input.show_notes(lab, "Rows and folds", task.plan.notes)
    uses = dict.fromkeys(names, "Feature") | dict.fromkeys(
        task.plan.giveaways, "Feature: it gives the label away alone"
    )
    table_input.show_columns(lab, table, uses | {task.testing.get("group", ""): "Group", examples.label: "Label"})
    table_input.origin(lab, table)
    lab.code(read_table, roles.propose, data=lambda: table.frame)


def tested_model(lab: Experiment, task: Task, expanded: bool = False) -> tuple[Trial, object]:
    id, model = ask_model(lab, task, expanded)
    trial = try_out(lab, task, id, model)
    if trial.confusion is None:
        raise InputError(f"{trial.name}. {trial.note}")
    return trial, model


def one_model(lab: Experiment) -> None:
    task = folded_task(lab)
    trial, model = tested_model(lab, task, expanded=True)
    result, classes = lab.run(testing.per_class, plan=task.plan, trial=trial), task.classes
    counts = np.asarray(trial.confusion)
    usual_truth, usual_decision = testing.commonest_mistake(counts)
    worst = testing.least_recalled(counts)
    with lab.more("The rows behind a cell"):
        truth = lab.choice("truth", "True class", dict(enumerate(classes)), usual_truth)
        decision = lab.choice("decision", "Decision", dict(enumerate(classes)), usual_decision)
    shown = np.sort(worst[:MOST_IN_MATRIX])
    title = "Confusion matrix" + f" of the {len(shown)} weakest classes" * (len(shown) < len(classes))
    curves = [charts.line(roc[0], roc[1], classes[i]) for i, roc in result.curves.items() if i in worst[:MOST_CURVES]]
    lab.chart(
        charts.confusion(counts[np.ix_(shown, shown)], [classes[i] for i in shown], title),
        charts.plot(
            charts.line([0, 1], [0, 1], dashed=True, width=1, name="Chance"),
            *curves,
            x=Axis("Share of the other rows taken for the class", (-0.02, 1), format="%"),
            y=Axis("Share of the class found", (0, 1.02), format="%"),
            alt="The ROC curve of each class against all the others, from held-out rows.",
            classes=classes,
            title="ROC curves" + f" of the {MOST_CURVES} weakest classes" * (len(classes) > MOST_CURVES),
        ),
    )
    mistakes, most = int(counts.sum() - np.trace(counts)), counts[usual_truth, usual_decision]
    pair = f"“{plain(classes[usual_truth])}” taken for “{plain(classes[usual_decision])}”"
    lab.finding(
        f"{trial.name} gets **{percent(trial.accuracy)}** right, with {count(mistakes, 'mistake')} in "
        f"{count(counts.sum(), 'held-out row')}."
        + f" The commonest is {pair} ({count(most, 'row')})."
        * bool(mistakes),
        "choose Gaussian Bayes, and make one kind of mistake cost more.",
    )
    if trial.note:
        lab.caption(trial.note)
    lab.table(result.table, "Each class", {"Rows": ",", "Area under ROC": ".3f", "*": ".1%"})
    lab.caption(
        "Precision: of the rows given this class, the share that belong to it. Recall: of its rows, the share found."
    )
    rows, source = testing.rows_behind(task.plan, trial, truth, decision), task.tested_table
    heading = f"{count(len(rows), 'row')} of “{classes[truth]}” decided as “{classes[decision]}”"
    behind = source.frame.iloc[rows[:MOST_ROWS]].set_axis(source.rows[rows[:MOST_ROWS]])
    lab.table(numbered(behind), heading + f" (the first {MOST_ROWS})" * (len(rows) > MOST_ROWS), {"*": ".10g"})
    lab.code(type(model), TableClassifier, metrics.roc_curve, data=lambda: result.table)


def numbered(rows: pd.DataFrame) -> pd.DataFrame:
    """With each row's number in its file first."""
    return rows.iloc[:, : MAX_COLUMNS - 1].reset_index(names="Row", allow_duplicates=True)


def what_matters(lab: Experiment) -> None:
    task = folded_task(lab)
    trial, model = tested_model(lab, task)
    result = lab.run_slow("Shuffling each feature", features.importance, plan=task.plan, model=model, scale=task.scale)
    top, schema = result.ranking.head(MOST_BARS), task.plan.examples.schema
    numeric = {schema.names[j] for j in schema.numeric}
    best_two = tuple(name for name in result.ranking.feature.tolist() if name in numeric)[:2]
    views = {"components": "Principal components"} | ({"pair": "The two best numeric features"} if best_two[1:] else {})
    pair = best_two if lab.choice("view", "View", views) == "pair" else ()
    view = lab.run_slow("Drawing", features.flat_view, plan=task.plan, scale=task.scale, pair=pair)
    truth, source = task.plan.truth[view.tested], task.tested_table
    (x, y), wrong = view.points.T, np.asarray(trial.predicted)[view.tested] != truth
    tips = [f"Row {row}" for row in source.rows[task.plan.examples.rows[task.plan.tested[view.tested]]]]
    measure = "Accuracy lost when shuffled" if result.shuffled else "Share of its variance between classes"
    lab.chart(
        charts.bars(top.feature.tolist(), top.importance, Axis(measure, format=".0%"), f"{measure}, for each feature."),
        charts.plot(
            charts.points(x, y, np.array(task.classes)[truth], size=35, tips=tips),
            charts.rings(x[wrong], y[wrong], name="Mistake", size=130),
            x=view.axes[0],
            y=view.axes[1],
            alt="The tested rows in two dimensions, by class, with the mistakes ringed.",
            classes=task.classes,
            equal=not pair,
            height=400,
        ),
    )
    name, value = plain(top.feature.iloc[0]), top.importance.iloc[0]
    if not result.shuffled:
        found = f"Taken alone, “{name}” parts the classes best: {percent(value)} of its variance lies between them."
    elif value > 0:
        found = f"{trial.name} leans most on “{name}”: shuffling it loses {100 * value:.1f} points of accuracy."
    else:
        found = f"{trial.name} loses no accuracy when any one feature is shuffled."
    lab.finding(found, "leave out the top feature, and see whether another takes its place.")
    lab.caption(
        "Features that carry the same information cover for each other, so each can look unimportant."
        if result.shuffled
        else f"With over {features.MOST_SHUFFLED} features, they are ranked one by one, without the classifier."
    )
    if len(view.tested) < len(task.plan.tested):
        lab.caption(f"The view shows {len(view.tested):,} of the {len(task.plan.tested):,} tested rows.")
    lab.code(type(model), Encoder, data=lambda: result.ranking)


def predict(lab: Experiment) -> None:
    task = folded_task(lab)
    (id, model), examples = ask_model(lab, task), task.plan.examples
    trained = lab.run_slow(
        "Training",
        predicting.train,
        table=task.table,
        label=examples.label,
        features=examples.schema.names,
        model=model,
        scale=task.scale,
        seed=task.plan.random_state,
    )
    new = table_predictions.ask_rows(lab, task, trained)
    result = new.predictions
    total, leader = sum(result.counts.values()), max(result.counts, key=result.counts.__getitem__)
    lab.table(
        numbered(result.first.head(FIRST_ROWS)),
        "Predictions" + f" (the first {FIRST_ROWS})" * (total > FIRST_ROWS),
        {"*": ".10g"},
    )
    table_predictions.downloads(lab, task, trained, new)
    says = f"says **{plain(leader)}**" + f" for {result.counts[leader]:,} of the {total:,} rows" * (total > 1)
    lab.finding(
        f"{METHODS[id].title}, trained on {count(trained.rows, 'row')}, {says}."
        + " It was trained on these rows, so judge it by the comparison." * (new.kind == "table"),
        "type a row, and move one value until the class changes.",
    )
    read = getattr(new.rows, "notes", ()) if new.kind == "file" else ()
    table_input.show_notes(lab, "What was decided", [*read, *result.notes, *trained.classifier.notes_])
    if total > 1:
        given = dict(sorted(result.counts.items(), key=lambda item: -item[1])[:MOST_IN_MATRIX])
        alt = "How many of the rows were given each class."
        lab.chart(charts.bars(list(given), list(given.values()), Axis("Rows given the class", format=",d"), alt))
    lab.code(type(model), TableClassifier, data=lambda: new.annotated(trained))


topic(
    "classify_table",
    "Can one column of your table be predicted from the others? Give the file as it is. Each classifier is tested "
    "on rows that it never saw, and the one that you choose then labels new rows.",
    "A row for each sample, a column for each measurement. Your file is kept in the server's memory for your visit.",
    {
        "compare": ("Compare", compare),
        "table": ("Check the table", check),
        "model": ("One model", one_model),
        "features": ("Features", what_matters),
        "predict": ("Predict", predict),
    },
)
