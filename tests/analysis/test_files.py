"""One table, saved and typed in many ways, must read the same or say what is wrong and where."""

import io
import re
import zipfile
from datetime import date

import numpy as np
import openpyxl
import pytest

from fisher_lda import InputError, datasets
from fisher_lda._input.files import large
from fisher_lda.analysis.spreadsheet import analyse, preview, read_samples

X = datasets.iris().X[::5] * [1, 1, 1000, 1] + [0, 0, 0.5, 0]
CODES = np.arange(30) // 10
HEADER = ["花萼长", "花萼宽", "花瓣长", "花瓣宽", "品种"]
ROWS = [[*row, "甲乙丙"[k]] for row, k in zip(X.tolist(), CODES, strict=True)]


def text(rows=ROWS, header=HEADER, sep=",", number=str, end="\n"):
    cells = (
        [number(c) if isinstance(c, float) else str(c) for c in row] for row in [header, *rows]
    )
    return "".join(sep.join(row) + end for row in cells)


def workbook(*sheets, merge=()):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for rows in sheets:
        page = book.create_sheet(f"表{len(book.worksheets) + 1}")
        for row in rows:
            page.append(row)
    for area in merge:
        page.merge_cells(area)
    book.save(saved)
    return saved.getvalue()


def repacked(data, pattern, replacement):
    saved = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(saved, "w") as new:
        for part in old.namelist():
            new.writestr(part, re.sub(pattern, replacement, old.read(part)))
        new.writestr("padding", bytes(5 << 20))  # so that it is streamed
    return saved.getvalue()


def changed(row, column, cell):
    """The table with one cell replaced, in the sheet's own row numbers."""
    rows = [list(cells) for cells in ROWS]
    rows[row - 2][column] = cell
    return text(rows)


def with_column(name, cells):
    return text([[cell, *row] for cell, row in zip(cells, ROWS, strict=True)], [name, *HEADER])


def read(content, label="品种", **options):
    return read_samples(
        "t", content.encode() if isinstance(content, str) else content, label, **options
    )


def comma(value):
    return str(value).replace(".", ",")


