"""Links, the cache, the queue and the teacher's settings."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import Mock

import numpy as np
import pytest

from prcore import InputError
from prcore.display.blocks import Formula, Text
from prcore.notation import plain
from prcore.progress import track
from tests.pages.visit import Visit
from ui import cache, course, jobs
from ui.coursework.typeset import html_of


@pytest.mark.parametrize("text", ["2", "-0.1", "nan", "inf", "", "ten", "1e999", "0.1" + "0" * 5000])
def test_a_bad_value_in_a_link_gives_the_default(text):
    visit = Visit("medical_diagnosis", tab="gone", prevalence=text, retired="1")
    assert visit.lab.id == "error" and visit.control("prevalence").value == 0.1


def test_a_link_cannot_ask_for_more_than_the_controls_can():
    visit = Visit("medical_diagnosis", tab="estimate", n=10**9, prevalence=0.123456, seed=-1, hide="n,seed")
    assert [visit.lab.settings[id][1] for id in ("n", "prevalence", "seed")] == ["10", "0.12", "0"]


def test_the_link_holds_ids_and_only_what_differs():
    visit = Visit("medical_diagnosis", tab="diagnose").set(patients="typed", alarm=0)
    assert visit.app.query_params == {"tab": "diagnose", "patients": "typed", "alarm": "0"}
    assert "alarm" not in visit.set(alarm=20_000).app.query_params


def test_a_hidden_control_keeps_its_value_through_reset():
    visit = Visit("medical_diagnosis", prevalence=0.3, healthy_sd=0.5, hide="prevalence")
    assert len(visit.app.slider) == 4
    next(button for button in visit.app.button if button.label == "Reset").click()
    assert visit.run().app.query_params == {"prevalence": "0.3", "hide": "prevalence"}


def test_the_cache_drops_the_least_recently_used():
    store = cache.Cache(2_600_000)
    for key in "abc":
        store.put(key, np.zeros(100_000))
    store.get("a")
    store.put("d", np.zeros((100_000, 2))[:, 0])
    assert [store.get(key) is not None for key in "abcd"] == [True, False, True, True]


@pytest.mark.parametrize("ask", [cache.Cache.get_or_make, lambda *job: jobs.run(*job, "Training", Mock())])
def test_thirty_requests_for_one_job_do_it_once(ask):
    store, done = cache.Cache(cache.MB), []

    def work():
        time.sleep(0.3)
        done.append(1)
        return "trained"

    with ThreadPoolExecutor(30) as students:
        results = list(students.map(lambda _: ask(store, "key", work), range(30)))
    assert results == ["trained"] * 30 and done == [1]


def test_a_job_waits_its_turn_and_says_so():
    store, place, release, started = cache.Cache(cache.MB), Mock(), threading.Event(), threading.Event()
    place.progress.side_effect = lambda *_: release.set()
    with ThreadPoolExecutor(1) as other:
        other.submit(jobs.run, store, "first", lambda: started.set() or release.wait(20), "Training", Mock())
        started.wait(20)
        assert jobs.run(store, "second", lambda: 2, "Training", place) == 2
    assert "queue" in place.progress.call_args_list[0].args[1]


def test_a_job_that_nobody_waits_for_stops(monkeypatch):
    monkeypatch.setattr(jobs, "PATIENCE", 0.3)
    store, steps, gone = cache.Cache(cache.MB), [], Mock(**{"progress.side_effect": KeyboardInterrupt})
    with pytest.raises(KeyboardInterrupt):
        jobs.run(store, "long", lambda: [steps.append(time.sleep(0.01)) for _ in track(range(3000))], "Training", gone)
    assert jobs.run(store, "next", lambda: 1, "Training", Mock()) == 1
    assert len(steps) < 3000 and store.get("long") is None


def test_users_words_stay_text_in_a_report():
    words = "<script>x</script> **a** $b$ `c` - [d](http://e) :smile: \\"
    assert html_of(Text(f"**{plain(words)}**")).count("<") == 6  # div, p and b, opened and closed
    assert words.replace("<", "&lt;").replace(">", "&gt;") in html_of(Text(plain(words)))
    assert "<img" not in html_of(Formula(r"\text{<img src=x>} < 1"))


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("upload = false", "“upload”"),
        ('uploads = "no"', "“uploads”"),
        ('title = "A"\nuploads = False', "“uploads”"),
        ("title = Pattern recognition", "“title”"),
        ('pages = ["irsi"]', "“pages” names “irsi”"),
        ('pages = "iris"', "“pages”"),
        ("pages = [[1]]", "“pages”"),
    ],
)
def test_a_mistake_in_the_course_file_names_its_key(text, named):
    with pytest.raises(InputError, match=named):
        course.parse(text.encode())


def test_the_course_file_shapes_the_app(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    settings = (
        'title = "模式识别"\nwelcome = "Week 1"\npages = ["classify_table", "medical_diagnosis"]\nuploads = false'
    )
    (tmp_path / "course.toml").write_text(settings, encoding="utf-8-sig")
    home = Visit("home").app
    assert (home.title[0].value, home.markdown[0].value) == ("模式识别", "Week 1")
    assert [link.value for link in home.page_link] == ["**Classify a table**", "**Medical diagnosis**"]
    table = Visit("classify_table").app
    assert not table.file_uploader and not table.text_area
    (tmp_path / "course.toml").write_text("upload = false")
    broken = Visit("classify_table").app
    assert "upload" in broken.error[0].value and not broken.title


def test_jobs_compute_one_at_a_time_and_a_brief_one_overtakes_a_long_one(monkeypatch):
    monkeypatch.setattr(cache, "shared", cache.Cache(cache.MB))
    started, brief_done, computing = threading.Event(), threading.Event(), threading.Lock()

    def compute():
        assert computing.acquire(blocking=False)
        time.sleep(0.005)
        sum(range(100_000))
        computing.release()

    def long():
        for _ in track(range(2000)):
            started.set()
            compute()
            if brief_done.is_set():
                return "overtaken"
        return "ran to its end"

    def brief():
        for _ in track(range(10)):
            compute()
        brief_done.set()
        return "done"

    with ThreadPoolExecutor(1) as other:
        first = other.submit(jobs.run, cache.shared, "long", long, "Training", Mock())
        started.wait(20)
        assert jobs.run(cache.shared, "brief", brief, "Validating", Mock()) == "done"
        assert first.result() == "overtaken"
