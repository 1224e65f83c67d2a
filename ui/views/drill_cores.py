"""The hand-sized drill cores: the one-pass method and the maximum spanning tree."""

import numpy as np

from prcore.charts.dendrogram import dendrogram
from prcore.charts.graph import tree_graph
from prcore.cluster import spanning_tree
from prcore.cluster.one_pass import Look, one_pass
from prcore.cluster.similarity import as_points, similarity_matrix
from prcore.notation import count, number, tex
from prcore.studies import ore as study
from prcore.studies.ore import Cores
from prcore.text.lists import listed
from ui import charts
from ui.experiment import Experiment
from ui.views.groups import MEASURES, ask_objects

GROUPS = (*(f"Group {j + 1}" for j in range(9)), "Alone")  # the tenth colour is grey
ACTIONS = {"start": "Start a group", "add": "Add to a group", "merge": "Merge two groups", "skip": "Skip"}


def ask_cores(lab: Experiment) -> tuple[Cores, str]:
    objects, metric = (
        ask_objects(lab, "Samples", "Elements"),
        lab.choice("alike", "Compare by", MEASURES, "correlation"),
    )
    with lab.more():
        log, scale = lab.toggle("log", "Take logarithms", True), lab.toggle("scale", "Standardise", True)
        seed = lab.seed(1, "core_seed", "Seed of the simulation")
    return lab.run(study.drill_cores, objects=objects, metric=metric, log=log, scale=scale, seed=seed), metric


def full_names(cores: Cores) -> list[str]:
    """The leaves' names, with the rock that the method is not told."""
    if cores.names == study.ELEMENTS:
        return [cores.names[i] for i in cores.top.members]
    rocks = cores.assays["Rock"].tolist()
    return [f"{rocks[i]}: {cores.names[i]}" for i in cores.top.members]


def in_words(cores: Cores, look: Look, n: int) -> str:
    a, b, group = cores.names[look.a], cores.names[look.b], listed(cores.names[i] for i in look.group)
    outcome = {
        "start": "Neither is in a group, so they **start** one.",
        "add": f"One is in a group, so **add** the other. It now holds {group}.",
        "merge": f"They are in different groups, so **merge** those. The new group holds {group}.",
        "skip": "They are in the same group already, so **skip** the pair.",
    }[look.action]
    end = " That is all of them." * (len(look.group) == n)
    pair = f"{'Samples ' * a.isdigit()}{a} and {b}"
    return f"{pair} are the most similar pair not yet seen, at {number(look.similarity, 3)}. {outcome}{end}"


def show_assays(lab: Experiment, cores: Cores) -> None:
    lab.table(cores.assays, "Simulated assays of twelve drill cores, in mg/kg")


def one_pass_tab(lab: Experiment) -> None:
    cores, metric = ask_cores(lab)
    n, names, looks = len(cores.names), cores.names, cores.looks
    merges = [i for i, look in enumerate(looks) if look.action != "skip"]
    step = lab.stepper("Pairs seen", len(looks), merges[-4] + 1, "pair")
    seen, look, order = looks[:step], looks[max(step - 1, 0)], cores.top.members
    ordered = [names[i] for i in order]
    lab.chart(
        dendrogram(
            cores.top,
            full_names(cores),
            np.array(GROUPS)[study.groups_after(seen, n)],
            joined=sum(each.action != "skip" for each in seen),
            axis="Similarity",
            alt=f"The dendrogram, with the joins made by the first {step} pairs in colour.",
            classes=GROUPS,
            similarity=True,
            cut=1 - look.similarity if step else None,
            title="Simulated drill cores",
            height=390,
            legend=False,
        ),
        charts.heatmap(
            cores.similarity[np.ix_(order, order)],
            ordered,
            ordered,
            "The similarity of every pair, in the order of the dendrogram.",
            title="Similarity matrix",
            height=390,
        ),
    )
    lab.finding(
        in_words(cores, look, n) if step else f"All {n} start alone. Pairs are taken from the most similar down.",
        to_try="step on from the start. Then compare by distance, without logarithms.",
    )
    shown = sorted({*merges, max(step - 1, 0)})
    columns = {
        "Step": [i + 1 for i in shown],
        "Pair": [f"{names[looks[i].a]} and {names[looks[i].b]}" for i in shown],
        "Similarity": [looks[i].similarity for i in shown],
        "Action": [ACTIONS[looks[i].action] for i in shown],
        "The group then": [", ".join(names[member] for member in looks[i].group) for i in shown],
    }
    title = "Joining order. The steps not listed are skips."
    lab.table(columns, title, {"Similarity": ".4f"}, [i == step - 1 for i in shown])
    show_assays(lab, cores)
    similarity_working(lab, cores, metric, look)
    lab.code(one_pass, similarity_matrix, as_points, data=cores.assays.copy)