SAVED = {
    "Excel or WPS CSV in China": text(end="\r\n").encode("gbk"),
    "Excel CSV UTF-8": text(end="\r\n").encode("utf-8-sig"),
    "Excel Unicode text": text(sep="\t", end="\r\n").encode("utf-16"),
    "old Mac": text(end="\r"),
    "decimal commas": text(sep=";", number=comma),
    "quoted decimal commas": text(number=lambda v: f'"{comma(v)}"'),
    "thousands": text(number=lambda v: f'"{v:,}"'),
    "German thousands": text(
        sep=";", number=lambda v: f"{v:_}".replace(".", ",").replace("_", ".")
    ),
    "French thousands": text(sep="\t", number=lambda v: comma(f"{v:_}").replace("_", "\u202f")),
    "percentages": text(number=lambda v: f"{v * 100:.0f}%"),
    "units": text(number=lambda v: f"{v} cm"),
    "full-width": text(sep="，", number=lambda v: "".join(chr(ord(c) + 0xFEE0) for c in str(v))),
    "aligned with spaces": text(sep="   "),
    "padded": text(sep=" , ", number=lambda v: f'"{v}"'),
    "declared separator": "sep=|\r\n" + text(sep="|"),
    "titles": "鸢尾花,,,,\n样本数,30,,,\n,,,,\n\n" + text(),
    "empty rows and columns": text(end=",,\n,,,,,,\n"),
    "a row that numbers the columns": text([["（1）", "(2)", "(3)", "(4)", "(5)"], *ROWS]),
    "the same after a stub": text([["栏次", 1, 2, 3, ""], *ROWS]),
    "signed at the foot": text([*ROWS, [1, 2, 3, 4, "P 值"], ["制表", "审核", "2024/5/6", "", ""]]),
    "labels pasted from a page": changed(7, 4, "甲\u200b"),
    "xlsx with carriage returns": workbook([HEADER, [*ROWS[0][:4], "甲_x000D_"], *ROWS[1:]]),
    "a row of units": text([["cm", "cm", "mm", "cm", ""], *ROWS]),
    "units with numbers in them": text([["420 nm", "g/100 mL", "-", "10^9/L", "-"], *ROWS]),
    "wrapped headings": workbook([["花萼\n长", *HEADER[1:]], *ROWS]),
    "a header of two rows": text([[*HEADER[:4], ""], *ROWS], ["花萼", "", "花瓣", "", "品种"]),
    "two tables pasted together": text(ROWS[:9]) + text(ROWS[9:]),
    "and each under a title": "一\n" + text(ROWS[:9]) + "\n二\n" + text(ROWS[9:]),
    "tens of thousands": text(number=lambda v: f"{v / 1e4:.5f}万元" if v > 2 else f"{v}元"),
    "totals and a note": text([*ROWS, [*X.sum(axis=0).tolist(), "合计"]]) + "\n注：单位为厘米\n",
    "Excel's subtotals": text(
        [*ROWS[:10], [9, 9, 9, 9, "甲 汇总"], *ROWS[10:], [9, 9, 9, 9, "Total"]]
    ),
    "subtotals under their class": text(
        [
            ["小计" if row is None else "", *(row or [9, 9, 9, 9, "甲"])]
            for row in [*ROWS[:10], None, *ROWS[10:]]
        ],
        ["", *HEADER],
    ),
    "a mean with its margin": text(
        [*(["", *row] for row in ROWS), ["M±SD", *["5.1±0.3"] * 4, "丙"]], ["name", *HEADER]
    ),
    "a laboratory's notes": text([["-", "-", "-", "-", "Method"], [1, 1, 2, 1, "检出限"], *ROWS]),
    "a heading among the rows": text([*ROWS[:9], ["第二批"], *ROWS[9:]]),
    "a comment like a total": text(
        [[*row, "平均值" * (i == 7)] for i, row in enumerate(ROWS)], [*HEADER, "备注"]
    ),
    "a last sample called Max": with_column("name", [*(f"p{i}" for i in range(29)), "Max"]),
    "a last grade of Average": with_column("grade", ["Good", "Average"] * 15),
    "R's row names": text([[f'"r{i}"', *row] for i, row in enumerate(ROWS)]),
    "pandas's index": with_column("", range(30)),
    "xlsx": workbook([HEADER, *ROWS]),
    "xlsx after a cover sheet": workbook(
        [["说明"]], [["鸢尾花"], [], *([None, *r] for r in [HEADER, *ROWS])]
    ),
    "xlsx with merged labels": workbook([HEADER, *ROWS], merge=["E2:E11", "E12:E21"]),
    "xlsx with numbers as text": workbook([HEADER, *(list(map(str, row)) for row in ROWS)]),
    "xlsx with dates": workbook(
        [["日期", *HEADER], *([date(2024, 5, 1 + i), *r] for i, r in enumerate(ROWS))]
    ),
    "xlsx with a false size": repacked(workbook([HEADER, *ROWS]), rb'ref="A1:\w+"', b'ref="A1"'),
}


@pytest.mark.parametrize("kind", SAVED)
def test_it_reads_as_the_clean_table_does(kind):
    found = read(SAVED[kind])
    np.testing.assert_allclose(found.X, X, rtol=1e-15)
    assert (found.features, found.classes) == (tuple(HEADER[:4]), ("甲", "乙", "丙"))
    assert found.codes.tolist() == CODES.tolist()


@pytest.mark.parametrize("kind", ["titles", "xlsx after a cover sheet", "decimal commas"])
def test_a_preview_finds_the_columns_and_the_label(kind):
    found = preview("t", SAVED[kind].encode() if isinstance(SAVED[kind], str) else SAVED[kind])
    assert (found.columns[-5:], found.label) == (tuple(HEADER), "品种")


