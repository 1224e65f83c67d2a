"""Drawing blocks with Streamlit."""

from html import escape

import pyarrow as pa
from streamlit.delta_generator import DeltaGenerator

from prcore.display.blocks import Block, Chart, Figures, Formula, Pictures, Printout, Table, Text
from prcore.text.messages import msg, render
from prcore.validation import Array
from ui import markup
from ui.assets import component

# Streamlit would paint a chart of over 2,000 marks on a canvas, from which no SVG can be saved.
_DRAWN_AS_SVG = {"usermeta": {"embedOptions": {"renderer": "svg"}}}


class _Html(str):
    """Streamlit sends this as it is. A plain string it would dedent, which is slow for a gallery."""

    def _repr_html_(self) -> str:
        return str(self)


def draw(block: Block, place: DeltaGenerator) -> None:
    match block:
        case Text(markdown, "heading"):
            place.subheader(markdown, anchor=False)
        case Text(markdown, "note"):
            place.caption(markdown)
        case Text(markdown, "finding"):
            place.info(markdown, icon=":material/insights:")
        case Text(markdown, "warning"):
            place.warning(markdown, icon=":material/warning:")
        case Text(markdown):
            place.markdown(markdown)
        case Formula(latex):
            place.latex(latex)
        case Figures(items):
            row = place.container(horizontal=True, gap="medium")
            for label, value in items:
                row.metric(label, value, width="content")
        case Printout():
            place.html(_Html(markup.printout(block)))
        case Table():
            place.html(_Html(markup.table(block)))
        case Pictures():
            place.html(_Html(markup.pictures(block)))
        case Chart(spec, data, alt):
            datasets = {name: _arrow(columns) for name, columns in data.items()}
            # Streamlit would build the chart afresh for each new alt text, so the description stands before it.
            place.html(f'<p class="casebook-unseen">{escape(alt)}</p>')
            whole = {**spec, **_DRAWN_AS_SVG, "datasets": datasets}
            place.vega_lite_chart(spec=whole, width="stretch", alt=render(msg("Chart")))


def offer_svg() -> None:
    """Give the toolbar of every chart on the page a button that saves it. The browser does all the work."""
    mount = component("work_elements.js", "chart_svg.js")
    mount(key="chart_svg", data={"label": render(msg("Download as SVG"))})


def _arrow(columns: dict[str, Array]) -> bytes:
    """Streamlit passes Arrow bytes straight on, where a DataFrame would cost a millisecond to convert."""
    read = {name: values for name, values in columns.items() if name != "series"}  # a spec goes by its position
    batch = pa.record_batch(read)
    sink = pa.BufferOutputStream()
    with pa.ipc.new_stream(sink, batch.schema) as stream:
        stream.write_batch(batch)
    return sink.getvalue().to_pybytes()
