"""What holds for every experiment of every page."""

import contextlib
import io
import json
import re
from functools import cache
from pathlib import Path
from unittest.mock import patch

import altair
import jsonschema
import numpy as np
import pandas as pd
import pytest
from latex2mathml.converter import convert

from prcore.display import output
from prcore.display.blocks import Chart, Formula, Pictures, Table
from prcore.display.saving import standalone
from prcore.io.csv_out import to_csv
from tests.pages.hints import hints_of
from tests.pages.visit import TABS, Visit
from ui.controls import Controls

every_tab = pytest.mark.parametrize(("page", "tab"), TABS)


@cache
def vega_lite():
    schema = Path(altair.vegalite.v6.schema.__file__).with_name("vega-lite-schema.json")
    definitions = json.loads(schema.read_text(encoding="utf-8"))["definitions"]
    # Vega-Lite reads an axis's title from data too, as the browser's tests show.
    definitions["Axis"]["properties"]["title"]["anyOf"].append({"$ref": "#/definitions/ExprRef"})
    return jsonschema.Draft7Validator({"$ref": "#/definitions/TopLevelLayerSpec", "definitions": definitions})


@every_tab
def test_defaults_show_a_result_with_all_its_parts(page, tab):
    visit = Visit(page, tab=tab)
    visit.assert_sound()
    blocks = visit.lab.blocks
    assert visit.lab.id == tab and visit.finding
    assert visit.app.query_params == {"tab": tab}, "A page that adds to its link on opening traps the Back button."
    assert any(isinstance(block, Chart | Pictures | Table) for block in blocks)
    assert sum(isinstance(block, Formula) for block in blocks) >= 2 or page.startswith(("classify_", "cluster_"))
    for block in blocks:
        if isinstance(block, Chart):
            assert len(block.alt) > 20
            vega_lite().validate(json.loads(json.dumps(block.spec, allow_nan=False)))
        if isinstance(block, Formula):
            assert "\\" not in convert(block.latex), block.latex
    assert visit.lab.sources
    assert len(pd.read_csv(io.BytesIO(to_csv(visit.lab.data()))))


@every_tab
def test_the_code_is_short_enough_to_read(page, tab):
    lengths = {listing.title: listing.source.count("\n") for listing in Visit(page, tab=tab).lab.listings}
    assert next(iter(lengths.values())) <= 50 and sum(lengths.values()) < 120, lengths


def numbers_in(text):
    """Each number, with the number of decimals to which it is written."""
    for whole, decimals, power in re.findall(r"(?<![\w.])(\d+(?:,\d{3})*)(?:\.(\d+))?(?:e([-+−]?\d+))?", text):
        power = int(power.replace("−", "-") or 0)
        yield float(f"{whole.replace(',', '')}.{decimals}e{power}"), len(decimals) - power


@every_tab
def test_the_script_prints_the_findings_numbers_and_saves_the_figure(page, tab, tmp_path, monkeypatch):
    visit = Visit(page, tab=tab)
    script = visit.lab.script
    saved = []
    console = io.TextIOWrapper(io.BytesIO(), encoding="gbk", write_through=True)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(output, "as_png", lambda block: saved.append(block) or b"")
    with contextlib.redirect_stdout(console):
        exec(compile(script, "script.py", "exec"), {"__name__": "__main__"})

    printed = console.buffer.getvalue().decode("gbk")
    settings = " ".join(repr(call) for call, _ in visit.lab.calls)
    known = np.array([value for value, _ in numbers_in(f"{printed} {settings}")])
    known = np.concatenate([known, 100 * known, [0, 1, 95]])  # also as percentages; 95% is an interval's level
    missing = [v for v, places in numbers_in(visit.finding) if np.abs(known - v).min() > 0.501 * 10.0**-places]
    assert not missing, visit.finding

    finding = next(i for i, block in enumerate(visit.lab.blocks) if getattr(block, "style", "") == "finding")
    main = [block for block in visit.lab.blocks[:finding] if isinstance(block, Chart | Pictures)]
    assert len(list(tmp_path.iterdir())) == len(saved) >= len(main)
    for shown, drawn in zip(main, saved, strict=False):
        assert standalone(shown) == standalone(drawn) if isinstance(shown, Chart) else shown == drawn


def extremes_of(page, tab, link):
    """Open a link, and find each control's extreme positions, as the texts that a link would hold."""
    found = {}

    def spy(method, positions):
        real = getattr(Controls, method)

        def control(lab, id, label, *args, **options):
            found[id] = [str(position) for position in positions(*args)]
            return real(lab, id, label, *args, **options)

        return patch.object(Controls, method, control)

    with (
        spy("slider", lambda low, high, *_: [low, high]),
        spy("number", lambda low, high, *_: [low, high]),
        spy("toggle", lambda *_: [0, 1]),
        spy("scale", lambda options, *_: [next(iter(options)), [*options][-1]]),
        spy(
            "choice", lambda options, *_: list(options) if len(options) <= 14 else [next(iter(options)), [*options][-1]]
        ),
        spy("several", lambda options, *_: ["", next(iter(options)), ",".join(map(str, options))]),
    ):
        try:
            Visit(page, tab=tab, **link).assert_sound(hints_of(page))
        except AssertionError as failure:
            raise AssertionError(f"At {link}: {failure}") from failure
    return found


@pytest.mark.sweep
@every_tab
def test_no_position_of_a_control_breaks_the_page(page, tab):
    """Each control at its extremes alone, those that this reveals too, then all at their first and last."""
    controls = extremes_of(page, tab, {})
    waiting, seen = [({}, id, texts) for id, texts in controls.items()], set(controls)
    for link, id, texts in waiting:
        for text in texts[-1:] if id.endswith("seed") else texts:
            revealed = extremes_of(page, tab, link | {id: text})
            waiting += [(link | {id: text}, new, revealed[new]) for new in revealed if new not in seen]
            seen |= revealed.keys()
    for end in (0, -1):
        extremes_of(page, tab, {id: texts[end] for id, texts in controls.items() if texts[end] not in ("", "drawn")})