def test_a_header_of_numbers_and_no_header():
    assert read(text(header=[400, 410, 420, 430, "品种"])).features == ("400", "410", "420", "430")
    titled = "样本,三十,,,\n" + text(header=[400, 410, 420, 430, "品种"])
    assert read(titled).features == ("400", "410", "420", "430")
    twice = text([[400, 410, 420, 430, "品种"], *ROWS], [*"RRRR", "品种"])
    assert read(twice).features == ("R 400", "R 410", "R 420", "R 430")
    found = read(text(ROWS[1:], ROWS[0]), "E")
    assert (found.features, len(found.X)) == (("A", "B", "C", "D"), 30)


def test_names_that_recur_take_their_group_from_the_row_above():
    upper, lower = ["花萼", None, "花瓣", None, "品种"], ["长", "宽", "长", "宽", None]
    found = read(workbook([upper, lower, *ROWS], merge=["A1:B1", "C1:D1", "E1:E2"]))
    assert found.features == ("花萼 长", "花萼 宽", "花瓣 长", "花瓣 宽")


def test_a_named_encoding_overrides():
    data = text(header=[*HEADER[:4], "品種"]).replace("长", "長").replace("宽", "寬").encode("big5")
    assert read(data, "品種", encoding="big5").features[0] == "花萼長"


@pytest.mark.parametrize(
    ("name", "cells", "reason"),
    [
        ("x", range(1, 31), "row number"),
        ("x", [*range(1, 11)] * 3, "row number"),
        ("学号", 20240000 + np.arange(30) ** 3 % 997, "identifier"),
        ("name", [f"p{i}" for i in range(30)], "text, such as “p0”"),
        ("day", 20240501 + np.arange(30) * 7 % 30, "dates"),
        ("day", [f"2024/5/{i + 1}" for i in range(30)], "dates"),
        ("day", [*(f"2024/5/{i + 1}" for i in range(29)), "about then"], "dates"),
        ("Visit date", 45000 + np.arange(30) * 7 % 30, "dates"),
        ("手机号", 13800000000 + np.arange(30) ** 5, "identifier"),
        ("Symbol", [f"{i**3 % 997 * 99:06}" for i in range(30)], "identifier"),
        ("年份", 2021 + np.arange(30) % 4, "dates"),
        ("月份", 202301 + np.arange(30) % 12, "dates"),
        ("身份证号", ["4.20E+17", "1.10E+17"] * 15, "identifier"),
        ("sex", "MF" * 15, "code it as 0 and 1"),
        ("dose", [7] * 30, "same value"),
        ("Plot No.", [1, 1, 2, 2, 3] * 6, "plots, batches"),
        ("床号", [3, 11, 2] * 10, "plots, batches"),
        ("学号", 20230101 + np.arange(30), "identifier"),
        ("批次", [3, 1, 2] * 10, "plots, batches"),
        ("Pb", ["ND", "<0.01", "0.3"] * 10, "detection limit"),
        ("code", CODES * 2, "restates the classes"),
        ("note", [1] + [""] * 29, "only 1 of its 30"),
    ],
)
def test_a_column_that_is_no_measurement_is_left_out(name, cells, reason):
    found = read(with_column(name, cells))
    assert found.features == tuple(HEADER[:4])
    assert reason in found.left_out[name].en


def test_what_only_resembles_a_row_number_is_kept():
    assert read("x1,x2,y\n1,2,a\n2,3,a\n3,3,a\n4,5,b\n5,5,b\n6,4,b\n", "y").features == ("x1", "x2")
    assert (
        "body mass index" in read(with_column("body mass index", 18 + np.arange(30) % 13)).features
    )
    assert "编码得分" in read(with_column("编码得分", np.arange(30) ** 3 % 97)).features
    assert "Block" in read(with_column("Block", [0, 2, 1] * 10)).features
    assert "g" in read(with_column("g", ["0123", *(np.arange(29) ** 3 % 997)])).features
    found = read(with_column("rank", range(30)), use=["rank"], ignore=["花萼宽"])
    assert found.features == ("rank", "花萼长", "花瓣长", "花瓣宽")


