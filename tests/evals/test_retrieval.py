import json

import pytest
import typer

from evals.retrieval import main, measure

DOCUMENTS = [
    {"id": "a", "title": "运费", "text": "八元", "tenant": "one"},
    {"id": "b", "title": "运费", "text": "十元", "tenant": "two"},
]
QUERIES = [
    {"query": "运费多少", "doc_id": "b", "tenant": "two"},
    {"query": "包邮吗", "doc_id": "a", "tenant": "one"},
    {"query": "运费", "doc_id": None, "tenant": "one"},
    {"query": "天气", "doc_id": None, "tenant": "one"},
]


def write(path, rows):
    path.write_text("\n".join(map(json.dumps, rows)))


async def test_tenants_are_searched_apart_and_out_of_scope_answers_count_as_wrong():
    outcomes = await measure(DOCUMENTS, QUERIES)
    assert outcomes.first == outcomes.answered == outcomes.right == [True, False]
    assert outcomes.declined == [False, True]


def test_passage_sets_stay_out_of_the_mean(tmp_path, capsys):
    for name, queries in {"faq": QUERIES, "passages": [QUERIES[0] | {"answers": ["十元"]}]}.items():
        write(tmp_path / f"{name}.docs.jsonl", DOCUMENTS)
        write(tmp_path / f"{name}.queries.jsonl", queries)
    main(tmp_path)
    _, _, passages, mean, _ = capsys.readouterr().out.splitlines()
    assert passages.split() == ["passages", *["100.0%"] * 4, "-"]
    assert mean.split() == ["mean", "of", "1", "FAQ", "sets", *["50.0%"] * 5]


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(typer.BadParameter, match=r"docs\.jsonl"):
        main(tmp_path)
    write(tmp_path / "faq.docs.jsonl", DOCUMENTS)
    with pytest.raises(typer.BadParameter, match=r"faq\.queries\.jsonl"):
        main(tmp_path)
