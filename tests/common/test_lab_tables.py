"""Tables as labs save them: totals, units, formats, several sheets, and doubtful numbers."""

import io
import json
from datetime import date, time
from decimal import Decimal

import pytest
import xlsxwriter
import xlwt
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

from common.errors import Refusal
from labsite.cli import main
from scoring.loggers import read_log
from tests.common.test_tables import archive, number, quick, read, shown, workbook
from tests.methods.voice.test_voice_sheets import read as read_cases
from tests.methods.voice.test_voice_sheets import read_results

DATA = "id,time limit,note\nA1,5,x\nA2,7,y\n"


def command(tmp_path, name, *texts, options=()):
    paths = [tmp_path / f"{n}.csv" for n, _text in enumerate(texts)]
    for path, text in zip(paths, texts, strict=True):
        path.write_text(text)
    result = CliRunner().invoke(main, [name, *map(str, paths), "--json", *options])
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def logged(text):
    return [dict(each.values) for each in read_log(text.encode(), "log").measurements]


@pytest.mark.parametrize(
    "footer",
    [
        "合计,12,",
        "Total:,12,100%",
        ",平均值,6\n,最大值,7",
        "共 2 条",
        "3,最大值,7",
        "Average,6,\n\n制表人：张三,,审核：李四",
        "测试人：,张三",
        "Exported by LabSoft 3.1",
        "小计,12\n总计,12,,,",
    ],
)
def test_totals_and_footers_under_a_table_are_not_data(footer):
    assert shown(read(DATA + footer)) == shown(read(DATA))


@pytest.mark.parametrize(
    "rows",
    [
        "合计,1,x",
        "3,1,合计",
        "total,1,\nA3,1,",
        "reverse,1,\nmax,1,",
        "备注：开会,1,x",
        "totally,1,",
        "count_2,a,",
    ],
)
def test_a_row_that_only_looks_like_a_footer_is_data(rows):
    assert len(read(DATA + rows)) == 3 + rows.count("\n")


def test_a_command_names_the_row_that_it_took_for_totals(tmp_path):
    found = command(tmp_path, "agreement", "id,a,b\nc1,1,0\nc2,0,0\nTotal,1,0\n")
    assert found["cases"] == 2
    assert found["notes"][0].endswith("were not read: 4.")


def test_a_loggers_statistics_are_passed_over_with_a_note():
    text = "序号,时间,温度(℃)\n1,2026-03-04 09:00,22\n,最大值,22\n,平均值,22\n"
    log = read_log(text.encode(), "log")
    assert len(log.measurements) == 1
    assert "3, 4" in log.notes[-1]


def test_absolute_humidity_is_not_the_rooms_humidity():
    text = "Time,Rel. humidity (%),Abs. humidity (g/m³)\n2026-03-04 09:00,45,8.9\n"
    assert logged(text) == [{"humidity": 45}]


@pytest.mark.parametrize(
    ("heading", "rows", "expected"),
    [
        ("Value", ["00,41.5,dBA", "01,57.5,dBA"], [{"noise": 41.5}, {"noise": 57.5}]),
        ("Light", ["00,900,lx", "01,1.5,klx"], [{"illuminance": 900}, {"illuminance": 1500}]),
        ("读数", ["00,22,℃", "00,45,%RH"], [{"temperature": 22, "humidity": 45}]),
    ],
)
def test_a_column_of_units_says_what_each_reading_is(heading, rows, expected):
    text = "".join(f"\n2026-03-04 09:{row}" for row in rows)
    assert logged(f"Time,{heading},Unit{text}") == expected


def test_a_reading_in_an_unknown_unit_is_refused():
    with pytest.raises(Refusal, match=r"row 3, column “Unit”.*dBC"):
        logged("Time,Noise,Unit\n2026-03-04 09:00,40,dBA\n2026-03-04 09:01,60,dBC")


@pytest.mark.parametrize(
    "table",
    [
        "耗时,单位\nC1,好,35000,ms",
        "seconds,unit\nC1,好,35000,毫秒",
        "单位,耗时\nC1,好,ms,35000",
        "seconds,送检单位\nC1,好,35,某公司",
        "milliseconds\nC1,好,35 s",
        "seconds\n,,(ms)\nC1,好,35000",
    ],
)
def test_a_time_is_read_in_the_unit_that_the_file_gives(table):
    assert read_results(f"id,reply,{table}")[0].seconds == 35


