"""The two tabs on the drill cores, or on a few rows of a table: the one-pass method and the maximum spanning tree."""

from prcore.cluster.one_pass import action_for, one_pass
from prcore.cluster.similarity import as_points, similarity_matrix
from prcore.cluster.spanning_tree import cut_below, maximum_spanning_tree
from prcore.figures import ore as figures
from prcore.io.table import Table
from prcore.notation import number, tex
from prcore.studies.ore import cores as study
from prcore.studies.ore.cores import ELEMENTS, Cores, Cut, Pair, rounded_down
from prcore.text.lists import listed
from prcore.text.messages import msg, msg_as, plural, sentences
from ui.experiment import Experiment
from ui.parts.groups import MEASURES, ask_logarithms, ask_objects
from ui.parts.ore_table import ask_assays
from ui.parts.own_table import safe, side_by_side, table_if_any
from ui.parts.samples import vector

SAMPLE = msg_as("a specimen", "Sample")
MOST_WRITTEN = 12  # values of a vector
ACTIONS = {
    "start": msg("Start a group"),
    "add": msg("Add to a group"),
    "merge": msg("Merge two groups"),
    "skip": msg("Skip"),
}


def ask_of_table(lab: Experiment, table: Table) -> Cores:
    objects = ask_objects(lab)
    in_view = lab.panel.container()
    with lab.more(msg("Columns and scaling")):
        columns = ask_assays(lab, table)
        log = ask_logarithms(lab, None)
        scale = lab.toggle("scale", msg("Standardise"), True)
    with lab.inside(in_view):
        metric = lab.choice("alike", msg("Compare by"), MEASURES, "euclidean" if objects == "rows" else "correlation")
    return lab.run_slow(
        msg("Preparing the columns"),
        study.table_cores,
        table=table,
        features=columns.features,
        naming=columns.naming,
        objects=objects,
        metric=metric,
        log=log,
        scale=scale,
    )


def ask_cores(lab: Experiment) -> Cores:
    table = table_if_any(lab, msg("Drill cores"), study.example_rows)
    if table is not None:
        return ask_of_table(lab, table)
    objects = ask_objects(lab, msg_as("specimens", "Samples"), msg("Elements"))
    metric = lab.choice("alike", msg("Compare by"), MEASURES, "correlation")
    with lab.more():
        log = lab.toggle("log", msg("Take logarithms"), True)
        scale = lab.toggle("scale", msg("Standardise"), True)
        seed = lab.seed(1, "core_seed", msg("Seed of the simulation"))
    return lab.run(study.drill_cores, objects=objects, metric=metric, log=log, scale=scale, seed=seed)


def show_assays(lab: Experiment, cores: Cores) -> None:
    if cores.origin:
        names = [(SAMPLE, cores.names)] if cores.objects == "rows" else []
        own = [(str(name), values) for name, values in cores.assays.items()]
        lab.table(side_by_side(*names, *own), msg("The rows that are used"), {"*": ".10g"})
        return
    columns = {SAMPLE: cores.assays["Sample"], msg("Rock"): cores.rocks, **cores.assays[list(ELEMENTS)]}
    lab.table(columns, msg("Simulated assays of twelve drill cores, in mg/kg"))


def pair_in_words(lab: Experiment, cores: Cores, pair: Pair) -> str:
    if pair.step == 0:
        return msg("Every object starts alone. The pairs are taken in order, from the most similar to the least.")
    a, b = (safe(lab, name) for name in pair.names)
    similarity = number(pair.similarity, 3)
    if cores.objects == "rows":
        chosen = msg("Samples {a} and {b} are the most similar pair not yet seen, at {s}.", a=a, b=b, s=similarity)
    else:
        chosen = msg("{a} and {b} are the most similar pair not yet seen, at {s}.", a=a, b=b, s=similarity)
    group = safe(lab, listed(pair.group))
    outcomes = {
        "start": msg("Neither is in a group, so they **start** one."),
        "add": msg("One is in a group, so **add** the other. The group now holds {group}.", group=group),
        "merge": msg("They are in different groups, so **merge** those. The new group holds {group}.", group=group),
        "skip": msg("They are already in the same group, so **skip** the pair."),
    }
    is_last = pair.step == len(cores.looks)
    return sentences(chosen, outcomes[pair.action], msg("That is all of them.") if is_last else None)


def one_pass_tab(lab: Experiment) -> None:
    cores = ask_cores(lab)
    joining_steps = [step for step, look in enumerate(cores.looks, 1) if look.action != "skip"]
    well_on = joining_steps[max(0, len(joining_steps) - 4)]
    step = lab.stepper(msg("Pairs seen"), len(cores.looks), well_on, "pair")
    pair = lab.run(study.after_pairs, cores=cores, step=step)
    lab.draw(figures.one_pass_step, cores=cores, pair=pair)
    to_try = msg("step forward from the start. Then compare by distance, without logarithms.")
    if cores.origin:
        to_try = msg("step forward from the start. Then compare in another way. Do the same groups form?")
    lab.finding(pair_in_words(lab, cores, pair), to_try)
    if cores.origin:
        lab.caption(cores.origin)
    steps = sorted({*joining_steps, max(step, 1)})
    looks = [cores.looks[each - 1] for each in steps]
    columns = {
        msg("Step"): steps,
        msg("Pair"): [listed([cores.names[look.a], cores.names[look.b]]) for look in looks],
        msg("Similarity"): [look.similarity for look in looks],
        msg("Action"): [ACTIONS[look.action] for look in looks],
        msg("The group afterwards"): [listed(cores.names[i] for i in look.group) for look in looks],
    }
    title = msg("The order of the joins. The steps that are not listed are skips.")
    lab.table(columns, title, {msg("Similarity"): ".4f"}, [each == step for each in steps])
    show_assays(lab, cores)
    similarity_working(lab, cores.metric, pair)
    lab.code((action_for, one_pass), (as_points, similarity_matrix), data=cores.assays.copy)