def test_statistics_below_numbered_classes_are_no_samples():
    rows = [[f"p{i}", *row[:4], 1 + i // 10] for i, row in enumerate(ROWS)]
    ending = [["Mean", 5, 3, 4, 1, 2], ["Min", 4, 2, 1, 0, 1], ["Max", 8, 4, 7, 3, 3]]
    assert read(text(rows + ending, ["name", *HEADER])).cells.skipped == [32, 33, 34]
    graded = [[("Good", "Average")[i % 2], *row[1:]] for i, row in enumerate(rows)]
    assert len(read(text(graded, ["grade", *HEADER])).X) == 30


def test_labels_keep_their_spelling_and_sort_as_people_would():
    def classes(*names):
        return read(text([[*row[:4], names[i % len(names)]] for i, row in enumerate(ROWS)])).classes

    assert classes("10", "2", " 2.0", "007") == ("2", "007", "10")
    assert classes("G10", "G2") == ("G2", "G10")
    assert classes("AA", "Aa", "aa") == ("AA", "Aa", "aa")
    assert classes("Total", "Subtotal", "Average") == ("Average", "Subtotal", "Total")
    assert classes("NA", "EU", "None") == ("EU", "NA", "None")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (changed(9, 1, ""), r"row 9, column “花萼宽” \(cell B9\): the cell is empty"),
        ("title\n\n" + changed(2, 0, "5.l"), r"row 4, column “花萼长” .*“5.l” is not a number"),
        (text([["", "", "", "", "甲"], *ROWS]), "row 2, column “花萼长”"),
        (changed(31, 3, "NA"), "row 31, .*missing value"),
        (changed(5, 3, "1e999"), "row 5, .*not a number"),
        (changed(5, 3, "1_0"), "row 5, .*not a number"),
        (changed(5, 3, '"0,2"'), "row 5, .*“0,2” is not a number"),
        (changed(5, 3, "0,2"), "row 5 has 6 cells"),
        (changed(5, 4, '"甲'), "row 5 has a quotation mark"),
        (changed(7, 4, ""), r"row 7, column “品种”"),
        (changed(7, 4, "Setosa").replace("甲", "setosa"), "row 7, column E has “Setosa”"),
        (changed(7, 4, "setoza").replace("甲", "setosa"), "row 7, column E has “setoza”"),
        (workbook([["标题"], HEADER, *ROWS[:5], [1, "=A1", 2, 3, "甲"]]), "(?s)B8.*formula needs"),
        (changed(31, 4, "待判样本2"), "(?s)row 31, .*--predict"),
        (text(header=[*HEADER[:3], "品种", "品种"]), "more than one column"),
        (text(header=[*HEADER[:4], "类"]), "The columns are “花萼长”"),
        (text(header=HEADER[::-1]).replace("\n5", "\n0.015"), "too many different values"),
        (text(list(zip(HEADER, *ROWS, strict=True))[1:], ["花萼长", *X[:, 0]]), "transposed"),
        (text([[*r[:4], "" if i % 10 else r[4]] for i, r in enumerate(ROWS)]), "fill it down"),
        (changed(31, 4, "待判"), "(?s)row 31, .*--predict"),
        (text([[*range(40), 1]] * 3, [*(f"x{j}" for j in range(40)), "品种名"]), "Is it “品种名”"),
        (text(header=[*HEADER[:4], "5、它属于哪个品种？"]), "Is it “5、它"),
        (changed(5, 3, "＜0.01"), "(?s)row 5, .*detection limit"),
        ("\ufeff<html><body><table><tr><td>品种</td><td>1</td>", "web page"),
        (with_column("率", ["51%", "0.5", "48.2"] * 10), "row 4, column “率” has “48.2” among"),
        (changed(5, 4, "同上"), "row 5, column “品种”"),
        (repacked(workbook([HEADER]), rb"schemas[.\w]+/(?=spread|office)", b"x/"), "Strict"),
        (text(ROWS[:10]), "only one class"),
        (text([]), "no rows"),
        ("", "empty"),
        (b"\xd0\xcf\x11\xe0" + bytes(99), "Save it as xlsx"),
        (workbook([HEADER, *ROWS])[:999], "cannot be read as an xlsx"),
    ],
    ids=lambda value: "",
)
def test_a_fault_is_named_with_its_place(content, message):
    with pytest.raises(InputError, match=message):
        read(content)
    with pytest.raises(InputError, match=r"^t：.*[\u4e00-\u9fff]"):
        read(content, lang="zh")


