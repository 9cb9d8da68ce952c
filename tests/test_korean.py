"""Everything that a person reads also comes in Korean."""

import json
import re
from functools import partial
from string import Formatter
from types import SimpleNamespace

import pytest
from rich.cells import cell_len
from support import ROOT, run_malpan

import malpan
from malpan._cases import puzzle_named
from malpan._cases.space import space_of
from malpan._messages import Message, en, ko, language


@pytest.fixture
def korean(monkeypatch):
    monkeypatch.setenv("MALPAN_LOCALE", "ko")


def fields(sentence):
    return {name for _, name, _, _ in Formatter().parse(sentence) if name}


def test_both_languages_have_the_same_keys_and_fields():
    assert {key: fields(text) for key, text in ko.SENTENCES.items()} == {
        key: fields(text) for key, text in en.SENTENCES.items()
    }


def test_every_key_in_the_code_has_a_sentence():
    code = "".join(
        file.read_text("utf-8") for files in ("python/**/*.py", "src/**/*.rs") for file in ROOT.glob(files)
    )
    keys = re.findall(r'(?:Message|refusal|message!|Bar|\bat)\(\s*(?:[\w.\[\]_]+, )?"([\w-]+)"', code)
    assert len(keys) > 150
    assert set(keys) - set(en.SENTENCES) <= {"key", "_"}


@pytest.mark.parametrize("puzzle", ["2048", "yut"])
def test_every_claim_of_a_model_can_be_said(korean, puzzle):
    claims = {claim for model in space_of(puzzle_named(puzzle)).models.catalogue() for claim in model.claims}
    assert not [text for text in map(str, claims) if re.search(r"start|goal|\((?:가|를|는|로)\)", text)]


def test_a_cp949_console_can_print_every_sentence():
    assert [
        text
        for text in ko.SENTENCES.values()
        if "?" in text.replace("?", "").encode("cp949", "replace").decode("cp949")
    ] == []


@pytest.mark.parametrize(
    ("key", "facts", "start"),
    [
        ("no-tile", {"number": 6}, "6은 "),
        ("no-tile", {"number": 12}, "12는 "),
        ("no-tile", {"number": 100}, "100은 "),
        ("twins-block", {"points": 24}, "이 코드는 24가 "),
        ("twins-block", {"points": 28}, "이 코드는 28이 "),
        ("never-played", {"direction": "up"}, "이 코드는 위로는 "),
        ("never-played", {"direction": "left"}, "이 코드는 왼쪽으로는 "),
        ("other-standard", {"default": "C++17", "used": "C++20"}, "C++17로는 컴파일되지 않아 C++20으로 "),
    ],
)
def test_particles_fit_what_stands_before_them(korean, key, facts, start):
    assert Message(key, **facts).text().startswith(start)


@pytest.mark.parametrize(
    ("variables", "chosen"),
    [
        ({"LANG": "ko_KR.UTF-8"}, "ko"),
        ({"LANG": "kok_IN"}, "en"),
        ({"LANG": "ko_KR.UTF-8", "LC_ALL": "C"}, "en"),
        ({"LANG": "ko_KR.UTF-8", "MALPAN_LOCALE": "en"}, "en"),
    ],
)
def test_the_language_is_the_systems_unless_it_is_set(monkeypatch, variables, chosen):
    monkeypatch.setattr("os.environ", variables)
    monkeypatch.setattr("malpan._messages.sys", SimpleNamespace(platform="linux"))
    assert language() == chosen


def test_a_report_changes_its_sentences_and_nothing_else(monkeypatch):
    reports = []
    for name in ("en", "ko"):
        monkeypatch.setenv("MALPAN_LOCALE", name)
        reports.append(malpan.check("2048", partial(malpan.max_tile, max_moves=4)))
    english, korean = (json.loads(json.dumps(report.to_dict())) for report in reports)
    assert {key for key in english if english[key] != korean[key]} - {"seconds"} == {
        "explanation",
        "findings",
    }
    assert [finding["kind"] for finding in english["findings"]] == [
        finding["kind"] for finding in korean["findings"]
    ]
    assert not re.search("[a-z]{3}", str(reports[1]))
    assert max(map(cell_len, str(reports[1]).splitlines())) <= 80


def test_wide_characters_line_up(korean):
    headings, top, *_ = str(malpan.play_2048([[0, 0, 0, 2], [0] * 4], ["left"])).splitlines()
    assert cell_len(headings[: headings.index("1.")]) == top.rindex("2") - 1
    titles, row, *_ = str(malpan.solve_yut([5])).splitlines()
    assert cell_len(titles[: titles.index("경로")]) == cell_len(row[: row.index("시작")])


def test_pictures_errors_and_help(korean):
    assert not re.search(
        r">[^<]*[a-z]{3}[^<]*</t", malpan.solve_yut([5, 4]).to_svg() + malpan.solve_2048([[2, 2]]).to_svg()
    )
    with pytest.raises(malpan.InputError, match=r"board\[0\]\[0\]의 값 3은 2의 거듭제곱이 아닙니다"):
        malpan.max_tile([[3]])
    assert "1번 줄: 6은 주사위의 눈이 아닙니다" in run_malpan("solve", "yut", stdin="6 1").stderr
    assert "사용법: malpan check " in run_malpan("check").stderr
    assert "사용법" in (told := run_malpan("check", "--help").stdout)
    assert max(map(cell_len, told.splitlines())) <= 80
