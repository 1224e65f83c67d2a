"""Classify a table: compare classifiers on a reader's own file, look inside one, and predict new rows."""

from typing import Any

from prcore.display.blocks import in_words
from prcore.errors import InputError
from prcore.evaluate import calibration, estimate, metrics, unfamiliar
from prcore.figures import classify_table as figures
from prcore.notation import percent, plain
from prcore.studies.classify_table import features, one_model, predicting
from prcore.studies.classify_table.one_model import Details, HeldOut
from prcore.studies.classify_table.predicting import Predictions
from prcore.tabular import held_out, logarithms, replicates
from prcore.tabular.classifier import TableClassifier
from prcore.tabular.comparison import Trial, baseline
from prcore.tabular.roles import left_out_notes
from prcore.text.messages import msg, msg_as, plural, sentences
from ui import screen
from ui.experiment import Experiment
from ui.frame import topic
from ui.saved_jobs.classify_table import SAVED_JOBS
from ui.tables import table_features, table_input, table_predictions, table_verdict
from ui.tables.headings import in_readers_words
from ui.tables.model_settings import Chosen, ask_model, ask_threshold, can_be_typed
from ui.tables.preprocessing import show_spectra
from ui.tables.table_task import EXAMPLES, Task, ask_task, compare_all, folded_task

MOST_ROWS = 50
ANOTHER = msg("choose another classifier, and see which decisions change.")


def compare(lab: Experiment) -> None:
    table = table_input.choose_table(lab, EXAMPLES)
    try:
        task = ask_task(lab, table)
    except InputError as problem:
        lab.stop(problem)
        table_input.show_table(lab, table)
        table_input.show_notes(lab, msg("Columns left out"), left_out_notes(table_input.roles_of(lab, table).left_out))
        return
    main = lab.place
    live = main.empty()

    def show_so_far(trials: list[Trial]) -> None:
        screen.draw(in_words(figures.scores_of([baseline(task.plan), *trials], task.plan.balanced)), live)

    result = compare_all(lab, task, show_so_far)
    live.empty()
    for overlap in task.plan.overlaps:
        lab.warning(plain(overlap))
    lab.draw(figures.ranking, result=result)
    lab.finding(
        table_verdict.verdict(task, result),
        msg("check how the table was read, then see the mistakes under “One model”."),
    )
    table_verdict.offer_undo(lab, task, main)
    below = lab.place
    lab.place = main  # the spectra go beside the controls that change them
    show_spectra(lab, table, task.features, task.preprocessing, task.plan.examples.label)
    lab.place = below
    show_decisions(lab, task)
    table_verdict.show_scores(lab, task, result)
    table_input.origin(lab, table)
    table_verdict.offer_permutations(lab, task)
    table_verdict.show_working(lab, result)
    lab.code(
        (estimate.sample_weights, estimate.luck_of_winning, estimate.estimate_of_best),
        held_out.hold_out,
        estimate.independent_samples,
        data=lambda: in_readers_words(table_verdict.score_columns(result)),
    )


def show_decisions(lab: Experiment, task: Task) -> None:
    examples = task.plan.examples
    used = {examples.label, examples.group, *examples.schema.names}
    unused = left_out_notes({name: why for name, why in task.roles.left_out.items() if name not in used})
    table_input.show_doubts(lab, task.table)
    table_input.show_notes(lab, msg("What was decided"), [*task.table.notes, *unused, *task.plan.notes])
    if task.test:
        table_input.show_doubts(lab, task.test)
        table_input.show_notes(lab, msg("How the test table was read"), task.test.notes)


def check(lab: Experiment) -> None:
    table = table_input.choose_table(lab, EXAMPLES, reading_open=True)
    table_input.show_preview(lab, table)
    table_input.show_reading(lab, table)
    task = ask_task(lab, table)
    plan = task.plan
    examples = task.plan.examples
    names = examples.schema.names
    show_spectra(lab, table, task.features, task.preprocessing, examples.label)
    lab.finding(
        plural(
            "“{label}” has {classes} classes, to be predicted from {n:,} feature and tested on {rows:,} rows.",
            "“{label}” has {classes} classes, to be predicted from {n:,} features and tested on {rows:,} rows.",
            len(names),
            label=plain(examples.label),
            classes=len(task.classes),
            rows=len(plan.tested),
        ),
        msg("if a column is misread or misused, change it here. Every tab follows."),
    )
    table_input.show_notes(lab, msg("Rows and folds"), [*plan.notes, *plan.overlaps])
    uses: dict[Any, str] = dict.fromkeys(task.features, msg("Left out. It is outside the range."))
    uses |= dict.fromkeys(names, msg("Feature"))
    uses |= dict.fromkeys(plan.giveaways, msg("Feature: it gives the label away alone"))
    uses |= {examples.group: msg("Group"), examples.label: msg("Label")}
    table_input.show_columns(lab, table, uses, task.roles)
    table_input.origin(lab, table)
    lab.code(replicates.naming_column, (logarithms.skewness, logarithms.skewed), data=lambda: table.frame)


