import io
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy.stats import binomtest

from semchange_core.arrays import unit_rows
from semchange_core.change.senses import shares
from semchange_core.change.senses.pool import Pool
from semchange_core.change.senses.senses import Senses
from semchange_core.change.senses.work import Group, Work
from semchange_core.corpus.periods import PeriodRule
from semchange_core.errors import InputError, SettingError
from semchange_core.study.study import Study
from semchange_core.study.tables import to_csv
from tests.sample import TOPICS, sentence, spelled


def blurred_table(seed=0, decades=(1900, 1910, 1920, 1930)):
    """“bank” is of the sea, and from 1920 also of trade. Only some of its company shows which."""
    rng, rows = np.random.default_rng(seed), []
    for decade in decades:
        for author in range(6):
            lines = [sentence(rng, 1900, {}) for _ in range(60)]
            for _ in range(20):
                sense = "trade" if decade >= 1920 and rng.random() < 0.5 else "sea"
                topics = [sense if rng.random() < 0.55 else rng.choice(TOPICS) for _ in range(14)]
                words = [f"{topic}{spelled(rng.integers(25))}" for topic in topics]
                # The capital is the answer, which the measure does not see.
                words.insert(7, "Bank" if sense == "trade" else "bank")
                lines.append(" ".join(words) + ".")
            rng.shuffle(lines)
            rows.append(
                {"text": " ".join(lines), "year": decade + author, "author": f"A{decade}-{author}"}
            )
    return pd.DataFrame(rows)


def answers(rows):
    return np.where(rows["match"] == "Bank", "money", "river")


@pytest.fixture(scope="module")
def built(make_study):
    return make_study(blurred_table())


@pytest.fixture
def bank(built):
    found = built.senses("bank").reset()
    return found.rename(found.names[0], "river").rename(found.names[1], "money")


def truth(study):
    lines = study.word("bank").concordance()
    return (lines["match"] == "Bank").groupby(lines["period"]).mean().to_numpy()


def money(found):
    return found.shares[found.shares["sense"] == "money"]


def checked(found, count):
    sheet = found.deal(count)
    return found.import_labels(sheet.assign(sense=answers(sheet)))


def test_a_sense_is_absent_before_it_is_planted(built, bank):
    rows = money(bank)
    assert rows["share"].tolist()[:2] == rows["low"].tolist()[:2] == [0, 0]
    assert ((rows["low"] <= truth(built)) & (truth(built) <= rows["high"])).all()
    assert rows["low"].iloc[2] > 0.2
    assert (rows["n"] == 120).all()
    assert bank.table["first_period"].tolist() == ["1900–1909", "1920–1929"]
    assert bank.first_uses.loc["money", "match"] == "Bank"
    assert "“money” rose from 0%" in bank.verdict


def test_the_lines_are_those_behind_the_shares(built, bank):
    row = money(bank).iloc[2]
    assert len(bank.find("money", row.period)) == round(row.share * (row.n - row.unclear))
    lines = built.word("bank").concordance(period=row.period, sense="money")
    assert len(lines) == len(bank.find("money", row.period))
    assert (lines["match"] == "Bank").mean() > 0.9
    assert len(bank.find("", row.period)) == row.unclear


def test_renaming_changes_no_number_and_merging_adds(built):
    found = built.senses("bank").reset()
    assert [name[:3] for name in found.names] == ["sea", "tra"]
    renamed = found.rename(found.names[1].upper(), "money")
    assert renamed.shares.drop(columns="sense").equals(found.shares.drop(columns="sense"))
    merged = renamed.merge("money", found.names[0])
    assert merged.shares["uses"].tolist() == [120] * 4
    assert merged.undo().names == renamed.names
    with pytest.raises(SettingError, match="no sense “coin”"):
        renamed.rename("coin", "x")


def test_a_split_outdates_the_labels_that_it_makes_ambiguous(bank):
    merged = checked(bank, 24).merge("money", "river")
    parts = merged.split("river")
    assert [name[:3] for name in parts.names] == ["sea", "tra"]
    assert (parts.tally["outdated"], parts.tally["random"], len(parts.labels)) == (24, 0, 24)
    assert set(parts.deal(24)["id"]) == set(parts.labels["id"])
    assert "lawab" in parts.undo().split("river", near="lawab").names[1]


