"""The two tabs on the drill cores: the one-pass method and the maximum spanning tree."""

from prcore.cluster.one_pass import action_for, one_pass
from prcore.cluster.similarity import as_points, similarity_matrix
from prcore.cluster.spanning_tree import cut_below, maximum_spanning_tree
from prcore.figures import ore as figures
from prcore.notation import number, tex
from prcore.studies.ore import cores as study
from prcore.studies.ore.cores import ELEMENTS, Cores, Cut, Pair, rounded_down
from prcore.text.lists import listed
from prcore.text.messages import msg, plural, sentences
from ui.experiment import Experiment
from ui.parts.groups import MEASURES, ask_objects

ACTIONS = {
    "start": msg("Start a group"),
    "add": msg("Add to a group"),
    "merge": msg("Merge two groups"),
    "skip": msg("Skip"),
}


def ask_cores(lab: Experiment) -> Cores:
    objects = ask_objects(lab, msg("Samples"), msg("Elements"))
    metric = lab.choice("alike", msg("Compare by"), MEASURES, "correlation")
    with lab.more():
        log = lab.toggle("log", msg("Take logarithms"), True)
        scale = lab.toggle("scale", msg("Standardise"), True)
        seed = lab.seed(1, "core_seed", msg("Seed of the simulation"))
    return lab.run(study.drill_cores, objects=objects, metric=metric, log=log, scale=scale, seed=seed)


def show_assays(lab: Experiment, cores: Cores) -> None:
    columns = {msg("Sample"): cores.assays["Sample"], msg("Rock"): cores.rocks, **cores.assays[list(ELEMENTS)]}
    lab.table(columns, msg("Simulated assays of twelve drill cores, in mg/kg"))


def pair_in_words(cores: Cores, pair: Pair) -> str:
    if pair.step == 0:
        return msg("Every object starts alone. The pairs are taken in order, from the most similar to the least.")
    a, b = pair.names
    similarity = number(pair.similarity, 3)
    if cores.objects == "rows":
        chosen = msg("Samples {a} and {b} are the most similar pair not yet seen, at {s}.", a=a, b=b, s=similarity)
    else:
        chosen = msg("{a} and {b} are the most similar pair not yet seen, at {s}.", a=a, b=b, s=similarity)
    group = listed(pair.group)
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
    step = lab.stepper(msg("Pairs seen"), len(cores.looks), joining_steps[-4], "pair")
    pair = lab.run(study.after_pairs, cores=cores, step=step)
    lab.draw(figures.one_pass_step, cores=cores, pair=pair)
    lab.finding(
        pair_in_words(cores, pair),
        to_try=msg("step forward from the start. Then compare by distance, without logarithms."),
    )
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
    a, b = pair.names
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
        f"x = {tex(pair.values[0], 3)}",
        f"v = {tex(pair.values[1], 3)}",
        f"s = {fraction} = {tex(pair.similarity)}",
    )


def link_in_words(cut: Cut, added: int) -> str:
    if added == 0:
        return msg("**Start:** the tree has no links yet. It starts from {a}.", a=cut.pairs[0][0])
    a, b = cut.pairs[added - 1]
    strength = number(cut.strengths[added - 1], 3)
    return msg("The strongest link out of the tree is from {a} to {b}, at {s}. It is added.", a=a, b=b, s=strength)


def cut_in_words(cut: Cut) -> str:
    weak = plural(
        "The tree of the simulated cores has {n} link weaker than λ = {threshold}.",
        "The tree of the simulated cores has {n} links weaker than λ = {threshold}.",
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
    threshold = lab.slider("threshold", msg("Threshold λ"), -1.0, 1.0, 0.8, 0.01)
    cores = ask_cores(lab)
    cut = lab.run(study.cut_spanning_tree, cores=cores, threshold=threshold)
    last = len(cut.links) + 1  # a step for each link, and then the cut
    with lab.about(str(last)):
        step = lab.stepper(msg("Add the links, then cut"), last, last, "link")
    if step < last:
        lab.draw(figures.growing_tree, cores=cores, cut=cut, added=step)
        happened = link_in_words(cut, step)
    else:
        lab.draw(figures.spanning_tree, cores=cores, cut=cut)
        happened = cut_in_words(cut)
    if cores.objects == "rows":
        to_try = msg("move λ until two groups are left. What separates them: the ore, or the rock around it?")
    else:
        to_try = msg("move λ until two groups are left. Which elements stay together?")
    lab.finding(happened, to_try)
    lab.caption(msg("The strengths are rounded down to two decimals, so a link is cut when its label is below λ."))
    show_assays(lab, cores)
    a, b = cut.pairs[cut.strengths.argmin()]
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
