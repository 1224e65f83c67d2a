"""Clusters against a column: the words, the cross-table and the working."""

from typing import Any

from prcore.figures.groups import CLUSTERS
from prcore.notation import number, plain, tex
from prcore.studies.cluster_table import Against
from prcore.text.messages import msg, sentences
from ui.experiment import Experiment


def in_words(result: Against, is_feature: bool) -> str:
    column = plain(result.column)
    if not result.pairs.in_second:
        return msg("No two rows have the same “{column}”, so it has no groups to compare with.", column=column)
    score = round(result.adjusted_rand, 2)
    if result.adjusted_rand == 1:
        verdict = msg("The clusters are exactly the groups of “{column}”.", column=column)
    elif score >= 0.75:
        verdict = msg("The clusters follow “{column}” closely.", column=column)
    elif score >= 0.1:
        verdict = msg("The clusters follow “{column}” in part.", column=column)
    else:
        verdict = msg("The clusters are very different from the groups of “{column}”.", column=column)
    index = msg(
        "The adjusted Rand index is **{score}**, where 1 means the same groups and 0 is what chance gives.",
        score=number(result.adjusted_rand, 3),
    )
    circular = msg("This column helped to make the clusters, so some agreement is to be expected.")
    return sentences(verdict, index, circular if is_feature else None)


def show_counts(lab: Experiment, result: Against) -> None:
    columns: dict[str, Any] = {msg("Value"): result.groups}
    columns |= dict(zip(CLUSTERS, result.counts.T, strict=False))
    columns[msg("Total")] = result.counts.sum(axis=1)
    lab.table(columns, msg("The rows in each cluster, by “{column}”", column=result.column), {"*": ","})
    if result.notes:
        lab.caption(sentences(*map(plain, result.notes)))
    groups = len(result.groups)
    if result.pairs.in_second and groups >= 2 * result.counts.shape[1]:
        lab.caption(
            msg(
                "The column has many more groups than there are clusters. The index is then low even if each group "
                "lies wholly in one cluster, so read the table too."
            )
        )


def working(lab: Experiment, result: Against) -> None:
    pairs = result.pairs
    a = pairs.in_first
    b = pairs.in_second
    chance = tex(pairs.by_chance, 6)
    lab.working(
        msg(
            "The adjusted Rand index (ARI) counts pairs of rows. Of all $N$ pairs, $a$ share a cluster, $b$ share a "
            "value, and $t$ share both. If the values were shuffled, $E$ pairs would share both, on average."
        ),
        r"E = \frac{ab}{N}, \qquad \mathrm{ARI} = \frac{t - E}{(a + b)/2 - E}",
        rf"E = \frac{{{a} \times {b}}}{{{pairs.every}}} = {chance}",
        rf"\mathrm{{ARI}} = \frac{{{pairs.in_both} - {chance}}}{{({a} + {b})/2 - {chance}}}"
        rf" = {tex(result.adjusted_rand, 3)}",
    )