def hold_out(lab: Experiment, task: Task, chosen: Chosen) -> HeldOut:
    doing = msg("Testing: {name}", name=chosen.title)
    return lab.run_slow(doing, one_model.hold_out_model, plan=task.plan, model=chosen.model)


def look_inside(lab: Experiment) -> None:
    task = folded_task(lab)
    chosen = ask_model(lab, task, expanded=True)
    threshold = ask_threshold(lab, task, chosen.model)
    answers = hold_out(lab, task, chosen)
    doing = msg("Counting the mistakes")
    result = lab.run_slow(doing, one_model.details, plan=task.plan, held_out=answers, threshold=threshold)
    classes = dict(enumerate(task.classes))
    with lab.more(msg("The rows behind a cell")), lab.about(task.subject):
        truth = lab.choice("truth", msg("True class"), classes, result.commonest_mistake[0])
        decision = lab.choice("decision", msg("Decision"), classes, result.commonest_mistake[1])
    lab.draw(figures.mistakes, result=result)
    lab.finding(
        mistakes_in_words(task, chosen, result),
        msg("choose Gaussian Bayes, and make one kind of mistake cost more.") if can_be_typed(task) else ANOTHER,
    )
    flattered = msg("It was chosen on these rows, so on new ones expect the score that “Compare” gives.")
    if note := sentences(answers.note, flattered if chosen.is_winner else None):
        lab.caption(note)
    headings = [msg("Class"), msg_as("a count", "Rows"), msg("Precision"), msg("Recall"), msg("Area under ROC")]
    columns = dict(zip(headings, (column for _, column in result.classes.items()), strict=True))
    lab.table(columns, msg("Each class"), {msg_as("a count", "Rows"): ",", msg("Area under ROC"): ".3f", "*": ".1%"})
    lab.caption(
        msg(
            "Precision: of the rows given this class, the share that belong to it. "
            "Recall: of its rows, the share found."
        )
    )
    lab.draw(figures.reliability, result=result)
    lab.caption(
        msg(
            "The probabilities are calibrated on other held-out rows. On average the likeliest class is given "
            "{stated}, and it is right for {right} of the rows. The number above each point counts its rows.",
            stated=percent(result.mean_confidence),
            right=percent(result.likeliest_right),
        )
    )
    show_rows_behind(lab, task, result, truth, decision)
    lab.code(
        (calibration.evidence, calibration.Calibration, calibration.calibrate),
        calibration.balanced_decisions,
        metrics.roc_curve,
        data=lambda: in_readers_words(columns),
    )


def mistakes_in_words(task: Task, chosen: Chosen, result: Details) -> str:
    score = plural(
        "{name} gets **{share}** right, with {n:,} mistake in {rows:,} held-out rows.",
        "{name} gets **{share}** right, with {n:,} mistakes in {rows:,} held-out rows.",
        result.mistakes,
        name=chosen.title,
        share=percent(result.accuracy),
        rows=len(result.decisions),
    )
    balanced = msg("Its balanced accuracy is **{share}**.", share=percent(result.balanced_accuracy))
    truth, decision = result.commonest_mistake
    commonest = plural(
        "The commonest mistake is “{truth}” taken for “{decision}” ({n:,} row).",
        "The commonest mistake is “{truth}” taken for “{decision}” ({n:,} rows).",
        result.confusion[truth, decision],
        truth=plain(task.classes[truth]),
        decision=plain(task.classes[decision]),
    )
    return sentences(score, balanced if task.plan.balanced else None, commonest if result.mistakes else None)


def show_rows_behind(lab: Experiment, task: Task, result: Details, truth: int, decision: int) -> None:
    rows = one_model.rows_behind(task.plan, result, truth, decision)
    title = plural(
        "{n:,} row of “{truth}” decided as “{decision}”",
        "{n:,} rows of “{truth}” decided as “{decision}”",
        len(rows),
        truth=task.classes[truth],
        decision=task.classes[decision],
    )
    if len(rows) > MOST_ROWS:
        title = msg("{title} (the first {shown})", title=title, shown=MOST_ROWS)
    source = task.tested_table
    shown = rows[:MOST_ROWS]
    table_predictions.show_numbered(lab, source.frame.iloc[shown].set_axis(source.rows[shown]), title)


