from tests.pages.visit import Visit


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
    last = max(run.end for run in visit.lab.calls[0][1].runs)
    assert "Next" not in visit.set(step=last).advice


def test_the_diagnosis_follows_the_typed_values_and_is_marked_as_teaching():
    visit = Visit("thyroid", tab="diagnose")
    assert "**hyper**" in visit.finding and "For teaching only" in visit.text
    assert "**normal**" in visit.set(t4=9.0).finding
    assert "such an extreme value of TSH" in visit.set(tsh=150.0).finding


def test_the_script_gives_the_rows_of_the_file_that_the_page_lists():
    visit = Visit("thyroid", tab="why")
    for row in (*visit.result.patients.file_rows, *visit.result.normals.file_rows):
        assert f"\n{row} | " in visit.text