def test_a_prediction_is_made_without_the_uses_own_label(bank):
    positions = bank.find("river", "1930–1939")[:1]
    (use,) = bank.pool.ids(positions)
    labelled = [bank.label(use, sense) for sense in ("river", "money")]
    assert [one.at(positions)[0] for one in labelled] == ["river", "money"]
    guesses = [one._reader._read(positions) for one in labelled]
    assert np.array_equal(*guesses)


def test_picked_labels_check_nothing(bank):
    found, dealt = bank, bank.deal(24)
    for use, sense in zip(dealt["id"], answers(dealt), strict=True):
        found = found.label(use, sense)
    assert not found.shares["checked"].any()
    assert "unchecked" in found.standing
    assert (found.tally["labelled"], found.tally["random"]) == (24, 0)


def test_a_few_lines_teach_a_sense_that_the_model_missed(built):
    found = built.senses("bank").reset()
    lines = built.word("bank").concordance()
    one = Work([Group("river", lines["id"].tolist())])
    for use in lines["id"][lines["match"] == "Bank"][:8]:
        one.label(use, "money", "picked")
    rows = money(replace(found, work=one))
    assert rows["share"].to_numpy() == pytest.approx(truth(built), abs=0.2)
    assert rows["share"].iloc[0] < 0.05


def test_the_sense_models_groups_follow_meaning_and_not_spelling(built):
    pool, rng = built.senses("bank").pool, np.random.default_rng(0)
    places, axes = pool.term.positions, unit_rows(rng.normal(size=(3, 64)))
    late, capital = pool.periods_at(places) >= 2, pool.corpus.originals.capitalised(places)

    def found(term, second):
        noise = rng.normal(size=(len(second), 64)) / 20
        vectors = unit_rows(axes[0] + axes[1 + second] + noise).astype(np.float32)

        def embed(uses):
            return vectors[np.searchsorted(term.positions, uses.position)]

        return Senses(built.question(), Pool(term, object(), pool.space, embed, tuned=True))

    planted = found(pool.term, late & capital)
    assert np.array_equal(planted.at(places) == planted.names[1], late & capital)
    assert len(found(pool.term, late & False).names) == 1
    two_forms = built.senses("seaab|seaac").pool.term
    form = pool.corpus.tokens[two_forms.positions] == two_forms.ids[0]
    assert len(found(two_forms, form).names) == 1


def test_checking_corrects_a_wrong_model(built, bank):
    wrong = bank.rename("river", "x").rename("money", "river").rename("x", "money")
    assert money(wrong)["share"].iloc[0] == 1
    assert not {"period", "date", "author", "title"} & set(wrong.deal(4))
    found = checked(wrong, 120)
    rows = money(found)
    assert (rows["checked"] == 30).all()
    assert ((rows["low"] <= truth(built)) & (truth(built) <= rows["high"])).all()
    whole = money(checked(found, 360))
    for column in ("share", "low", "high"):
        assert np.allclose(whole[column], truth(built))


@pytest.mark.parametrize(("share", "errors"), [(0.02, 0.02), (0.3, 0.05), (0.5, 0.5), (0.1, 1)])
@pytest.mark.parametrize(("labels", "read"), [(5, 40), (20, 200), (60, 60)])
def test_corrected_intervals_cover_however_wrong_the_model_is(share, errors, labels, read):
    rng, covered = np.random.default_rng(0), 0
    true = np.arange(200) < share * 200
    guess = true ^ (rng.random(200) < errors)
    true, guess = (np.stack([one, ~one], axis=1) for one in (true, guess))
    for _ in range(300):
        order = rng.permutation(200)
        some = order[:labels]
        _, low, high = shares.corrected(guess[order[:read]], guess[some], true[some], 200)
        covered += low[0] <= share <= high[0]
    assert covered >= 0.9 * 300


