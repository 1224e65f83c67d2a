"""Decision trees: growing, reading and pruning them, and a forest of them."""

from prcore.classify import random_forest
from prcore.classify.tree import growing, impurity, pruning
from prcore.classify.tree.voting import vote
from prcore.figures import trees as figures
from prcore.notation import number, percent
from prcore.studies.holdout import example_rows, source_titles
from prcore.studies.trees import binary, one_split, regression
from prcore.studies.trees.forest import grow_forest
from prcore.studies.trees.pruning import LEAF_SIZES, Sizes, choose_tree, prune_trees
from prcore.text.lists import listed
from prcore.text.messages import msg, plural, sentences
from ui.experiment import Experiment
from ui.frame import credit, topic
from ui.inputs import Needs, two_feature_data
from ui.parts import trees as parts
from ui.parts.id3 import id3_tab
from ui.parts.own_table import ask_example, measurements_if_any, safe

CRITERIA = {"gini": msg("Gini"), "entropy": msg("Entropy")}
DEPTHS: dict[int | None, str] = {depth: str(depth) for depth in range(1, 9)} | {None: msg("No limit")}
PRUNINGS = {
    "ccp_alpha": msg("Post-pruning: cut weak branches"),
    "max_depth": msg("Pre-pruning: limit the depth"),
    "min_samples_leaf": msg("Pre-pruning: keep leaves large"),
}
SOURCES = source_titles("breast_cancer", "wine", "digits", "moons", "rings", "overlapping")
CURVES = {"wave": msg("Noisy sine"), "diabetes": msg("Diabetes")}
FEATURES_DRAWN: dict[int | str | None, str] = {1: "1", "sqrt": "√d", None: msg("All d")}
FEW = {"few": (msg("Ten points"), one_split.TEN_POINTS)}
FOR_THE_ROOT = msg("Here it is for the root, which holds every sample.")


def grow(lab: Experiment) -> None:
    data = two_feature_data(lab, "moons", n=120, extra=FEW)
    criterion = lab.choice("criterion", msg("Impurity"), CRITERIA)
    depth = lab.scale("depth", msg("Maximum depth"), DEPTHS, 4)
    whole = lab.run(binary.grow_tree, data=data, criterion=criterion, depth=depth)
    last = whole.leaves - 1
    splits = lab.stepper_from_end(msg("Splits made"), last, "splits")
    grown = lab.run(binary.after_splits, grown=whole, splits=splits)
    i = lab.slider("sample", msg("Sample to follow"), 1, grown.samples, 1)
    followed = lab.run(binary.follow, grown=grown, sample=i)
    lab.draw(figures.grown_tree, grown=grown, followed=followed)
    lab.caption(sentences(grown.sample.origin, msg("“9 of 10” means that 9 of a leaf's 10 samples are of its class.")))
    size = plural(
        "With {n} leaf, the tree misclassifies {wrong} of its {samples} samples.",
        "With {n} leaves, the tree misclassifies {wrong} of its {samples} samples.",
        grown.leaves,
        wrong=grown.mistakes,
        samples=grown.samples,
    )
    decision = safe(lab, followed.decision)
    reason = msg("No split is possible, so sample {i} is classified as {name}.", i=i, name=decision)
    if splits == 0 and last > 0:
        reason = msg("There is no split yet, so sample {i} is classified as {name}.", i=i, name=decision)
    if followed.conditions:
        reason = msg(
            "Sample {i} has {conditions}, so it is classified as {name}.",
            i=i,
            conditions=safe(lab, listed(followed.conditions)),
            name=decision,
        )
    truth = None
    if followed.decision != followed.truth:
        truth = msg("Its true class is {name}.", name=safe(lab, followed.truth))
    lab.finding(
        sentences(size, reason, truth),
        to_try=msg("choose overlapping data, with no limit on depth. Would you trust the thinnest boxes?"),
        with_table=msg("take away the limit on depth. Would you trust the thinnest boxes?"),
    )
    parts.rule_table(lab, grown, followed)
    parts.explain_node(lab, criterion, grown.root, FOR_THE_ROOT)
    lab.code(
        (growing.best_split, growing.grow_nodes),
        (impurity.gini, impurity.entropy, impurity.impurity_drop, growing.measure),
        data=grown.sample.frame,
    )


def try_thresholds(lab: Experiment) -> None:
    data = two_feature_data(lab, "few", extra=FEW)
    first, second = binary.symbols_of(data)
    feature = lab.choice("feature", msg("Feature to test"), {1: first, 2: second}) - 1
    criterion = lab.choice("criterion", msg("Impurity"), CRITERIA)
    scan = lab.run(one_split.scan_feature, data=data, feature=feature, criterion=criterion)
    tried = lab.stepper(msg("Thresholds tried"), len(scan.thresholds), 2, "tried")
    split = lab.run(one_split.split_at, scan=scan, tried=tried)
    lab.draw(figures.one_split, scan=scan, split=split)
    lab.caption(scan.sample.origin)
    to_try = msg("step through the thresholds of each feature. Which split leaves the purest sides?")
    lab.finding(parts.split_in_words(lab, scan, split), to_try)
    parts.side_table(lab, split)
    parts.explain_node(lab, criterion, split.working, FOR_THE_ROOT, msg("Here is the gain of this split."))
    lab.code(
        (impurity.IMPURITIES[criterion], impurity.impurity_drop, impurity.gain, impurity.threshold_gains),
        data=scan.sample.frame,
    )