def similarity_working(lab: Experiment, cores: Cores, metric: str, look: Look) -> None:
    x, y = cores.values[[look.a, look.b]]
    words = f"Let $x$ and $y$ be the values of {cores.names[look.a]} and {cores.names[look.b]}, after logarithms and "
    words += "scaling if chosen. "
    values = [f"x = {tex(x, 3)}", f"y = {tex(y, 3)}"]
    if metric == "euclidean":
        greatest = np.linalg.norm(cores.values[:, None] - cores.values, axis=2).max()
        lab.working(
            words + r"Their distance becomes a similarity $s$ when set against the greatest distance, $d_\max$.",
            r"s = 1 - \frac{\lVert x - y \rVert}{d_\max}",
            *values,
            rf"s = 1 - \frac{{{tex(np.linalg.norm(x - y))}}}{{{tex(greatest)}}} = {tex(look.similarity)}",
        )
        return
    words += "The cosine of the angle between them compares their patterns and ignores their sizes. "
    formula = r"s = \frac{x \cdot y}{\lVert x \rVert\,\lVert y \rVert}"
    if metric == "correlation":
        x, y = x - x.mean(), y - y.mean()
        words += r"The correlation $s$ is that cosine once each has lost its mean, $\bar x$ or $\bar y$."
        formula = r"s = \frac{(x - \bar x) \cdot (y - \bar y)}{\lVert x - \bar x \rVert\,\lVert y - \bar y \rVert}"
    sizes = rf"{tex(np.linalg.norm(x))} \times {tex(np.linalg.norm(y))}"
    lab.working(words, formula, *values, rf"s = \frac{{{tex(x @ y)}}}{{{sizes}}} = {tex(look.similarity)}")


def spanning_tree_tab(lab: Experiment) -> None:
    threshold = lab.slider("threshold", "Threshold λ", -1.0, 1.0, 0.8, 0.01)
    cores, _ = ask_cores(lab)
    cut, names = lab.run(study.cut_spanning_tree, cores=cores, threshold=threshold), cores.names
    kept, k = cut.strengths >= threshold, cut.groups.max() + 1
    series = np.array(GROUPS)[cut.one_pass_groups]
    lab.chart(
        tree_graph(
            cut.links,
            cut.strengths,
            kept,
            names,
            series,
            GROUPS,
            alt=f"The maximum spanning tree, with the links below {threshold} cut.",
            title="Maximum spanning tree",
            height=390,
        ),
        dendrogram(
            cores.top,
            full_names(cores),
            series,
            joined=int(kept.sum()),
            axis="Similarity",
            alt=f"The one-pass dendrogram, cut at the same threshold, {threshold}.",
            classes=GROUPS,
            similarity=True,
            cut=1 - threshold,
            title="One pass, cut at the same λ",
            height=390,
            legend=False,
        ),
    )
    lab.finding(
        f"The simulated cores' tree has {count(k - 1, 'link')} weaker than λ = {number(threshold)}, so the cut leaves "
        f"{count(k, 'group')}. Stopping the one-pass method at λ gives {'the same' if cut.same else 'others'}.",
        to_try="lower λ until two groups are left. Is it the ore or the host rock that parts them?",
    )
    show_assays(lab, cores)
    weakest = ", ".join(names[end] for end in cut.links[cut.strengths.argmin()])
    lab.working(
        "Grow the tree from any object, always by the strongest link $s_{ab}$ from an object $a$ inside it to an "
        "object $b$ outside. No other tree has a greater total.",
        r"\max_{a \in \text{tree},\ b \notin \text{tree}} s_{ab}",
        rf"\text{{total}} = {tex(cut.strengths.sum())}, \qquad \text{{weakest: }} "
        rf"s_{{\text{{{weakest}}}}} = {tex(cut.strengths.min())}",
    )
    lab.working(
        "**Why the two agree.** One pass joins a pair only when it is the strongest link between a group and the "
        "rest, and the strongest link out of any group belongs to the maximum spanning tree. The pairs that it skips "
        "would close a loop. So its joins are the tree's links, sorted, and both are single linkage.",
        r"\text{same group} \iff \text{joined by a chain with every link} \ge \lambda",
        rf"\text{{links: }} {tex(np.sort(cut.strengths)[::-1], 2)}",
        rf"\text{{joins: }} {tex([look.similarity for look in cores.joins], 2)}",
    )
    lab.code(spanning_tree, one_pass, data=cores.assays.copy)
