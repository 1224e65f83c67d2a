"""The figures that set a table's clusters against one of its columns."""

from prcore.charts.biplot import biplot
from prcore.display.blocks import Chart
from prcore.figures.groups import CLUSTERS, object_names, series_of
from prcore.io.table import Table
from prcore.studies.cluster_table import Against
from prcore.studies.groups import Clusters, Objects
from prcore.text.messages import msg


def two_colourings(
    table: Table, data: Objects, clusters: Clusters, naming: str | None, result: Against
) -> tuple[Chart, Chart]:
    """The same rows twice: coloured by cluster, and by the column."""
    drawn = clusters.drawn
    view = data.scores[drawn], data.components, data.columns, data.shares
    tips = object_names(table, data, "row", naming, drawn)
    by_cluster = biplot(
        *view,
        alt=msg("The rows on their first two principal components, coloured by cluster."),
        series=series_of(clusters.labels[drawn]),
        classes=CLUSTERS,
        tips=tips,
        most_arrows=0,
        title=msg("By cluster"),
    )
    by_column = biplot(
        *view,
        alt=msg("The same rows, coloured by “{column}”.", column=result.column),
        series=[result.colours[place] for place in result.drawn],
        classes=result.colours,
        tips=tips,
        most_arrows=0,
        title=msg("By “{column}”", column=result.column),
    )
    return by_cluster, by_column