def test_a_fault_names_its_sheet_among_several():
    with pytest.raises(InputError, match="t, sheet “表2”: a cell"):
        read(workbook([["说明"]], [HEADER, *ROWS, [1, "x", 2, 3, "甲"]]))


@pytest.mark.parametrize(
    ("sheets", "place"),
    [
        ([[HEADER, *ROWS], [HEADER[3::-1], ROWS[0][3::-1], ROWS[29][3::-1]]], ", sheet “表2”"),
        ([[HEADER, ROWS[0][:4], *ROWS, [*ROWS[29][:4], "待判"]]], " without a label"),
        ([[HEADER, [*ROWS[0][:4], "未知"], *ROWS, [*ROWS[29][:4], "—"]]], " without a label"),
    ],
)
def test_the_rows_to_classify_may_be_in_the_same_file(sheets, place):
    data = workbook(*sheets)
    summary = "\n".join(analyse("t", data, "品种", predict=("t", data)).summary)
    assert "There are 30 rows" in summary
    assert f"2 rows in “t”{place}, the classifier gives 1 to “甲” and 1 to “丙”" in summary


def test_the_report_says_how_percentages_count():
    summary = analyse("t", SAVED["percentages"].encode(), "品种").summary
    assert any("50% is 0.5, in “花萼长”" in line for line in summary)
    footed = text([*ROWS, ["5.2%", "8%", "9%", "7%", "变异系数"]]).encode()
    assert not any("50% is 0.5" in line for line in analyse("t", footed, "品种").summary)


def test_a_first_sample_may_count_up_and_a_currency_sign_may_stand_for_zero():
    found = read("y,a,b\n甲,1,2\n甲, ¥- ,5\n乙,4,1\n乙,7,3\n", "y")
    assert found.X.tolist() == [[1, 2], [0, 5], [4, 1], [7, 3]]


@pytest.mark.parametrize("is_large", [False, True])
@pytest.mark.parametrize("form", ["{:06}", "4201021990010112{:02}"])
def test_a_row_keeps_every_digit_of_its_name(form, is_large, monkeypatch):
    monkeypatch.setattr(large, "LARGE", 0 if is_large else large.LARGE)
    data = with_column("who", map(form.format, range(30))).encode()
    lines = analyse("t", data, "品种", predict=("t", data)).predictions().decode().split()
    assert [line.split(",")[1] for line in lines[1:]] == list(map(form.format, range(30)))
    assert read(data, use=["who"]).X[1, 0] == float(form.format(1))


def test_new_rows_in_another_unit_are_refused():
    new = SAVED["units"].replace("cm", "mm").encode()
    with pytest.raises(InputError, match="n: column “花萼长” is in “mm”, but"):
        analyse("t", SAVED["units"].encode(), "品种", predict=("n", new))


def test_columns_may_be_listed_between_commas():
    assert read(text(), ignore=["花萼长，花萼宽,", "花瓣长"]).features == ("花瓣宽",)
    assert len(read(with_column('"a,b"', X[:, 0] ** 2), ignore=["a,b"]).features) == 4


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_new_rows_that_name_their_class_test_the_classifier(lang):
    rows = [ROWS[0], ROWS[1], [*ROWS[2][:4], "丙"], [*ROWS[3][:4], ""], [*ROWS[4][:4], "丁"]]
    found = analyse("t", text().encode(), "品种", lang=lang, predict=("n", text(rows).encode()))
    assert re.search(r"3 (rows|个).* 2 .*66\.7%", found.summary[-1])
    assert "| 乙 | 0 | 0 | 0 | – | | 丙 | 1 | 0 | 0 | 0.0% |" in " ".join(found.markdown().split())