def similarity_working(lab: Experiment, metric: str, pair: Pair) -> None:
    a, b = (safe(lab, name) for name in pair.names)
    setting = msg(
        "Take the pair {a} and {b}. Let $x$ and $v$ be their values, after any logarithms and scaling.", a=a, b=b
    )
    below = r" \times ".join(tex(value) for value in pair.denominators)
    fraction = rf"\frac{{{tex(pair.numerator)}}}{{{below}}}"
    if metric == "euclidean":
        meaning = msg(
            r"To turn their distance into a similarity $s$, compare it with the greatest distance $D_{\max}$."
        )
        formula = r"s = 1 - \frac{\lVert x - v \rVert}{D_{\max}}"
        fraction = f"1 - {fraction}"
    elif metric == "cosine":
        meaning = msg("The cosine $s$ of the angle between them compares their patterns, and ignores their sizes.")
        formula = r"s = \frac{x \cdot v}{\lVert x \rVert\,\lVert v \rVert}"
    else:
        meaning = msg(
            r"Subtract from each its own mean, $\bar x$ or $\bar v$. The correlation $s$ is the cosine of the angle "
            "between the results. It compares their patterns, and ignores their sizes."
        )
        formula = r"s = \frac{(x - \bar x) \cdot (v - \bar v)}{\lVert x - \bar x \rVert\,\lVert v - \bar v \rVert}"
    lab.working(
        sentences(setting, meaning),
        formula,
        f"x = {vector(pair.values[0], 3, MOST_WRITTEN)}",
        f"v = {vector(pair.values[1], 3, MOST_WRITTEN)}",
        f"s = {fraction} = {tex(pair.similarity)}",
    )


def link_in_words(lab: Experiment, cut: Cut, added: int) -> str:
    if added == 0:
        return msg("**Start:** the tree has no links yet. It starts from {a}.", a=safe(lab, cut.pairs[0][0]))
    a, b = (safe(lab, name) for name in cut.pairs[added - 1])
    strength = number(cut.strengths[added - 1], 3)
    return msg("The strongest link out of the tree is from {a} to {b}, at {s}. It is added.", a=a, b=b, s=strength)


def cut_in_words(cut: Cut) -> str:
    weak = plural(
        "The tree has {n} link weaker than λ = {threshold}.",
        "The tree has {n} links weaker than λ = {threshold}.",
        cut.links_cut,
        threshold=number(cut.threshold),
    )
    left = plural("The cut leaves {n} group.", "The cut leaves {n} groups.", cut.groups.max())
    if cut.same:
        verdict = msg("Stopping the one-pass method at λ gives the same result.")
    else:
        verdict = msg("Stopping the one-pass method at λ gives a different result.")
    return sentences(weak, left, verdict)


def spanning_tree_tab(lab: Experiment) -> None:
    cores = ask_cores(lab)
    threshold = lab.slider("threshold", msg("Threshold λ"), -1.0, 1.0, 0.8, 0.01)
    cut = lab.run(study.cut_spanning_tree, cores=cores, threshold=threshold)
    last = len(cut.links) + 1  # a step for each link, and then the cut
    step = lab.stepper_from_end(msg("Add the links, then cut"), last, "link")
    if step < last:
        lab.draw(figures.growing_tree, cores=cores, cut=cut, added=step)
        happened = link_in_words(lab, cut, step)
    else:
        lab.draw(figures.spanning_tree, cores=cores, cut=cut)
        happened = cut_in_words(cut)
    if cores.origin:
        to_try = msg("move λ until two groups are left. What separates them?")
    elif cores.objects == "rows":
        to_try = msg("move λ until two groups are left. What separates them: the ore, or the rock around it?")
    else:
        to_try = msg("move λ until two groups are left. Which elements stay together?")
    lab.finding(happened, to_try)
    lab.caption(cores.origin or msg("The drill cores are simulated."))
    lab.caption(msg("The strengths are rounded down to two decimals, so a link is cut when its label is below λ."))
    show_assays(lab, cores)
    a, b = (safe(lab, name) for name in cut.pairs[cut.strengths.argmin()])
    lab.working(
        msg(
            "Grow the tree from any object. Always add the strongest link $s_{{ab}}$ from an object $a$ inside the "
            "tree to an object $b$ outside it. No other tree has a greater total. Here are the total, and the "
            "weakest link, which joins {a} and {b}.",
            a=a,
            b=b,
        ),
        r"\max_{a,\ b}\ s_{ab}",
        rf"\sum s_{{ab}} = {tex(cut.strengths.sum())}, \qquad \min s_{{ab}} = {tex(cut.strengths.min())}",
    )
    links = rounded_down(sorted(cut.strengths, reverse=True))
    joins = rounded_down([look.similarity for look in cores.joins])
    lab.working(
        msg(
            "**Why the two methods agree.** One pass joins a pair only when it is the strongest link between a group "
            "and the rest. The strongest link out of any group belongs to the maximum spanning tree. The pairs that "
            "one pass skips would close a loop. So its joins are the tree's links, sorted, and both methods are "
            "single linkage."
        ),
        msg(r"\text{same group} \iff \text{joined by a chain in which every link} \ge \lambda"),
        msg(r"\text{{links: }} {values}", values=tex(links, 2)),
        msg(r"\text{{joins: }} {values}", values=tex(joins, 2)),
    )
    lab.code((maximum_spanning_tree, cut_below), (action_for, one_pass), data=cores.assays.copy)