def test_intervals_are_wilsons_and_widen_when_sources_differ():
    assigned = np.stack([np.arange(2000) < 600, np.arange(2000) >= 600], axis=1)
    _, low, high = shares.modelled(assigned, assigned, np.arange(2000))
    wilson = binomtest(600, 2000).proportion_ci(method="wilson")
    assert (low[0], high[0]) == pytest.approx(wilson, abs=1e-4)
    _, low, high = shares.modelled(assigned, assigned, np.arange(2000) // 200)
    assert high[0] - low[0] > 0.4


def test_labels_and_the_check_survive_a_rebuild(built, bank, tmp_path):
    before = checked(bank, 40)
    wider = Study.build(built.path, tmp_path / "s", periods=PeriodRule(every=20), only=["corpus"])
    after = wider.senses("bank")
    assert after.names == ["river", "money"]
    assert after.labels.drop(columns="period").equals(before.labels.drop(columns="period"))
    # Two periods' samples are one random sample only as far as both reach.
    assert 25 <= after.tally["random"] <= after.tally["labelled"] == 40


def test_more_texts_need_more_checking(bank, make_study):
    labels = checked(bank, 40).labels
    more = blurred_table(1, [1930]).assign(author="New")
    found = make_study(pd.concat([blurred_table(), more])).senses("bank").import_labels(labels)
    assert found.names == ["river", "money"]
    assert money(found)["checked"].tolist() == [10, 10, 10, 0]


@pytest.mark.parametrize("saved", ["csv", "semicolons", "titled", "xlsx"])
def test_labels_go_out_and_come_back_as_people_save_them(bank, saved):
    before = checked(bank, 24).rename("money", "=geld, é")
    text, name = to_csv(before.labels), "labels.csv"
    table = pd.read_csv(io.StringIO(text)).rename(columns=str.upper)
    data = {
        "csv": text.encode("utf-8-sig"),
        "semicolons": table.to_csv(sep=";", index=False).encode("utf-16"),
        "titled": ("My labels\n\n" + table[["SENSE", "ID", "CHOSEN"]].to_csv(index=False)).encode(),
    }.get(saved)
    if not data:
        table.to_excel(file := io.BytesIO(), index=False)
        data, name = file.getvalue(), "labels.xlsx"
    after = before.reset().import_labels(data, name)
    assert after.labels.equals(before.labels)
    assert after.shares.equals(before.shares)


def test_a_files_own_sample_widens_the_intervals_and_corrects_no_share(built, bank):
    lines = built.word("bank").concordance().sample(80, random_state=0)
    wrong = bank.rename("river", "x").rename("money", "river").rename("x", "money")
    rows = money(wrong.import_labels(pd.DataFrame({"id": lines["id"], "sense": answers(lines)})))
    assert not rows["checked"].any()
    assert ((rows["low"] <= truth(built)) & (truth(built) <= rows["high"])).all()


def test_the_models_own_answers_do_not_pass_for_labels(built, bank):
    lines = built.word("bank").concordance()
    lines.loc[0, "sense"] = "other"
    found = bank.import_labels(lines)
    assert found.labels[["sense", "chosen"]].to_numpy().tolist() == [["other", "picked"]]
    assert "is a concordance" in found.notes[1]


def test_bad_labels_are_refused_and_nothing_is_kept(built, bank):
    use = bank.deal(1)["id"][0]
    for text, message in {
        "word,sense\nbank,x": "one column “id”",
        "id,sense\nu1-2,x": "no uses of “bank”",
        f"id,sense\n{use},": "No row",
        f"id,sense\n{use},a\n{use},b": "two senses",
        "": "one column “id”",
    }.items():
        with pytest.raises(InputError, match=message):
            bank.import_labels(text.encode(), "labels.csv")
    assert built.senses("bank").labels.empty
    partly = bank.import_labels(f"id,sense\n{use},River\nu1-2,x".encode(), "labels.csv")
    assert (partly.names, "Rows left out: 1" in partly.notes[1]) == (["river", "money"], True)


def test_the_demo_has_no_social_security_before_the_twentieth_century():
    found = Study.open("demo").senses("security")
    (social,) = (name for name in found.names if "social" in name)
    rows = found.shares[found.shares["sense"] == social]
    assert rows["share"].tolist()[:4] == [0, 0, 0, 0]
    assert 0.2 < rows["share"].iloc[-1] < 0.45
    assert found.first_uses.loc[social, "period"] in ("1910–1939", "1940–1969")