def best_split(lab: Experiment) -> None:
    data = two_feature_data(lab, "moons", n=120, extra=FEW)
    criterion = lab.choice("criterion", msg("Impurity"), CRITERIA)
    grown = lab.run(binary.grow_tree, data=data, criterion=criterion)
    step = lab.stepper(msg("Nodes split so far"), max(0, grown.leaves - 2), 0)
    choice = lab.run(binary.weigh_splits, grown=grown, step=step)
    lab.draw(figures.split_search, grown=grown, choice=choice)
    lab.caption(grown.sample.origin)
    where = msg("The root holds {n} samples.", n=choice.samples)
    if step > 0:
        where = msg(
            "The node where {conditions} holds {n} samples.", conditions=safe(lab, choice.where), n=choice.samples
        )
    best = plural(
        "There is {n} possible split, {split}, and its gain is {gain}.",
        "Of {n:,} possible splits, none is better than {split}, whose gain is {gain}.",
        choice.possible_splits,
        split=safe(lab, choice.chosen.split),
        gain=number(choice.chosen.gain, 3),
    )
    lab.finding(
        sentences(where, best),
        to_try=msg("choose the XOR data, where no first split gains much. Which later split gains a lot?"),
        with_table=msg("step through the nodes. Which feature is chosen most often?"),
    )
    parts.gain_table(lab, grown, choice)
    which = msg("Here it is for the outlined node.") if step > 0 else FOR_THE_ROOT
    parts.explain_node(lab, criterion, choice.working, which)
    lab.code(
        (impurity.IMPURITIES[criterion], impurity.impurity_drop, growing.best_split),
        (impurity.gain, impurity.threshold_gains),
        data=grown.sample.frame,
    )


def ask_pruning(lab: Experiment, sizes: Sizes) -> float:
    """The options are the settings at which the tree changes, and the reader's own, which outlasts the data."""
    id = sizes.method
    is_price = id == "ccp_alpha"

    def label(setting: float) -> str:
        leaves = sizes.leaves[sizes.position(setting)]
        return plural("{setting} ({n} leaf)", "{setting} ({n} leaves)", leaves, setting=number(setting, 3))

    def parse(text: str) -> float:
        if is_price and text.isdigit():  # a link may give the price by its place among the options
            return dict(enumerate(sizes.settings))[int(text)]
        setting = float(text) if is_price else int(text)
        if not 0 <= setting <= 1000:
            raise ValueError(text)
        return setting

    if id == "min_samples_leaf":
        options = dict(enumerate(map(label, LEAF_SIZES)))
        return LEAF_SIZES[lab.scale(id, msg("Minimum samples in a leaf"), options, sizes.best)]
    chosen = lab.read(id, sizes.settings[sizes.best], parse)
    if id in lab.link.public:
        lab.link.set(id, str(chosen))
    settings = sorted({*sizes.settings, chosen}, reverse=is_price)
    title = msg("Price α of a leaf") if is_price else msg("Maximum depth")
    return lab.scale(id, title, {setting: label(setting) for setting in settings}, chosen)


def prune(lab: Experiment) -> None:
    data = two_feature_data(lab, "overlapping", n=300)
    method = lab.choice("pruning", msg("Pruning"), PRUNINGS)
    with lab.more(msg("Change the training set")):
        seed = lab.seed()
    sizes = lab.run(prune_trees, data=data, method=method, seed=seed)
    pruned = lab.run(choose_tree, sizes=sizes, setting=ask_pruning(lab, sizes))
    lab.draw(figures.pruned_tree, sizes=sizes, pruned=pruned)
    lab.caption(sizes.split.origin)
    errors = plural(
        "With {n} leaf, the tree's training error is {training} and its test error is {test}.",
        "With {n} leaves, the tree's training error is {training} and its test error is {test}.",
        pruned.leaves,
        training=percent(pruned.training_error),
        test=percent(pruned.test_error),
    )
    rival = msg("No other setting has a lower test error.")
    if pruned.least_test_error < pruned.test_error:
        rival = plural(
            "The lowest test error is {error}, with {n} leaf.",
            "The lowest test error is {error}, with {n} leaves.",
            pruned.leaves_at_least,
            error=percent(pruned.least_test_error),
        )
    whole = msg("The whole tree's test error is {error}.", error=percent(pruned.whole_test_error))
    to_try = msg("move the slider from left to right, so that the tree grows. Which error keeps falling?")
    if sizes.leaves.max() == 1:
        to_try = msg("add some points. No split can separate these.")
    lab.finding(sentences(errors, rival, whole), to_try)
    lab.caption(msg("The lowest of many test errors is too optimistic. For a fair figure, test again on new samples."))
    parts.explain_pruning(lab, pruned, after_growth=method == "ccp_alpha")
    if method == "ccp_alpha":
        lab.code((pruning.branches, pruning.weakest_link, pruning.prune), pruning.pruning_path, data=sizes.split.frame)
    else:
        lab.code((growing.best_split, growing.grow_nodes), growing.best_cut, data=sizes.split.frame)


