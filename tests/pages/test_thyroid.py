from prcore.studies.subsets import with_features
from prcore.studies.thyroid import find_overlap
from tests.pages.visit import Visit, lesson_step


def test_the_perceptron_subtracts_a_normal_person_and_may_leave_them_wrong():
    finding = Visit("thyroid", patients="both", step=5).finding
    assert "sample 10 wrong and subtracts it from its weights" in finding
    assert "from 4.66 to 3.15, which is still wrong" in finding


def test_stepping_promises_an_end_only_where_there_is_one():
    for patients, promised in (("hyper", True), ("both", False)):
        captions = Visit("thyroid", patients=patients).app.caption
        assert any("until nothing is wrong" in caption.value for caption in captions) == promised


def test_the_suggested_values_reach_hypo_unless_few_people_train():
    visit = Visit("thyroid", tab="diagnose", t4=3, t3=1)
    assert "**hypo**" in visit.finding and "**normal**" in visit.set(trained="few").finding


def test_stepping_to_the_end():
    visit = Visit("thyroid")
    assert "sample 2 wrong and reflects its weights. The score goes from −0.591 to 0.591" in visit.finding
    assert "samples: [2]" in str(visit.result)
    assert "machine gets every sample right after 4 corrections. It makes 2 passes" in visit.set(step=5).finding
    assert "0.4212 | 1.7945 | 1.0777" in visit.text
    last = max(run.end for run in visit.lab.calls[-2][1].runs)
    assert "Next" not in visit.set(step=last).advice


def test_the_diagnosis_follows_the_typed_values_and_is_marked_as_teaching():
    visit = Visit("thyroid", tab="diagnose")
    assert "**hyper**" in visit.finding and "For teaching only" in visit.text
    assert "**normal**" in visit.set(t4=9.0).finding
    assert "such an extreme value of TSH" in visit.set(tsh=150.0).finding


def test_the_script_gives_the_rows_of_the_file_that_the_page_lists():
    visit = Visit("thyroid", tab="why")
    for row in (*visit.result.positives.file_rows, *visit.result.negatives.file_rows):
        assert f"\n{row} | " in visit.text


def test_lesson_on_one_test():
    visit = lesson_step("thyroid", "score")
    assert "gets 5 of the 16 wrong" in visit.finding and "gets 10 of the 16" in visit.set(patients="hypo").finding
    visit = lesson_step("thyroid", "reflect").set(step=1)
    machine, _ = visit.result.steps
    assert "sample 9 wrong" in visit.finding and "0.342 to −0.342" in visit.finding and "to −1.09" in visit.finding
    assert (machine.margins != machine.margins_before).all() and machine.errors == 1


def test_lesson_on_passes():
    assert lesson_step("thyroid", "passes").lab.calls[-2][1].runs[0].wrong.tolist() == [7, 8, 2, 1, 0]
    visit = lesson_step("thyroid", "no_line").set(passes=200)
    assert visit.finding.count("stops at its limit of 200") == 2
    visit = lesson_step("thyroid", "separable")
    assert not visit.result.separable and "215 of the 215" in visit.finding
    assert visit.set(group="hyper").result.separable
    two_tests = with_features(visit.result.data, ("T4", "RT3U"))
    assert not find_overlap(two_tests, visit.result.groups).separable


def test_lesson_on_predictive_ability():
    visit = lesson_step("thyroid", "prediction")
    assert (
        "16 of its 16" in visit.finding and "169 samples that it has not seen, it is right for 94.1%" in visit.finding
    )
    assert "56 of its 56" in visit.set(size=28).finding and "98.4%" in visit.finding
