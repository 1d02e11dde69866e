"""Reading files, with no database."""

import csv
import io
import zipfile
from datetime import date
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from domain import imports
from domain.errors import Invalid, TooLarge
from domain.imports import Task
from evals.files import ods, pdf, word, xls, xlsx
from tools.importing import cells, files, merging

FAQ = "问题,答案\r\n怎么退货,七天无理由\r\n"
quickly = settings(max_examples=60, derandomize=True, deadline=None)


def read(data, name="faq.csv", kind="knowledge", **task):
    return files.read(Task(kind=kind, name=name, **task), data.encode() if isinstance(data, str) else data)


def records(*arguments, **task):
    return {key: item["record"] for key, item in read(*arguments, **task).items.items()}


def answers(*arguments, **task):
    return {title: record["text"] for title, record in records(*arguments, **task).items()}


def causes(reading):
    return {skipped["row"]: skipped["cause"] for skipped in reading.skipped}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "gb18030", "utf-16"])
def test_a_template_saved_again_in_another_encoding_gives_the_same_entries(encoding):
    assert answers(FAQ.encode(encoding)) == {"怎么退货": "七天无理由"}


@pytest.mark.parametrize(
    "text",
    [
        FAQ.replace(",", ";"),
        FAQ.replace("退货", "退\0货\xa0"),
        FAQ.replace(",", "\t"),
        FAQ.replace("\r\n", "\r"),
        "sep=;\n" + FAQ.replace(",", ";"),
        "常见问题表,\n,\n" + FAQ + ",\n",
        "序号, 答案（必填） ,*問題\n1,七天无理由, 怎么退货\u3000\n",
        'Question,Answer,,\n"怎么退货","七天无理由",,',
    ],
)
def test_a_table_as_people_save_it_gives_the_same_entries(text):
    assert answers(text) == {"怎么退货": "七天无理由"}


def test_an_answer_merged_over_two_questions_belongs_to_both():
    rows = [["问题", "答案"], ["住宿标准", "500 元"], ["酒店能报多少", None], ["餐补", "80 元"], ["交通", None]]
    reading = read(data := xlsx(rows, ["B2:B3"]), "faq.xlsx")
    assert answers(data, "faq.xlsx") == {"住宿标准": "500 元", "酒店能报多少": "500 元", "餐补": "80 元"}
    assert reading.skipped == [{"sheet": "Sheet", "row": 5, "cause": "答案 is empty"}]


def test_a_question_merged_over_two_answers_gets_both():
    data = xlsx([["问题", "答案"], ["怎么退货", "先申请"], [None, "再寄回"]], ["A2:A3"])
    assert answers(data, "faq.xlsx") == {"怎么退货": "先申请\n再寄回"}


def test_identifiers_stay_as_they_were_typed():
    assert answers("问题,答案\n单号,159001810629457001\n区号,0010\n") == {"单号": "159001810629457001", "区号": "0010"}
    assert answers(xlsx([["问题", "答案"], ["分机", 123]]), "faq.xlsx") == {"分机": "123"}


@pytest.mark.parametrize(
    ("number", "code", "shown"),
    [
        (0.3, "0%", "30%"),
        (0.125, "0.00%", "12.5%"),
        (10, "0000", "0010"),
        (500, '"¥"#,##0.00;[Red]\\-"¥"#,##0.00', "¥500"),
        (500, '_ [$€-407]* #,##0.00_ ;_ * "-"??_ ', "€500"),
        (7, '0"天"', "7天"),
        (19.99, "0", "19.99"),
        (date(2027, 3, 1), 'yyyy"年"m"月"d"日"', "2027-03-01"),
    ],
)
def test_a_number_keeps_the_meaning_that_its_format_gives_it(number, code, shown):
    assert answers(xlsx([["问题", "答案"], ["多少", number]], formats={"B2": code}), "faq.xlsx") == {"多少": shown}
    assert answers(xls("多少", number, code), "faq.xls") == {"多少": shown}


