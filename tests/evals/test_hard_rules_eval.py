import json

import pytest
import typer
from typer.testing import CliRunner

from evals.hard_rules import main


def run(folder):
    app = typer.Typer()
    app.command()(main)
    result = CliRunner().invoke(app, [str(folder)])
    return result.exit_code, " ".join(result.output.split())


def write(folder, name, rows):
    (folder / f"{name}.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))


@pytest.fixture
def folder(tmp_path):
    bitext = [("get me a human", "contact_human_agent"), ("hmm", "contact_human_agent"), ("cancel it", "cancel_order")]
    write(tmp_path, "bitext_en.utterances", [{"text": text, "label": label} for text, label in bitext])
    write(tmp_path, "hint3_handoff_en.utterances", [{"text": "agent please", "label": "human", "origin": "live"}])
    write(tmp_path, "clinc150_en.utterances", [{"text": "wake me at six"}])
    turns = [{"role": "user", "text": "有海景房吗"}, {"role": "assistant", "text": "为您转人工"}]
    write(tmp_path, "crosswoz_zh.dialogues", [{"turns": turns}])
    return tmp_path


def test_it_prints_rates_with_counts(folder):
    code, output = run(folder)
    assert code == 0
    assert "bitext contact_human_agent recall 1 / 2 50.00%" in output
    assert "hint3 human, live recall 1 / 1 100.00%" in output
    assert "CrossWOZ user turns false alarms 0 / 1 0.00%" in output


@pytest.mark.parametrize(("calm", "code"), [(199, 1), (200, 0)])
def test_it_fails_once_false_alarms_reach_half_a_percent(folder, calm, code):
    write(folder, "clinc150_en.utterances", [{"text": "wake me at six"}] * calm + [{"text": "get me a human"}])
    assert run(folder)[0] == code


def test_an_empty_set_does_not_pass(folder):
    write(folder, "crosswoz_zh.dialogues", [])
    assert run(folder)[0] == 1


def test_a_missing_file_is_named(folder):
    (folder / "clinc150_en.utterances.jsonl").unlink()
    code, output = run(folder)
    assert code == 2
    assert "clinc150_en.utterances.jsonl" in output
