"""The tab on ID3."""

from prcore.classify import id3
from prcore.classify.tree import impurity
from prcore.datasets import load_dataset
from prcore.figures import trees as figures
from prcore.io.table import Table
from prcore.studies.trees import categories
from prcore.studies.trees import id3 as study
from prcore.studies.trees.categories import CAR_FEATURES, EXAMPLE_CAR, MOST_FEATURES, Categories
from prcore.studies.trees.id3 import CategoryTree, Stop
from prcore.text.lists import listed
from prcore.text.messages import msg, plural, sentences
from ui.experiment import Experiment
from ui.inputs import Needs, about_data
from ui.parts.own_table import safe, table_if_any
from ui.parts.trees import explain_node
from ui.tables.column_pickers import ask_classes, ask_label
from ui.tables.table_input import roles_of

MOST_RULES = 12


def ask_categories(lab: Experiment, table: Table) -> Categories:
    with lab.about_columns(table.frame.columns):
        label = ask_label(lab, table, Needs())
        assert label is not None
        classes = ask_classes(lab, table, label, Needs())
        usable = categories.usable_columns(table, label)
        left_out = roles_of(lab, table, label).left_out
        usual = [name for name in usable if name not in left_out] or usable
        with lab.about(label), lab.more(msg("Columns to use")):
            features = lab.several(
                "table_categories", msg("Features"), usable, usual[:MOST_FEATURES], max_selections=MOST_FEATURES
            )
    return lab.run(
        categories.table_categories, table=table, features=features[:MOST_FEATURES], label=label, classes=classes
    )


def ask_car(lab: Experiment, tree: CategoryTree) -> tuple[str, ...]:
    car = []
    with lab.side_by_side():
        for id, values, default in zip(CAR_FEATURES, tree.model.categories_, EXAMPLE_CAR, strict=True):
            car.append(lab.scale(id, CAR_FEATURES[id], {value: tree.data.spelt(value) for value in values}, default))
    return tuple(car)


def ask_sample(lab: Experiment, data: Categories) -> tuple[str, ...]:
    with about_data(lab):
        i = lab.slider("followed", msg("Sample to follow"), 1, len(data.y), 1)
    return tuple(data.X[i - 1].tolist())


def id3_tab(lab: Experiment) -> None:
    table = table_if_any(lab, msg("Cars"), lambda: load_dataset("car"))
    data = lab.run(categories.load_cars) if table is None else ask_categories(lab, table)
    tree = lab.run(study.grow_by_id3, data=data)
    sample = ask_car(lab, tree) if data.are_cars else ask_sample(lab, data)
    step = lab.stepper(msg("Features tested"), len(tree.model.path(sample)) - 1, 0, id="answered")
    stop = lab.run(study.visit_node, tree=tree, sample=sample, step=step)
    lab.draw(figures.id3_path, tree=tree, stop=stop)
    lab.caption(sentences(data.origin, msg("A hollow marker is a folded branch.")))
    if data.are_cars:
        lab.finding(path_in_words(lab, stop), to_try=msg("step along the path, then change the safety."))
    else:
        lab.finding(path_in_words(lab, stop), to_try=msg("step along the path, then follow another sample."))
        lab.table({msg("Feature"): data.features, msg("Value"): sample}, msg("The sample that is followed"))
    gains_and_rules(lab, stop)
    explain_node(lab, "entropy", stop.working, msg("Here it is for the circled node."))
    lab.code(
        (id3.count_table, id3.information_gains, id3.id3),
        (impurity.entropy, impurity.impurity_drop, impurity.gain),
        data=(lambda: load_dataset("car")) if data.are_cars else data.frame,
    )


def node_in_words(lab: Experiment, stop: Stop) -> str:
    if not stop.gains:
        return msg("It is a leaf.")
    name = safe(lab, next(iter(stop.gains)))
    return msg("ID3 tests “{name}”, as no feature gains more: {gain:.4f} bits.", name=name, gain=stop.working.gain)


def path_in_words(lab: Experiment, stop: Stop) -> str:
    where = plural(
        "The circled node holds {n:,} sample, and its entropy is {entropy:.4f} bits.",
        "The circled node holds {n:,} samples, and its entropy is {entropy:.4f} bits.",
        stop.samples,
        entropy=stop.working.impurity,
    )
    verdict = plural(
        "The sample is classified as {name} after {n} test.",
        "The sample is classified as {name} after {n} tests.",
        stop.tests,
        name=safe(lab, stop.verdict),
    )
    return sentences(where, node_in_words(lab, stop), verdict)


def gains_and_rules(lab: Experiment, stop: Stop) -> None:
    if stop.gains:
        gains = {msg("Feature"): list(stop.gains), msg("Information gain (bits)"): list(stop.gains.values())}
        lab.table(gains, msg("The gain table at the circled node"), {"*": ".4f"}, [True])
    rules = stop.rules[:MOST_RULES]
    title = msg("The rules that pass through the circled node")
    if len(stop.rules) > MOST_RULES:
        title = msg(
            "The rules that pass through the circled node: the {shown} of {n} that cover the most samples",
            shown=MOST_RULES,
            n=len(stop.rules),
        )
    columns = {
        msg("If"): [listed(rule.conditions) or msg("Always") for rule in rules],
        msg("Then"): [rule.verdict for rule in rules],
        msg("Samples"): [rule.samples for rule in rules],
    }
    lab.table(columns, title)
