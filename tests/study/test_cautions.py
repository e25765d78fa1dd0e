import pandas as pd

from semchange_core import Study
from semchange_core.change.ranking import LEAD, UNKNOWN
from semchange_core.study.cautions import cautions, in_brief
from tests.sample import sample_table


def test_unmerged_spellings_are_among_the_cautions(study, monkeypatch):
    pair = pd.DataFrame([{"word": "tun", "variant": "thun", "difference": "h"}])
    monkeypatch.setattr(Study, "spelling_variants", lambda _: pair)
    found = cautions(study)
    assert found[:-1] == study.health()
    assert "“thun” and “tun”" in found[-1].detail
    assert in_brief(found).endswith("two spellings of a word.")


def test_leads_stand_before_words_with_too_little_evidence(make_study):
    study = make_study(sample_table())
    findings = list(study.highlights(study.rank(), 100).words["finding"])
    assert LEAD in findings
    assert LEAD not in findings[findings.index(UNKNOWN) :]
