"""Loggers' exports, in small files of our own with the makers' layouts."""

import json
from datetime import UTC, datetime, timedelta
from decimal import Decimal

import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

from common.errors import Refusal
from common.tables import write_xlsx
from labsite.cli import main
from scoring.loggers import AmbiguousDates, UnknownLayout, read_log

NINE = "2026-03-14T09:00:00"


def read(content, **options):
    log = read_log(content.encode() if isinstance(content, str) else content, "log", **options)
    return [(m.time.isoformat(), *map(float, m.values.values())) for m in log.measurements]


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (
            '\ufeff"Plot Title: Lab"\n"#","Date Time, GMT+08:00","Temp, °F (LGR S/N: 1)",'
            '"Intensity, lum/ft² (LGR S/N: 1)","Stopped (LGR S/N: 1)"\n'
            "1,03/14/26 12:00:00 AM,68.000,50,\n2,03/14/26 01:00:02 PM,,,Logged\n",
            ("2026-03-14T00:00:00+08:00", 20, 538.196),
        ),
        (
            "Lab,Time,Fahrenheit(°F),Humidity(%rh),Dew Point(°F),Serial Number\r\n"
            "1,2026-03-14 09:00:00,77,45,54,007\r\n".encode("latin-1"),
            (NINE, 25, 45),
        ),
        (
            "Note: All temperatures are in Degree Fahrenheit.\nTime Base:  UTC-05:00\n"
            'Description: "Room\n\nLogging Summary,Temp,Humi\nHighest:, 77, 45\n'
            "Start Time: 2026/03/14 09:00:00\n\nDate,Time,Temperature,Humidity\n"
            "2026/03/14,09:00:00, 77, 45\n",
            (f"{NINE}-05:00", 25, 45),
        ),
        (
            "Date/Time,Date/Time,No.1,No.2,No.3,No.4\n"
            "Date/Time,Date/Time,ch1,ch2,ch3,Cumulative Illuminance\n,,lx,°C,%,lxh\n"
            "2026-03-14 09:00:00,46095.375,500,22,45,9\n".encode("latin-1"),
            (NINE, 22, 45, 500),
        ),
        (
            "一号测试间\n时间,温度(℃),气压(hPa),噪声dB(A)\n"
            "2026年3月14日 上午9:00,22,1013.2,40\n".encode("gb18030"),
            (NINE, 22, 101.32, 40),
        ),
        ("time;temp;Pressure [mbar]\n14.03.2026 09:00;22,125;1000,5\n", (NINE, 22.125, 100.05)),
        ("time,pressure_Pa,light_fc\n14 Mar 2026 9:00,101325,10\n", (NINE, 101.325, 107.639)),
        ("Time,Temperature,Humidity\ndate,°F,%\n2026-03-14 09:00,77°F,--\n", (NINE, 25)),
        ("Time,Noise,Humidity\n,-,%\n2026-03-14 09:00,40,45\n", (NINE, 45, 40)),
        ('{"time": "2026-03-14T09:00:00Z", "noise": 40.5}\n', (f"{NINE}+00:00", 40.5)),
        (write_xlsx(["时间", "湿度"], [["2026-03-14 09:00:00", 45]]), (NINE, 45)),
    ],
    ids=range(11),
)
def test_each_layout_gives_its_readings_in_the_standards_units(content, expected):
    assert read(content) == [expected]


@settings(max_examples=60, derandomize=True, deadline=None)
@given(
    st.datetimes(*map(datetime.fromisoformat, ["2001-01-01", "2090-01-01"])),
    st.sampled_from(["%d/%m/%Y %X", "%m/%d/%y %I:%M:%S %p", "%Y.%m.%d %X", "%b %d, %Y %X"]),
)
def test_a_date_is_read_rightly_or_refused_as_ambiguous(time, form):
    content, expected = f"time;noise\n{time:{form}};40\n", [(f"{time:%Y-%m-%dT%X}", 40)]
    try:
        found = read(content)
    except AmbiguousDates:
        assert time.day <= 12
        found = read(content, date_order="dmy" if form.startswith("%d") else "mdy")
    assert found == expected


def test_a_later_row_settles_the_date_order():
    content = "time,noise\n03/04/2026 09:00,40\n"
    with pytest.raises(AmbiguousDates, match=r"row 2.*2026-03-04 or 2026-04-03"):
        read(content)
    assert read(content + "13/04/2026 09:00,40\n")[0][0].startswith("2026-04-03")


def test_the_logs_order_places_the_hour_that_summer_time_repeats():
    rows = "".join(f"2025-10-26 {clock},40\n" for clock in ("01:30", "02:30", "02:30", "03:30"))
    log = read_log(f"time,noise\n{rows}".encode(), "log", zone="Europe/Berlin")
    first = datetime(2025, 10, 25, 23, 30, tzinfo=UTC)
    assert [m.time for m in log.measurements] == [first + timedelta(hours=n) for n in range(4)]
    with pytest.raises(Refusal, match="came twice"):
        read("time,noise\n2025-10-26 02:30,40\n", zone="Europe/Berlin")


def test_an_unknown_layout_is_read_once_its_columns_are_mapped():
    content = "Export\nZeit,A,B\n2026-03-14 09:00,1,68\n"
    with pytest.raises(UnknownLayout) as refusal:
        read(content)
    assert refusal.value.headings == ["Zeit", "A", "B"]
    assert read(content, mapping={"temperature": "b"}, units={"temperature": "F"}) == [(NINE, 20)]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("time,Temp 1,Temp 2\n2026-03-14 09:00,1,2\n", "same quantity"),
        ("time,pressure\n2026-03-14 09:00,1013\n", "row 2, column “pressure”.*its unit"),
        ("time,noise\nsoon,40\n2026-03-14 09:00,40\n", "row 2, column “time”"),
        ("time,noise\n2026-02-30 09:00,40\n", "not a date"),
        ("time,noise\n2026-03-14,40\n", "not a date with a time"),
        ("time,noise\n2026-03-14 09:00Z,40\n2026-03-14 10:00,40\n", "row 3.*offset"),
        ("time;temp;lux\n2026-03-14 09:00;22,5;1.200\n", "ambiguous"),
        ("", "no table"),
    ],
)
def test_a_bad_log_is_refused_with_its_cause(content, message):
    with pytest.raises(Refusal, match=message):
        read(content)


def test_the_command_lists_readings_and_excursions(tmp_path):
    file = tmp_path / "log.csv"
    file.write_text("time,temp,lux,noise\n2026-03-14 09:00,35,6000,54.9\n2026-03-14 09:05,15,,55\n")

    def run(*options):
        return CliRunner().invoke(main, ["environment", str(file), *options])

    found = json.loads(run("--json", "--zone", "Asia/Shanghai").stdout)
    assert found["readings"][1] == {
        "time": "2026-03-14T09:05:00+08:00",
        "temperature": 15,
        "noise": 55,
    }
    outside = [(e["quantity"], Decimal(e["value"])) for e in found["excursions"]]
    assert outside == [("illuminance", 6000), ("noise", 55)]
    assert "No reading is out of range" in run("--outdoor", "--column", "noise=").stdout
    assert run("--zone", "Mars").exit_code == 2
