import csv
import io
import json
import re
import zipfile
from contextlib import suppress
from decimal import Decimal

import pytest
import xlsxwriter
from hypothesis import given, settings
from hypothesis import strategies as st

from common.errors import Refusal
from common.tables import MAX_BYTES, Column, limits, read_table, write_xlsx

COLUMNS = [Column("id", ("编号",)), Column("time limit", ("时限",)), Column("note", required=False)]
quick = settings(derandomize=True, deadline=None, max_examples=100, database=None)
cells = st.text(st.sampled_from("ab 7,;\t\"'\n=中文，😀\u2028{"), max_size=12)
bodies = st.lists(st.tuples(cells, cells), min_size=1, max_size=5)


def read(content, name="t.csv", **options):
    content = content.encode() if isinstance(content, str) else content
    return read_table(content, name, COLUMNS, **options)


def shown(rows):
    return [(row.number, row.text("id"), row.text("time limit")) for row in rows]


def workbook(**sheets):
    output = io.BytesIO()
    with xlsxwriter.Workbook(output, {"in_memory": True}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for corner, values in rows.items():
                sheet.write_row(corner, values)
    return output.getvalue()


def archive(members):
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as zipped:
        for name, content in members.items():
            zipped.writestr(name, content)
    return output.getvalue()


@quick
@given(
    bodies,
    st.sampled_from(",;\t"),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "gb18030"]),
    st.sampled_from([["id", "time limit"], [" ID ", "Time_Limit"], ["编 号", "时限"]]),
    st.sampled_from([[], [[]], [["id"], ["", ""], ["第 1 批, 2026"]]]),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
def test_text_reads_the_same_however_it_is_saved(body, separator, encoding, header, top, quoting):
    stream = io.StringIO()
    rows = [[f"测试用例{a}", b] for a, b in body]
    csv.writer(stream, delimiter=separator, quoting=quoting).writerows([*top, header, [], *rows])
    expected = [(n, a.strip(), b.strip()) for n, (a, b) in enumerate(rows, len(top) + 3)]
    assert shown(read(stream.getvalue().encode(encoding))) == expected


@quick
@given(bodies, st.booleans())
def test_json_lines_keep_every_text(body, escaped):
    lines = [json.dumps({"编号": f"x{a}", "TimeLimit": b}, ensure_ascii=escaped) for a, b in body]
    expected = [(2 * n + 1, f"x{a}".strip(), b.strip()) for n, (a, b) in enumerate(body)]
    assert shown(read("\r\n\r\n".join(lines), "t.jsonl")) == expected


@settings(quick, max_examples=8)
@given(bodies)
def test_a_written_workbook_reads_back(body):
    rows = [[f"x{a}", b] for a, b in body]
    expected = [(n, a.strip(), b.strip()) for n, (a, b) in enumerate(rows, 2)]
    assert shown(read(write_xlsx(["id", "time limit"], rows), "t.xlsx")) == expected


@quick
@given(st.sampled_from([b"", b"id,time limit\n", b'{"id":1,"time limit":']), st.binary(max_size=40))
def test_any_bytes_give_rows_or_a_refusal(start, rest):
    with suppress(Refusal):
        for row in read(start + rest):
            assert "\0" not in row.text("id")
            assert (number := row.decimal("time limit")) is None or number.is_finite()


def test_an_empty_cell_is_left_out_and_takes_typed_text_from_its_column():
    content = write_xlsx(["id", "time limit"], [["一二三四五六", ""], ["b"], ["", 0]])
    sheet = zipfile.ZipFile(io.BytesIO(content)).read("xl/worksheets/sheet1.xml").decode()
    styles = dict(re.findall(r'<c r="(\w+)" s="(\d)"', sheet))
    assert list(styles) == ["A1", "B1", "A2", "A3", "B4"]
    columns = re.findall(r'<col [^>]*width="(\d+)[.\d]*" style="(\d)"', sheet)
    assert columns == [("14", styles["A2"]), ("12", styles["A2"])]