@pytest.mark.parametrize("separator", ",;")
def test_milliseconds_that_could_be_thousands_are_refused(separator):
    text = "id,reply,milliseconds\nC1,好,35.000\nC2,好,36.000".replace(",", separator)
    with pytest.raises(Refusal, match=r"“35\.000” is ambiguous\. Write 35 or 35000"):
        read_results(text)


@pytest.mark.parametrize("other", ["", ",22.5"])
def test_lux_that_could_be_thousands_are_refused(other):
    rows = "".join(f"\n2026-03-04 09:0{n},{lux}{other}" for n, lux in enumerate(["500", "1.250"]))
    with pytest.raises(Refusal, match=r"row 3.*ambiguous"):
        logged(f"time,lux{other and ',temp'}{rows}")


def test_a_lone_number_that_could_be_a_thousand_is_refused_with_both_spellings():
    with pytest.raises(Refusal, match=r"Write 1\.25 or 1250"):
        number("1.250")
    with pytest.raises(Refusal, match=r"Write 1\.2340 or 1234"):
        number("1.234")


def test_three_decimals_are_read_where_nothing_else_can_be_meant():
    assert number("1.250", "0.5") == Decimal("1.25")
    assert read("id,time limit\na,1.250\nb,2.375")[0].decimal("time limit") == Decimal("1.25")
    assert logged("time,pressure\n2026-03-04 09:00,101.325") == [{"pressure": Decimal("101.325")}]


@quick
@given(st.lists(st.integers(1, 999_999), min_size=1, max_size=4), st.sampled_from(".,"))
def test_grouped_digits_are_never_read_as_a_thousandth(values, mark):
    try:
        found = number(*(f"{value:,}".replace(",", mark) for value in values))
    except Refusal:
        assert values[0] > 999
    else:
        assert found == values[0]


def formatted(value, code):
    with xlsxwriter.Workbook(output := io.BytesIO(), {"in_memory": True}) as book:
        book.add_worksheet("cover").write("B2", 1, book.add_format({"num_format": "0.0"}))
        sheet = book.add_worksheet()
        sheet.write_row("A1", ["id", "time limit"])
        sheet.write_row("A2", [value, value], book.add_format({"num_format": code}))
    return output.getvalue()


@pytest.mark.parametrize(
    ("value", "code", "text"),
    [
        (0.5, 9, "50%"),
        (time(8, 30), 20, "8:30"),
        (date(2026, 3, 4), 'm"月"d"日"', "3月4日"),
        (7, "000", "007"),
        (-1234.5, '#,##0.00"元";[Red]\\(#,##0.00\\)', "(1,234.50)"),
    ],
)
def test_a_text_cell_is_read_as_the_spreadsheet_shows_it(value, code, text):
    assert read(formatted(value, code))[0].text("id") == text


def test_a_number_keeps_the_digits_that_its_format_hides():
    [row] = read(formatted(1.256, "0.0"))
    assert (row.text("id"), row.decimal("time limit")) == ("1.3", Decimal("1.256"))


def test_xls_and_ods_cells_are_read_as_shown_too():
    book, output = xlwt.Workbook(), io.BytesIO()
    sheet = book.add_sheet("a")
    for column, heading in enumerate(["id", "time limit"]):
        sheet.write(0, column, heading)
        sheet.write(1, column, 0.5, xlwt.easyxf(num_format_str="0.0%"))
    book.save(output)
    cell = "<table:table-cell office:value-type={}><text:p>{}</text:p></table:table-cell>"
    header = "".join(cell.format('"string"', heading) for heading in ("id", "time limit"))
    half = cell.format('"percentage" office:value="0.5"', "50.0%")
    rows = "".join(f"<table:table-row>{cells}</table:table-row>" for cells in (header, half * 2))
    ods = {
        "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
        "META-INF/manifest.xml": "<manifest:manifest/>",
        "content.xml": f'<table:table table:name="a">{rows}</table:table>',
    }
    for content in (output.getvalue(), archive(ods)):
        [row] = read(content)
        assert (row.text("id"), row.decimal("time limit")) == ("50.0%", Decimal("0.5"))


