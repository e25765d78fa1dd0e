from dataclasses import replace

from semchange_core import Lexicon, PeriodRule, ReadOptions, Study, VectorSettings
from tests.sample import sample_table


def results(study):
    return {path.name for path in study.folder.data.glob("results/*")}


def test_other_epochs_keep_what_does_not_depend_on_them_and_leave_no_orphans(make_study):
    study = make_study(sample_table(authors=3), only=["change", "vectors", "dating"])
    before = results(study)
    vectors = replace(study.settings.vectors, epochs=2)
    again = Study.build(study.path, study.path, vectors=vectors, only=["corpus"], overwrite=True)
    assert results(again) == {
        name for name in before if name.startswith(("aside_", "change_", "dating_"))
    }
    assert again.dating.job_for("stack", "author")[0]


def test_a_study_as_the_source_keeps_the_settings_that_are_not_given(make_study):
    given = {
        "read": ReadOptions(author="none"),
        "lexicon": Lexicon(exclude=("of",)),
        "vectors": VectorSettings(dimensions=8),
        "seed": 3,
    }
    study = make_study(sample_table(), **given)
    rule = PeriodRule(every=20)
    again = Study.build(study.path, study.path, periods=rule, only=["corpus"], overwrite=True)
    assert again.settings == replace(study.settings, periods=rule)
    direct = make_study(sample_table(), periods=rule, **given)
    assert again.folder.manifest["key"] == direct.folder.manifest["key"]