def test_written_text_never_becomes_a_formula_a_link_or_markup():
    texts = ["=1+1", "{=A1}", "https://example.org", "<r>a&b</r>", "007", "a\r\nb_x000D_"]
    content = write_xlsx(["id", "time limit"], [[text, 7] for text in texts])
    sheet = zipfile.ZipFile(io.BytesIO(content)).read("xl/worksheets/sheet1.xml")
    assert b"<f" not in sheet
    assert b"hyperlink" not in sheet
    assert b'state="frozen"' in sheet
    assert shown(read(content)) == [(n, text, "7") for n, text in enumerate(texts, 2)]


def test_text_too_long_for_a_workbook_is_refused_not_cut():
    with pytest.raises(Refusal, match="row 2, column “id”"):
        write_xlsx(["id"], [["x" * 32_768]])


def test_a_workbook_is_read_from_the_sheet_that_holds_the_table():
    data = {"B3": ["A title"], "B5": ["编号", "时限"], "B7": [7.0, 0.1 + 0.2]}
    assert shown(read(workbook(cover={"A1": ["id"]}, data=data))) == [(7, "7", "0.3")]


def test_a_table_on_two_sheets_is_refused_not_half_read():
    data = {"A1": ["id", "time limit"], "A2": [1, 2]}
    with pytest.raises(Refusal, match="several sheets: one, two"):
        read(workbook(one=data, two=data))


def test_an_ods_file_is_read():
    def row(*texts):
        cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
        return f"<table:table-row>{''.join(map(cell.format, texts))}</table:table-row>"

    table = f'<table:table table:name="a">{row("id", "时限")}{row("甲", "5")}</table:table>'
    members = {
        "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
        "META-INF/manifest.xml": "<manifest:manifest/>",
        "content.xml": f"<office:document-content>{table}</office:document-content>",
    }
    assert shown(read(archive(members), "t.ods")) == [(2, "甲", "5")]


@pytest.mark.parametrize("corner", ["XFD1048576", "Z250000"])
def test_a_stray_far_cell_is_refused_without_exhausting_memory(corner):
    with pytest.raises(Refusal, match="too large"):
        read(workbook(data={"A1": ["id", "time limit"], corner: [1]}))


def test_a_workbook_that_unpacks_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "MAX_UNPACKED_BYTES", 1000)
    with pytest.raises(Refusal, match="too large"):
        read(archive({"xl/sharedStrings.xml": " " * 1001}))


@pytest.mark.parametrize(
    "content", [b"PK\x03\x04cut", b"\xd0\xcf\x11\xe0cut", archive({"word/document.xml": ""})]
)
def test_a_damaged_workbook_is_named_as_such(content):
    with pytest.raises(Refusal, match="damaged"):
        read(content)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "no rows of data"),
        ("id,time limit\n,\n", "no rows of data"),
        ("1,2\n", "no header row"),
        ("Title\nid,note\n1,2", "row 2: These columns are missing: time limit"),
        ("id,time limit,时限\n1,2,3", "row 1, column “时限”.*twice"),
        ("id,time limit\n1,2\n3,4,5", "row 3, column “3”.*more cells"),
        ("id,time limit,note\n1,a, b,\n2,c,", "row 2, column “4”.*more cells"),
        ('id,time limit\n"a\nb",2\n3,"4\n5,6', "row 3, column “time limit”.*quotation"),
        ('id,time limit\n"a"b,2', "row 2, column “id”.*quotation"),
        ("id,时限\n1,a\0b", "row 2, column “时限”.*U\\+0000"),
        ('{"id": "\\ud800", "time limit": 1}', "row 1, column “id”.*U\\+D800"),
        ('\n{"id": 1, "time limit": NaN}', "row 2, column “time limit”.*NaN"),
        ('{"id": 1, "id": 2, "time limit": 1}', "row 1, column “id”.*twice"),
        ('{"id": {"a": 1}, "time limit": 1}', "row 1, column “id”.*flat list"),
        ('{"id": 1, "time limit": 1}\n{"id":', "row 2: The JSON breaks"),
        ('{"id": 1, "time limit": 1}\n[1]', "row 2: This is not a JSON object"),
        ('{"id": 1}', "row 1: These columns are missing: time limit"),
        ('{"id": 1e99999999999999999999}', "row 1: The number is too large"),
    ],
)
def test_bad_input_is_refused_with_its_place(content, message):
    with pytest.raises(Refusal, match=message):
        read(content)