def test_a_surveys_code_for_a_skipped_question_is_pointed_out():
    def is_noted(*answers):
        summary = analyse("t", with_column("q", answers * 6).encode(), "品种").summary
        return any("Check column “q”" in line for line in summary)

    assert is_noted(-3, -3, -3, 1, 5)
    assert not is_noted(-2, -1, 0, 1, 2) and not is_noted(-1, 1, 1, -1, 1)


@pytest.mark.parametrize("gap", ["NA", "#NULL!", "#DIV/0!", "未测"])
def test_incomplete_rows_are_dropped_on_request_but_mistyped_ones_never(gap):
    found = read(changed(9, 1, gap), drop_incomplete=True)
    assert (found.incomplete, len(found.X)) == ([9], 29)
    with pytest.raises(InputError, match="row 9"):
        read(changed(9, 1, "3..1"), drop_incomplete=True)


@pytest.mark.parametrize("kind", [kind for kind in SAVED if "xlsx" not in kind])
def test_the_shortcut_for_large_files_reads_the_same(kind, monkeypatch):
    monkeypatch.setattr(large, "LARGE", 0)
    test_it_reads_as_the_clean_table_does(kind)


def test_a_column_of_formulas_that_were_never_calculated_says_so():
    data = workbook([["比", *HEADER], *([f"=B{i + 2}/C{i + 2}", *r] for i, r in enumerate(ROWS))])
    assert "formula needs its value" in read(data).left_out["比"].en


@pytest.mark.parametrize(
    ("lower", "merge", "names"),
    [
        ([2019, 2020, 2019, 2020], ["E1:E2"], ("花萼 2019", "花萼 2020", "花瓣 2019", "花瓣 2020")),
        ([2, 1, 2, 1], [], ("花萼 2", "花萼 1", "花瓣 2", "花瓣 1")),
        (["1cm", "2cm", "7d", "14d"], [], ("花萼 1cm", "花萼 2cm", "花瓣 7d", "花瓣 14d")),
    ],
)
def test_the_lower_row_of_a_header_may_be_years_or_depths(lower, merge, names):
    found = read(workbook([["花萼", None, "花瓣", None, "品种"], lower, *ROWS], merge=merge))
    assert (found.features, len(found.X)) == (names, 30)


TWO_LEVELS = [["花萼", "", "花瓣", "", "品种"], ["长", "宽", "长", "宽", ""]]
HEADERS = {
    "wavelengths": [[400, 410.5, 420, 430, "品种"]],
    "years": [TWO_LEVELS[0], [2020, 2021, 2020, 2021, ""]],
    "two levels": TWO_LEVELS,
    "column numbers": [HEADER, ["(1)", "(2)", "(3)", "(4)", "(5)"]],
}


@pytest.mark.parametrize("kind", HEADERS)
def test_a_header_that_is_pasted_again_is_no_sample(kind):
    first, *others = top = HEADERS[kind]
    found = read(text([*others, *ROWS[:15], *top, *ROWS[15:]], first))
    np.testing.assert_array_equal(found.X, X)
    assert found.classes == ("甲", "乙", "丙")


def test_a_merged_header_may_be_repeated_under_a_title():
    rows = [*TWO_LEVELS, *ROWS[:15], ["续表"], *TWO_LEVELS, *ROWS[15:]]
    np.testing.assert_array_equal(read(workbook(rows, merge=["E1:E2", "E19:E20"])).X, X)


@pytest.mark.parametrize("title", [[], [["表 1"]]])
@pytest.mark.parametrize("spanning", [["品种"], ["品种", "姓名", "备注", "地点", "医生", "科室"]])
def test_a_header_may_have_three_levels(title, spanning):
    blank = [""] * len(spanning)
    first, *others = [
        *title,
        [*spanning, "左", "", "", "", "右", "", "", ""],
        [*blank, *["眼", "", "耳", ""] * 2],
        [*blank, *["长", "宽"] * 4],
        *([*[row[4]] * len(spanning), *row[:4], *(v * v for v in row[:4])] for row in ROWS),
    ]
    names = tuple(f"{a} {b} {c}" for a in "左右" for b in "眼耳" for c in "长宽")
    found = read(text(others, first))
    assert (found.features, len(found.X)) == (names, 30)