@pytest.mark.parametrize(
    ("number", "shown", "saved"),
    [
        (0.3, "30%", "30%"),
        (0.125, "12,50 %", "12.5%"),
        (10, "0010", "0010"),
        (1500.5, "¥1,501", "¥1500.5"),
        (1500, "1.500,00 €", "1500€"),
        (-5, "(5.00)", "-5"),
        (19.99, "20", "19.99"),
        (0.5, "1/2", "0.5"),
        (12000, "1.20E+04", "12000"),
    ],
)
def test_an_ods_number_keeps_its_signs_and_is_not_rounded(number, shown, saved):
    assert answers(ods("多少", number, shown), "faq.ods") == {"多少": saved}


def test_accents_typed_as_two_characters_give_the_same_sku():
    one, other = (records(f"名称,价格\n{name},5", kind="products") for name in ("Caf\u00e9 au", "Cafe\u0301 au"))
    assert one == other


def test_larger_type_in_a_pdf_is_a_heading_and_ends_the_answer_before_it():
    data = pdf(
        [
            "问：能开发票吗",
            "答：可以，电子发票三天内发出。",
            "#保修多久？",
            "框架五年，面料一年。",
            "#运费",
            "满 99 元包邮。",
        ]
    )
    assert answers(data, "手册.pdf") == {
        "能开发票吗": "可以，电子发票三天内发出。",
        "保修多久？": "框架五年，面料一年。",
        "手册 · 运费": "满 99 元包邮。",
    }


def test_numbered_questions_are_entries_unless_they_are_steps_of_an_answer():
    lines = ["1. 怎么退货？", "七天无理由。", "2、Do you ship abroad?", "No."]
    expected = {"怎么退货？": "七天无理由。", "Do you ship abroad?": "No."}
    assert answers("\n".join(lines), "faq.txt") == answers(word(*lines), "faq.docx") == expected
    assert list(answers("问：灯不亮\n答：请检查\n1. 插电了吗？\n没有就插上。", "faq.txt")) == ["灯不亮"]


def test_a_code_that_the_spreadsheet_rounded_is_skipped_and_not_saved_wrong():
    reading = read(xlsx([["订单号", "状态"], [1.59001810629457e17, "已发货"]]), "o.xlsx", "orders")
    assert not reading.items
    assert "rounded a long number" in causes(reading)[2]


def test_every_row_that_is_not_imported_is_reported_with_its_cause():
    rows = [
        "标题行",
        "问题,答案",
        "甲,一",
        "甲,二",
        ",三",
        "乙,#REF!",
        "问题,答案",
        "丙,四,五",
        f"丁,{'长' * 8001}",
        "合计,3",
    ]
    reading = read("\n".join(rows))
    expected = {1: "above", 4: "row 3, which differs", 5: "问题 is empty", 6: "#REF!", 7: "repeats the header"}
    expected |= {8: "more cells", 9: "8000", 10: "a total"}
    assert list(reading.items) == ["甲"]
    assert {row: expected[row] in cause for row, cause in causes(reading).items()} == dict.fromkeys(expected, True)


def test_all_visible_sheets_are_read_and_the_others_reported():
    faq = [["问题", "答案"], ["甲", "一"]]
    data = xlsx(faq, more=[["答案", "问题"], ["二", "乙"]], notes=[["说明"], ["请填写"]], hidden=faq)
    assert answers(data, "faq.xlsx") == {"甲": "一", "乙": "二"}
    assert [skipped["sheet"] for skipped in read(data, "faq.xlsx").skipped] == ["notes", "hidden"]


def test_similar_questions_come_one_a_line_and_a_date_holds_through_its_day():
    (record,) = records('问题,答案,相似问,相似问2,有效期至\n甲,一,"乙\n丙",丁,2027年3月1日\n').values()
    assert (record["similar"], record["expires_at"]) == (["乙", "丙", "丁"], "2027-03-01T16:00:00+00:00")