@pytest.mark.parametrize(
    ("build", "message"),
    [
        (lambda: b"x" * (MAX_BYTES + 1), "larger than 100 MB"),
        (lambda: "id,time limit\n" + "1,2\n" * (limits.MAX_ROWS + 1), "at most 100000 rows"),
        (lambda: "id,time limit" + ",x" * 999, "at most 1000 columns"),
        (lambda: "id,time limit\n1," + "x" * 200_000, "column “time limit”.*100000 characters"),
        (lambda: '{"x":' + "[" * 20 + "]" * 20 + "}", "nest at most 20"),
        (lambda: '{"x":' + "[" * 100_000, "nest at most 20"),
    ],
)
def test_input_past_a_limit_is_refused(build, message):
    with pytest.raises(Refusal, match=message):
        read(build())


def test_trailing_separators_short_rows_and_repeated_headers_are_harmless():
    assert shown(read("id,time limit\n1,2,\n3,4,")) == [(2, "1", "2"), (3, "3", "4")]
    assert shown(read("id,time limit\n1\nid,time limit\n3,4")) == [(2, "1", ""), (4, "3", "4")]


def test_a_named_encoding_is_obeyed():
    content = "id,time limit\ncafé,1".encode("cp1252")
    assert read(content, encoding="cp1252")[0].text("id") == "café"
    for encoding in (None, "utf-8", "nonsense", "hex"):
        with pytest.raises(Refusal, match="encoding"):
            read(content, encoding=encoding)


def test_a_json_list_gives_several_texts_and_never_one():
    (row,) = read('{"id": ["a", " ", 7.0], "time limit": null, "other": {"x": NaN}}')
    assert (row.texts("id"), row.texts("note"), row.decimal("time limit")) == (["a", "7"], [], None)
    assert (row.has("time limit"), row.has("note"), row.unread_columns) == (True, False, ["other"])
    with pytest.raises(Refusal, match="not a list"):
        row.text("id")


def number(*column):
    return read("id;time limit\n" + "".join(f"x;{c}\n" for c in column))[0].decimal("time limit")


@pytest.mark.parametrize(
    ("column", "expected"),
    [
        (["1.234", "0.5"], "1.234"),
        (["0,450"], "0.45"),
        (["1,234.5"], "1234.5"),
        (["1.234,5"], "1234.5"),
        (["1\u202f234"], "1234"),
        (["１２．５"], "12.5"),
        (["−5e-1"], "-0.5"),
        (["1,234", "2,5"], "1.234"),
    ],
)
def test_numbers_are_read_as_people_write_them(column, expected):
    assert number(*column) == Decimal(expected)


@pytest.mark.parametrize(
    "column", [["1,234"], ["1.234"], ["1.234", "2,5"], ["1,234", "2,5", "2.5"]]
)
def test_an_ambiguous_number_is_refused(column):
    with pytest.raises(Refusal, match=r"row 2, column “time limit”.*ambiguous"):
        number(*column)


@pytest.mark.parametrize("cell", ["NaN", "inf", "1_0", "10²", "45%", "1 2", ".", "1e400", "1.2.3"])
def test_what_is_not_a_usable_number_is_refused(cell):
    with pytest.raises(Refusal, match="row 2, column “time limit”"):
        number(cell)


def test_only_rows_with_the_same_texts_share_what_was_read_of_them():
    lines = [{"id": "a", "time limit": limit} for limit in ("1", "2", "1", 1, True, ["1"])]
    rows = read("\n".join(map(json.dumps, lines)), "t.jsonl")

    def limit_of(row):
        return row.number, row.text("time limit")

    found = [row.memoized(limit_of, ["time limit"]) for row in rows]
    assert found == [(1, "1"), (2, "2"), (1, "1"), (4, "1"), (5, "true"), (6, "1")]