STATISTICS = {
    "Mean": lambda rows: rows.mean(axis=0).round(2),
    "AVG": lambda rows: rows.mean(axis=0),
    "S.D.": lambda rows: rows.std(axis=0, ddof=1).round(3),
    "RSD%": lambda rows: (100 * rows.std(axis=0, ddof=1) / rows.mean(axis=0)).round(1),
    "Max": lambda rows: rows.max(axis=0),
    "本组均值": lambda rows: rows.mean(axis=0).round(1),
    "Lowest": lambda rows: rows.min(axis=0),
}


@pytest.mark.parametrize("words", [*([word] for word in STATISTICS), list(STATISTICS)])
@pytest.mark.parametrize("place", ["below each class", "at the end", "as the label"])
def test_a_statistic_of_each_class_is_no_sample(words, place):
    rows, end = [], []
    for k, label in enumerate("甲乙丙"):
        rows += [[f"N{k}-{i}", *row] for i, row in enumerate(ROWS) if row[4] == label]
        for word in words:
            name, own = ("", f"{label} {word}") if place == "as the label" else (word, label)
            row = [name, *STATISTICS[word](X[k == CODES]).tolist(), own]
            (rows if place == "below each class" else end).append(row)
    found = read(text(rows + end, ["name", *HEADER]))
    assert found.X.tolist() == X.tolist()
    assert len(found.cells.skipped) == 3 * len(words)


@pytest.mark.parametrize("names", [["X"], [""], ["Média", "2σ"], ["Mean", "±"]])
def test_a_mean_of_replicates_needs_no_known_name(names):
    rows = []
    for start in range(0, 30, 5):
        rows += [[f"R{i}", *row] for i, row in enumerate(ROWS[start : start + 5])]
        for name in names:
            is_mean = name in ("X", "", "Média", "Mean")
            numbers = X[start : start + 5].mean(axis=0).round(3) if is_mean else np.ones(4)
            rows.append([name, *numbers.tolist(), ROWS[start][4]])
    assert read(text(rows, ["name", *HEADER])).X.tolist() == X.tolist()


def test_close_replicates_are_no_means_of_each_other():
    readings = X.repeat(3, axis=0) + np.random.default_rng(0).normal(0, 0.03, (90, 4))
    rows = [["I" * (1 + i % 3), *row, i // 30] for i, row in enumerate(readings.round(1).tolist())]
    assert len(read(text(rows, ["name", *HEADER])).X) == 90


def test_a_sample_that_a_mean_leaves_out_is_still_a_sample():
    rows = []
    for start in (0, 10, 20):
        rows += [[f"S{i}", *row] for i, row in enumerate(ROWS[start : start + 10])]
        rows.append(["Mean", *X[start : start + 9].mean(axis=0).tolist(), ROWS[start][4]])
    assert read(text(rows, ["name", *HEADER])).X.tolist() == X.tolist()


@pytest.mark.parametrize("name", ["Max", "Min", "SD"])
def test_a_last_new_row_may_be_named_like_a_statistic(name):
    rows = [[who, *row[:4]] for who, row in zip(["Ann", "Bo", name], ROWS[::12], strict=True)]
    new = text(rows, ["name", *HEADER[:4]]).encode()
    found = analyse("t", text().encode(), "品种", predict=("n", new))
    assert f",{name},丙".encode() in found.predictions()


def test_grades_on_a_short_scale_are_no_statistics():
    answers = np.random.default_rng(0).choice([2, 3, 4], (60, 2), p=[0.05, 0.8, 0.15]).tolist()
    rows = [
        [("Good", "Good", "Average")[i % 3], *row, "ab"[i % 2]] for i, row in enumerate(answers)
    ]
    assert len(read(text(rows, ["grade", "q1", "q2", "y"]), "y").X) == 60


def test_a_first_class_may_have_the_name_of_its_column():
    assert len(read(with_column("", range(30)).replace("品种", "甲"), "甲").X) == 30
