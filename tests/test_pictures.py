"""The pictures as documents, and the player in a real browser."""

import base64
import os
import re
import shutil
from xml.etree import ElementTree

import pytest
from playwright.sync_api import Error, sync_playwright
from support import full_board, grid, not_under_wine

import malpan
from malpan._views.tiles.picture import marked_boards

TILES = malpan.play_2048(grid("2 2 4 / 0 0 0 / 0 16 8"), ["right", "right", "down"])
YUT = malpan.solve_yut([5, 1, 2, 3, 4, 5, 5, 3, 2, 4])


def texts(svg):
    return [element.text for element in ElementTree.fromstring(svg).iter("{http://www.w3.org/2000/svg}text")]


def test_merges_and_the_parts_of_the_largest_tile_are_marked():
    game = malpan.play_2048([[2, 2, 4, 2]], ["left", "left"])
    assert [
        [tuple(cell) for cell in cells if cell.value]
        for cells in marked_boards(game.boards, game.moves, range(3))
    ] == [
        [(2, False, True), (2, False, True), (4, False, True), (2, False, False)],
        [(4, True, True), (4, False, True), (2, False, False)],
        [(8, True, True), (2, False, False)],
    ]


def test_the_strip_tells_every_move():
    assert {"start", "1. right, 1 merge", "3. down, 1 merge"} <= set(texts(TILES.to_svg()))
    assert {"1. piece 0: start to 10, +10", "16'", "goal", "214"} <= set(texts(YUT.to_svg()))


def test_the_text_marks_merges_and_keeps_the_score():
    assert " +4 " in str(TILES)
    assert str(YUT).splitlines()[10].split()[4] == "214"


def test_a_position_gives_nothing_of_the_rest_away():
    for play, start, endings in [
        (malpan.play_2048, [[2, 2, 4], [0, 0, 8]], (["right", "right", "down"], ["right", "left"])),
        (malpan.play_yut, [5, 1, 4], ([0, 0, 0], [0, 1])),
    ]:
        one, other = (play(start, moves) for moves in endings)
        assert one.to_svg(step=1) == other.to_svg(step=1)
        assert len({one.to_svg(step=0), one.to_svg(step=1), one.to_svg(step=2), other.to_svg(step=2)}) == 4


def test_no_drawing_ends_the_players_script():
    assert TILES._repr_html_().split("<script>")[1].split("play(")[-1].count("</") == len(["script", "div"])


def test_two_strips_share_no_id():
    ids = [
        set(re.findall(r"id='(\w+)'", game.to_svg())) for game in (TILES, malpan.solve_2048([[2, 2]]), YUT)
    ]
    assert len(set.union(*ids)) == sum(map(len, ids))


@pytest.mark.parametrize(
    "game",
    [
        malpan.solve_2048([[0]]),
        malpan.solve_2048([[2**61], [2**61]]),
        malpan.play_2048(full_board(20), ["up", "left", "down", "right"] * 250),
        malpan.play_2048(full_board(64), ["up", "left", "down", "right"] * 50),
        malpan.solve_yut([]),
        malpan.play_yut([1] * 1000, [piece for piece in range(6) for _ in range(13)], pieces=6),
    ],
    ids=lambda game: repr(game)[:30],
)
def test_any_game_has_a_small_still_picture(game):
    html = game._repr_html_()
    still = base64.b64decode(re.search(r"base64,([^\"]+)", html)[1])
    assert any(text.startswith(("Largest tile", "Score")) for text in texts(still)) == bool(game.moves)
    assert any("left out" in text for text in texts(still)) == (len(game.moves) >= 12)
    assert len(html) < 800_000
    assert len(game.to_svg()) < 1_000_000


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        quiet = [
            "--disable-gpu",
            "--disable-quic",
            "--disable-background-networking",
            "--disable-component-update",
        ]
        is_root = hasattr(os, "geteuid") and os.geteuid() == 0
        where = {"executable_path": path} if (path := shutil.which("chromium")) else {"channel": "chrome"}
        try:
            launched = playwright.chromium.launch(**where, args=quiet, chromium_sandbox=not is_root)
        except Error as error:
            pytest.skip(f"Neither Chromium nor Chrome starts: {error.message}")
        yield launched


@not_under_wine("the driver of the browser cannot reserve its memory")
def test_players_on_one_page_step_by_themselves(browser):
    page, problems = browser.new_page(), []
    page.on("pageerror", problems.append)
    page.on("request", lambda request: request.url.startswith("data:") or problems.append(request.url))
    page.set_content(TILES.to_html() + TILES._repr_html_() + YUT._repr_html_())
    first, twin, yut = page.locator("[data-move]").all()

    def shown(player):
        return player.locator(".frame text").all_text_contents()

    assert shown(first) == ["16", "16", "3. down, 1 merge"]
    first.get_by_label("Move", exact=True).fill("0")
    assert shown(first) == ["2", "2", "4", "16", "8", "start"]
    first.get_by_text("Next").click()
    assert shown(first) == ["4", "4", "16", "8", "1. right, 1 merge"]
    page.mouse.click(0, 0)
    first.locator("svg").click()
    for _ in range(5):
        page.keyboard.press("ArrowRight")
    assert shown(first) == ["16", "16", "3. down, 1 merge"]
    first.get_by_text("Back").click()
    yut.get_by_label("Move", exact=True).fill("10")
    assert shown(yut)[-1] == "214"
    assert [player.locator("output").inner_text() for player in (first, twin, yut)] == [
        "2 / 3",
        "3 / 3",
        "10 / 10",
    ]
    assert problems == []


@not_under_wine("the driver of the browser cannot reserve its memory")
def test_without_scripts_the_still_picture_shows(browser):
    page = browser.new_context(java_script_enabled=False).new_page()
    page.set_content(YUT.to_html())
    assert page.get_by_alt_text("Score 214 after 10 moves").bounding_box()["width"] > 1000