def regress(lab: Experiment) -> None:
    own = measurements_if_any(lab, Needs("number", most_features=1), regression.example_rows)
    source = own or ask_example(lab, "curve", CURVES, regression.example_rows)
    depth = lab.stepper(msg("Maximum depth"), regression.DEEPEST, 3, "levels")
    min_leaf = lab.slider("leaf", msg("Minimum samples in a leaf"), 1, 30, 1)
    seed = lab.seed()
    fit = lab.run(regression.fit_staircase, source=source, depth=depth, min_leaf=min_leaf, seed=seed)
    lab.draw(figures.staircase, fit=fit)
    origin = own.origin if own else credit("diabetes")
    if source == "wave":
        origin = msg(
            "Simulated: y = sin x, plus noise of standard deviation {noise}, from seed {seed}.",
            noise=regression.WAVE_NOISE,
            seed=seed,
        )
    lab.caption(sentences(origin, msg("Half of the samples train the tree, and the other half test it.")))
    lab.finding(
        plural(
            "With {n} leaf, the root-mean-square error is {training} in training and {test} in the test. "
            "The test error is lowest at depth {depth}, where it is {least}.",
            "With {n} leaves, the root-mean-square error is {training} in training and {test} in the test. "
            "The test error is lowest at depth {depth}, where it is {least}.",
            fit.leaves,
            training=number(fit.training_error, 3),
            test=number(fit.test_error, 3),
            depth=fit.best_depth,
            least=number(fit.least_test_error, 3),
        ),
        to_try=msg("grow the tree to depth 10, then ask for 8 samples in every leaf."),
    )
    lab.draw(figures.error_by_depth, fit=fit)
    parts.explain_regression(lab, fit)
    lab.code(
        (growing.mean_and_variance, impurity.impurity_drop, growing.best_split),
        (growing.measure, growing.grow_nodes),
        data=fit.frame,
    )


def forest(lab: Experiment) -> None:
    own = measurements_if_any(lab, Needs(), example_rows)
    with lab.behind_button(msg("Grow")):
        source = own or ask_example(lab, "source", SOURCES, example_rows)
        trees = lab.scale("trees", msg("Trees"), (2, 5, 10, 20, 30, 50, 100), 100)
        drawn = lab.choice("features", msg("Features drawn at each node, out of d"), FEATURES_DRAWN, "sqrt")
        seed = lab.seed()
    doing = msg("Growing forests")
    result = lab.run_slow(doing, grow_forest, source=source, trees=trees, max_features=drawn, seed=seed)
    lab.draw(figures.forest_errors, forest=result)
    lab.caption(result.split.origin)
    to_try = msg("choose the digits and draw all d features. The trees become more alike. Does that help?")
    with_table = msg("draw all d features. The trees become more alike. Does that help?")
    errors = msg(
        "A forest of {trees} trees that draw {tried} of the {d} features at each node has a test error of {error}. "
        "One tree has {tree_error}.",
        trees=trees,
        tried=result.tried,
        d=result.features,
        error=percent(result.test_error),
        tree_error=percent(result.tree_error),
    )
    estimate = None
    if result.oob_error is not None:
        estimate = msg(
            "The out-of-bag estimate, which uses no test sample, is {error}.", error=percent(result.oob_error)
        )
    lab.finding(sentences(errors, estimate), to_try, with_table)
    if result.regions:
        lab.draw(figures.forest_regions, forest=result)
    lab.draw(figures.importances, forest=result)
    parts.explain_forest(lab, result)
    lab.code(
        (random_forest.bootstrap, random_forest.grow_trees, vote),
        (growing.draw_feature, growing.best_split),
        data=result.split.frame,
    )


topic(
    "trees",
    msg(
        "A decision tree classifies a sample by testing one feature after another. Which split should come first, "
        "and when should the tree stop growing? One tree is easy to read, but a forest is usually more accurate."
    ),
    msg("Simulated points, bundled tables or your own clicks. Each tab names its source."),
    {
        "grow": (msg("Grow a tree"), grow),
        "split": (msg("One split"), try_thresholds),
        "question": (msg("The best split"), best_split),
        "id3": (msg("ID3 on categories"), id3_tab),
        "prune": (msg("Pruning"), prune),
        "regression": (msg("Regression"), regress),
        "forest": (msg("Random forest"), forest),
    },
)