def what_matters(lab: Experiment) -> None:
    task = folded_task(lab)
    chosen = ask_model(lab, task)
    plan = task.plan
    answers = hold_out(lab, task, chosen)
    doing = msg("Shuffling each feature")
    result = lab.run_slow(doing, features.importance, plan=plan, model=chosen.model, held_out=answers)
    views = {"components": msg("Principal components")}
    if len(result.best_numeric) == 2:
        views["pair"] = msg("The two best numeric features")
    pair = result.best_numeric if lab.choice("view", msg("View"), views) == "pair" else ()
    view = lab.run_slow(
        msg("Drawing"), features.flat_view, plan=plan, held_out=answers, table=task.tested_table, pair=pair
    )
    lab.draw(figures.what_matters, plan=plan, result=result, view=view, kind=task.kind)
    lab.finding(
        table_features.importance_in_words(chosen, result),
        msg("leave out the top feature, and see whether another takes its place."),
    )
    if result.shuffled:
        lab.caption(msg("Features that carry the same information cover for each other, so each can look unimportant."))
    else:
        most = features.MOST_SHUFFLED
        lab.caption(msg("With over {most} features, they are ranked one by one, without the classifier.", most=most))
    if len(view.points) < len(plan.tested):
        lab.caption(
            msg("The view shows {shown:,} of the {rows:,} tested rows.", shown=len(view.points), rows=len(plan.tested))
        )
    table_features.show_pls(lab, task, chosen)
    method = features.lost_by_shuffling if result.shuffled else features.share_between_classes
    lab.code(method, features.two_components, data=lambda: table_features.ranking_frame(result))


def predict(lab: Experiment) -> None:
    task = folded_task(lab)
    chosen = ask_model(lab, task)
    threshold = ask_threshold(lab, task, chosen.model)
    trained = lab.run_slow(
        msg("Training"),
        predicting.train,
        table=task.table,
        plan=task.plan,
        model=chosen.model,
        settings=task.settings | {"threshold": threshold},
    )
    new = table_predictions.ask_rows(lab, task, trained)
    result = new.predictions
    table_predictions.show_first(lab, task, result)
    table_predictions.downloads(lab, task, trained, new)
    seen = msg("It was trained on these rows, so judge it by the comparison.")
    lab.finding(
        sentences(predictions_in_words(chosen, trained.rows, result), seen if new.kind == "table" else None),
        msg("type a row, and move one value until the class changes.")
        if table_predictions.can_type(trained)
        else ANOTHER,
    )
    lab.caption(
        msg(
            "A row is unfamiliar if it lies further from every class than 95% of held-out rows do. It may be of a "
            "class that was not in training, and then its probabilities mean nothing. About 1 ordinary row in 20 is "
            "marked too."
        )
    )
    if trained.classifier.balanced_:
        lab.caption(msg("A rare class is predicted where it is likelier than usual, even if it is not the likeliest."))
    if new.file:
        table_input.show_reading(lab, new.file)
    table_input.show_notes(lab, msg("What was decided"), [*result.notes, *trained.classifier.notes_])
    if result.rows > 1:
        lab.draw(figures.classes_given, result=result)
    lab.code(
        TableClassifier.fit_examples,
        (unfamiliar.KnownClasses, unfamiliar.known_classes, unfamiliar.unfamiliar_threshold),
        data=lambda: new.annotated(trained),
    )


def predictions_in_words(chosen: Chosen, trained_on: int, result: Predictions) -> str:
    leader, count = next(iter(result.counts.items()))
    if not count:
        return msg("No row has a measurement to predict from.")
    said = {"name": chosen.title, "trained": trained_on, "leader": plain(leader)}
    if result.rows == 1:
        return sentences(
            msg("{name}, trained on {trained:,} rows, says **{leader}**.", **said),
            msg("But the row is **unfamiliar**: it may belong to no class.") if result.unfamiliar else None,
        )
    strangers = plural(
        "**{n:,} row is unfamiliar**, and may belong to no class.",
        "**{n:,} rows are unfamiliar**, and may belong to no class.",
        result.unfamiliar,
    )
    return sentences(
        msg(
            "{name}, trained on {trained:,} rows, says **{leader}** for {count:,} of the {rows:,} rows.",
            count=count,
            rows=result.rows,
            **said,
        ),
        strangers if result.unfamiliar else None,
    )


topic(
    "classify_table",
    msg(
        "Can one column of a table be predicted from the others? Each classifier is tested on rows that it never "
        "saw, and the one that you choose then labels new rows."
    ),
    msg("A table has a row for each sample. Any file that you give is kept in the server's memory for your visit."),
    {
        "compare": (msg("Compare"), compare),
        "table": (msg("Check the table"), check),
        "model": (msg("One model"), look_inside),
        "features": (msg("Features"), what_matters),
        "predict": (msg("Predict"), predict),
    },
    after=SAVED_JOBS,
)