def test_humidity_formatted_as_per_cent_is_read_in_full():
    with xlsxwriter.Workbook(output := io.BytesIO(), {"in_memory": True}) as book:
        sheet = book.add_worksheet()
        sheet.write_row("A1", ["时间", "湿度"])
        sheet.write("A2", 46085.375, book.add_format({"num_format": "m/d h:mm"}))
        sheet.write("B2", 0.455, book.add_format({"num_format": "0%"}))
    [reading] = read_log(output.getvalue(), "log").measurements
    assert (reading.time.isoformat(), reading.values) == ("2026-03-04T09:00:00", {"humidity": 45.5})


@pytest.mark.parametrize("word", ["状态", "通", "失", "小时"])
def test_a_gb18030_file_with_one_or_two_characters_is_read(word):
    assert read(f"id,time limit\n{word},1".encode("gb18030"))[0].text("id") == word


@pytest.mark.parametrize("word", ["café", "°C", "α", "µs ±1", "Привет", "nǐ hǎo"])
def test_a_utf_8_file_with_a_few_letters_is_not_taken_for_chinese(word):
    assert read(f"id,time limit\n{word},1")[0].text("id") == word


def test_each_sheet_may_hold_one_skills_cases():
    content = workbook(
        空调={"A1": ["编号", "话术", "意图"], "A2": ["a", "太热了", "cool"]},
        说明={"A1": ["仅供内部使用"]},
        导航={"A1": ["意图", "编号", "话术"], "A2": ["go", "n", "回家"], "A3": ["go", "A", "走"]},
    )
    cases, [(_row, problem)] = read_cases(content, "t.xlsx")
    assert [(c.key, c.skill, c.turns) for c in cases] == [
        ("a", "climate", ("太热了",)),
        ("n", "navigation", ("回家",)),
    ]
    assert problem == "t.xlsx [导航], row 3: The id A is already in row 2 (空调)."


@pytest.mark.parametrize("second", ["d1,2", ",第二轮", "d1-2,2"])
def test_a_dialogue_may_take_a_row_for_each_turn(second):
    text = "编号,轮次,话术,意图,技能,槽位\nd1,1,找饭店,search,导航,kind=food\n"
    (first, other), problems = read_cases(f"{text}{second},第二个,go,,\nd2,1,开窗,open,空调,")
    assert (first.key, first.turns, first.skill) == ("d1", ("找饭店", "第二个"), "navigation")
    assert (first.intents, first.slots, other.turns, problems) == (("go",), {}, ("开窗",), [])


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("d1,1,甲,a\nd1,3,乙,b", "row 3, column “轮次”: This should be turn 2"),
        ("d1,2,甲,a", "row 2, column “轮次”: This should be turn 1"),
        ("d1,1,甲,a\nd1,2,乙,", "row 3, column “意图”: A dialogue's last turn needs expectations"),
    ],
)
def test_a_broken_dialogue_gives_no_case(rows, message):
    cases, [(_row, problem)] = read_cases(f"编号,轮次,话术,意图\n{rows}")
    assert not cases
    assert message in problem


def test_a_word_for_both_a_skill_and_its_group_follows_its_column():
    for heading, expected in [("二级技能", "calendar/reminder"), ("一级技能", "calendar")]:
        [case], _problems = read_cases(f"话术,意图,{heading}\n八点叫我,remind,提醒")
        assert case.skill == expected


def test_rootcause_takes_a_label_in_any_case_or_width_for_one(tmp_path):
    def table(broken):
        skills = ["navigation", "NAVIGATION", "Ｎａｖｉｇａｔｉｏｎ", *["music"] * 3] * 20
        rows = (f"c{n},{s},{int(not broken or s == 'music')}" for n, s in enumerate(skills))
        return "\n".join(["id,skill,passed", *rows])

    [cause] = command(tmp_path, "rootcause", table(False), table(True))["causes"]
    assert (cause["where"], cause["cases"]) == ({"skill": "navigation"}, 60)


def test_grade_takes_a_case_in_any_case_or_width_for_one(tmp_path):
    rows = "".join(f"\n{key},5.3.1.1.1,fail" for key in ("nav", "NAV", "ｎａｖ"))
    options = ("--standard", "gbz-177.3")
    found = command(tmp_path, "grade", f"case,requirements,outcome{rows}", options=options)
    assert found["requirements"]["5.3.1.1.1"] == "not met"