def test_a_mapping_names_the_columns_that_are_not_known():
    text = "客户说,我们说,答案\n甲,一,旧\n"
    assert answers(text, mapping={"客户说": "question", "我们说": "answer"}) == {"甲": "一"}
    with pytest.raises(Invalid, match="no column was found for question among `客户说`"):
        read(text)
    with pytest.raises(Invalid, match="the fields of knowledge are"):
        read(text, mapping={"客户说": "price"})


_cell = st.text(st.sampled_from('ab退货,;"\t|\n 0'), max_size=8)


@quickly
@given(st.lists(st.tuples(_cell, _cell), max_size=8), st.sampled_from(",;\t"), st.sampled_from(["utf-8", "utf-16"]))
def test_each_row_of_any_table_is_either_imported_as_written_or_reported(rows, separator, encoding):
    csv.writer(out := io.StringIO(), delimiter=separator).writerows([("问题", "答案"), *rows])
    reading = read(out.getvalue().encode(encoding))
    filled = {n: (q.strip(), a.strip()) for n, (q, a) in enumerate(rows, 2) if q.strip() or a.strip()}
    imported = {p["row"]: (key, item["record"]["text"]) for key, item in reading.items.items() for p in item["places"]}
    assert sorted([*imported, *causes(reading)]) == list(filled)
    assert imported.items() <= filled.items()


@quickly
@given(st.integers(0, 10**10), st.sampled_from(["{:.2f}", "{:,.2f}", "¥{:,.2f}", "{:.2f}元/人"]))
def test_money_is_exact_however_it_is_spelled(cents, spelling):
    assert Decimal(cells.money(spelling.format(Decimal(cents) / 100))) * 100 == cents


@pytest.mark.parametrize(
    ("reader", "cell"),
    [
        (cells.money, "1.234"),
        (cells.money, "面议"),
        (cells.money, "-5"),
        (cells.day, "01/02/2027"),
        (cells.day, "3月1日"),
        (cells.day, "2027/5/1 10:099999999999999999999999999999"),
    ],
)
def test_an_unclear_value_is_never_guessed(reader, cell):
    with pytest.raises(ValueError, match=cell):
        reader(cell)


def test_rows_of_one_product_are_its_variants_and_rows_of_one_order_its_items():
    text = '编码,名称,出发日期,成人价,儿童价\nT1,云南,2027/3/1,"¥3,999",1999\nT1,云南,2027.3.8,4299元,\n'
    variants = records(text, kind="products")["T1"]["variants"]
    assert [(v["code"], v["prices"]) for v in variants] == [
        ("2027-03-01", {"adult": "3999.00", "child": "1999.00"}),
        ("2027-03-08", {"adult": "4299.00", "child": None}),
    ]
    reading = read("订单号,状态,商品\n01,待发货,茶\n01,待发货,杯\n02,待发货,茶\n02,已退款,杯\n", kind="orders")
    assert reading.items["01"]["record"]["items"] == [{"name": "茶"}, {"name": "杯"}]
    assert (list(reading.items), list(causes(reading))) == (["01"], [4, 5])


def test_some_prices_in_another_currency_do_not_change_the_currency_of_the_rest():
    old = {"sku": "T1", "name": "云南", "variants": [{"code": "v", "prices": {"adult": "700", "child": "350"}}]}
    with pytest.raises(ValueError, match="is priced in CNY"):
        merging.product(old, records("sku,name,price\nT1,云南,$99", kind="products")["T1"])
    whole = records("sku,name,price,child\nT1,云南,$99,$49", kind="products")["T1"]
    assert merging.product(old, whole)["currency"] == "USD"


@pytest.mark.parametrize("phone", ["13800000001.0", "'13800000001", "１３８００００００01", "138-0000-0001"])
def test_a_phone_number_is_the_same_contact_however_it_was_saved(phone):
    assert list(records(f"手机\n{phone}", kind="contacts")) == ["13800000001"]


