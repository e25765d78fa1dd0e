import io
import json

import pandas as pd
from typer.testing import CliRunner

from semchange_core.cli.main import cli
from semchange_core.report import senses as report
from tests.change.test_senses import answers, blurred_table


def test_deal_label_and_report(make_study, tmp_path):
    study = make_study(blurred_table())

    def run(command, *options):
        result = CliRunner().invoke(cli, [command, str(study.path), "Bank", *map(str, options)])
        assert result.exit_code == 0, result.exception
        return result.stdout

    assert "The shares are unchecked" in run("senses")
    sheet = pd.read_csv(io.StringIO(run("senses", "--deal", 40)))
    sheet.assign(sense=answers(sheet)).to_csv(tmp_path / "labels.csv", index=False)
    told = json.loads(run("senses", "--labels", tmp_path / "labels.csv", "--json"))
    assert [one["sense"] for one in told["senses"]] == ["river", "money"]
    assert told["labels"]["random"] == 40 >= told["labels"]["agreed"] >= 36
    assert {row["checked"] for row in told["sense_shares"]} == {10}
    assert json.loads(run("word", "--json"))["sense_shares"] == told["sense_shares"]

    exported = pd.read_csv(io.StringIO(run("senses", "--rename", "money=coin", "--export")))
    assert set(exported["id"]) == set(sheet["id"])
    lines = pd.read_csv(io.StringIO(run("word", "--sense", "coin", "--csv")))
    assert set(lines["id"]) >= set(exported["id"][exported["sense"] == "coin"])

    assert study.edited_senses == ["bank"]
    assert f"agreed with {told['labels']['agreed']} of the 40" in study.word("bank").account[-1]
    assert sheet["id"][0] in "".join(report.section(study.senses("bank")))
    run("senses", "--reset")
    assert study.edited_senses == []