def test_a_word_list_may_be_one_word_a_line():
    assert list(records("稳赚不赔\n包治,百病\n", "words.txt", "sensitive-words")) == ["稳赚不赔", "包治,百病"]


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("手册.md", "# 退货\n七天**无理由**。~~三天~~\n\n# 运费多少？\n满 99 元包邮。\n"),
        (
            "手册.html",
            "<nav>首页</nav><h1>退货</h1><p>七天<b>无理由</b>。<h2>运费多少？</h2>满 99 元包邮。<script>x</script>",
        ),
        ("手册.docx", word("#退货", "七天无理由。", "问：运费多少？", "答：满 99 元包邮。")),
        ("手册.docx", word("#退货", "七天无理由。", [["问题", "答案"], ["运费多少？", "满 99 元包邮。"]])),
    ],
    ids=["markdown", "html", "word", "word with a table"],
)
def test_a_document_is_cut_by_heading_and_by_question(name, data):
    assert answers(data, name) == {"手册 · 退货": "七天无理由。", "运费多少？": "满 99 元包邮。"}


def test_a_pdf_names_its_pages_and_reports_those_with_no_text():
    data = pdf(["住宿标准是 500 元一晚。"], [], ["问：餐补多少？", "答：每天 80 元。"])
    found = {title: (record["text"], record["source"]) for title, record in records(data, "差旅.pdf").items()}
    assert found == {
        "差旅": ("住宿标准是 500 元一晚。", "差旅.pdf, page 1"),
        "餐补多少？": ("每天 80 元。", "差旅.pdf, page 3"),
    }
    assert [skipped["sheet"] for skipped in read(data, "差旅.pdf").skipped] == ["page 2"]


@quickly
@given(st.lists(st.tuples(st.sampled_from(["好", "word ", "句子。", "\n", "x"]), st.integers(1, 900)), max_size=6))
def test_cutting_a_text_into_passages_loses_nothing(runs):
    text = "开头\n" + "".join(piece * times for piece, times in runs)
    passages = list(answers(text, "notes.txt").values())
    assert "".join("".join(passages).split()) == "".join(text.split())
    assert max(map(len, passages)) <= 800


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("scan.pdf", pdf([], ["2"]), "looks like a scan"),
        ("locked.pdf", pdf(["text"], password="secret"), "has a password"),
        ("empty.docx", word(), "has no text"),
        ("faq.csv", b" \r\n", "is empty"),
        ("faq.csv", b"\x89PNG\r\n\x1a\n\0\0\0\xff", "is not text"),
        ("faq.csv", '问题,答案\n甲,"一\n乙,二\n', "row 2 has a quotation mark"),
        ("faq.csv", "question,answer\nWhen?,It’s open".encode("cp1252"), "save it as UTF-8"),
        ("faq.xlsx", FAQ, "not really a .xlsx"),
        ("faq.doc", FAQ, "a .doc file cannot be imported"),
    ],
    ids=lambda value: value if isinstance(value, str) and value.isascii() else "",
)
def test_a_file_that_cannot_be_read_is_refused_with_its_cause(name, data, cause):
    with pytest.raises(Invalid, match=cause):
        read(data, name)


def test_files_over_a_limit_are_refused(monkeypatch):
    with pytest.raises(TooLarge, match="stray cell"):
        read(xlsx([["问题", "答案"], *[[]] * 9_000, {"XFD": "x"}]), "faq.xlsx")
    monkeypatch.setattr(imports, "ROWS", 1)
    with pytest.raises(TooLarge, match="more than 1 rows"):
        read(FAQ + "甲,一\n")
    monkeypatch.setattr(imports, "UNPACKED_BYTES", 10_000)
    with zipfile.ZipFile(out := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/workbook.xml", " " * 10_001)
    with pytest.raises(TooLarge, match="unpacks to more"):
        read(out.getvalue(), "faq.xlsx")
