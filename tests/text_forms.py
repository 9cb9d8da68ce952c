"""Writers of cases that owe nothing to malpan's reader, and the noise that people add.

A writer takes the cases and a random generator, with which it varies its options. Those that are `documented`
must be read. The others may be refused, but never misread.
"""

import csv
import io
import json
import pprint
import sys

import numpy as np
import pandas as pd

import malpan

BOARD_WRITERS, DICE_WRITERS = {}, {}


def random_board(rng, sides=(2, 3, 3, 4, 4, 5, 20)):
    side = rng.choice(sides)
    board = [[rng.choice([0, 0, 2, 2, 4, 8, 128, 1024]) for _ in range(side)] for _ in range(side)]
    board[0][-1] = board[-1][0] = 4
    return board


def random_boards(rng):
    return [random_board(rng) for _ in range(rng.choice([1, 1, 2, 3]))]


def random_games(rng):
    return [[rng.randint(1, 5) for _ in range(10)] for _ in range(rng.choice([1, 1, 2, 3, 10, 80]))]


def writes(*tables, documented=True):
    def register(writer):
        for table in tables:
            table[writer.__name__] = writer, documented
        return writer

    return register


def lines(rows, mark=" ", before="", after=""):
    return "".join(f"{before}{mark.join(map(str, row))}{after}\n" for row in rows)


def is_board(case):
    return isinstance(case[0], list)


def judges(case):
    return lines([[len(case)], *case] if is_board(case) else [case])


def one_or_all(values, rng):
    return values[0] if len(values) == 1 and rng.random() < 0.5 else values


def records(cases, rng):
    key = rng.choice(["input", "board" if is_board(cases[0]) else "dice", "puzzle"])
    others = rng.sample([("id", 7), ("name", "kim 2"), ("answer", 16), ("ok", True), ("seconds", 0.25)], 2)
    fields = [[*others, (key, case)] for case in cases]
    turn = rng.randrange(3)
    return [dict(entries[turn:] + entries[:turn]) for entries in fields]


def structures(cases, rng):
    return rng.choice(
        [
            one_or_all(cases, rng),
            one_or_all(records(cases, rng), rng),
            one_or_all(list(map(judges, cases)), rng),
            [(case, 16) for case in cases],
            {f"case{number:02}": case for number, case in enumerate(cases)},
            {"title": "my tests", "cases": records(cases, rng)},
        ]
    )


def frames(cases, rng):
    """A frame for each board, or one for all the games."""
    made = []
    for rows in cases if is_board(cases[0]) else [cases]:
        frame = pd.DataFrame(rows)
        frame = rng.choice([frame, frame.add_prefix("c"), frame.rename(columns=lambda column: column + 1)])
        counts_from_one = len(frame) > 1 and rng.random() < 0.2
        made.append(frame.rename(index=lambda row: row + 1) if counts_from_one else frame)
    return made


@writes(BOARD_WRITERS, DICE_WRITERS)
def the_judges_format(cases, rng):
    count = f"{len(cases)}\n" if len(cases) > 1 and rng.random() < 0.5 else ""
    return count + rng.choice(["", "\n"]).join(map(judges, cases))


@writes(BOARD_WRITERS, DICE_WRITERS)
def a_web_page(cases, rng):
    return "".join(f"예제 입력 {n}\n{judges(case)}예제 출력 {n}\n16\n" for n, case in enumerate(cases, 1))


@writes(BOARD_WRITERS, DICE_WRITERS)
def comments(cases, rng):
    mark = rng.choice(["// ", "# ", " * ", "> "])
    return "".join(mark + line for case in cases for line in judges(case).splitlines(keepends=True))


@writes(BOARD_WRITERS, DICE_WRITERS)
def a_unit_test(cases, rng):
    form = rng.choice(["assert solve({case}) == 16", "check({text!r}, 16)", "case = {case}  # 16"])
    return "\n".join(form.format(case=case, text=judges(case)) for case in cases)


@writes(BOARD_WRITERS, DICE_WRITERS)
def c_arrays(cases, rng):
    row_end = rng.choice(["}, ", "},\n", "}, // row\n", "},\n/* row */ "])
    arrays = (str(case).translate({91: "{", 93: "}"}).replace("}, ", row_end) for case in cases)
    return "".join(f"int map[20][20] = {array};\n" for array in arrays)


@writes(BOARD_WRITERS, DICE_WRITERS)
def json_dumps(cases, rng):
    separators = rng.choice([None, (",", ":")])
    text = json.dumps(structures(cases, rng), indent=rng.choice([None, 0, 2, "\t"]), separators=separators)
    return rng.choice(["{}", "{}", "```json\n{}\n```"]).format(text) if '"' not in text[:9] else text


@writes(BOARD_WRITERS, DICE_WRITERS)
def json_lines(cases, rng):
    return "\n".join(map(json.dumps, records(cases, rng)))


@writes(BOARD_WRITERS, DICE_WRITERS)
def pprint_pformat(cases, rng):
    options = {"width": rng.choice([1, 20, 80]), "compact": rng.random() < 0.5, "indent": rng.choice([1, 4])}
    return pprint.pformat(structures(cases, rng), **options)


@writes(BOARD_WRITERS, DICE_WRITERS)
def csv_writer(cases, rng):
    file = io.StringIO()
    quoting = rng.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL, csv.QUOTE_NONNUMERIC])
    writer = csv.writer(file, delimiter=rng.choice(",;\t|"), quoting=quoting)
    if rng.random() < 0.3:
        write = rng.choice([judges, str])
        writer.writerows([("name", "input", "answer"), *(("kim", write(case), 16) for case in cases)])
    elif is_board(cases[0]):
        for board in cases:
            writer.writerows([*[[len(board)]] * rng.randrange(2), *board, []])
    else:
        writer.writerows(cases)
    return file.getvalue()


@writes(BOARD_WRITERS, DICE_WRITERS)
def numpy_print(cases, rng):
    arrays = map(np.array, cases if is_board(cases[0]) else [one_or_all(cases, rng)])
    with np.printoptions(linewidth=rng.choice([12, 75]), threshold=sys.maxsize):
        return "\n".join(map(rng.choice([str, repr]), arrays))


@writes(BOARD_WRITERS, DICE_WRITERS, documented=False)
def numpy_print_of_any_kind(cases, rng):
    kind = rng.choice([np.int16, float, str, object])
    arrays = [np.array(case, dtype=kind) for case in (cases if is_board(cases[0]) else [cases])]
    with np.printoptions(threshold=rng.choice([3, 1000]), edgeitems=rng.choice([1, 2, 3])):
        return "\n".join(map(rng.choice([str, repr]), arrays))


def savetxt(cases, **options):
    file = io.StringIO()
    for rows in cases if is_board(cases[0]) else [cases]:
        np.savetxt(file, rows, **options)
        file.write("\n")
    return file.getvalue()


@writes(BOARD_WRITERS, DICE_WRITERS)
def numpy_savetxt(cases, rng):
    header = rng.choice(["", "my cases"])
    return savetxt(cases, fmt=rng.choice(["%d", "%5d"]), delimiter=rng.choice(" ,\t"), header=header)


@writes(BOARD_WRITERS, DICE_WRITERS)
def numpy_of_floats_and_scalars(cases, rng):
    def listed(array):
        return str([list(row) for row in array] if array.ndim == 2 else list(array))

    write = rng.choice([str, repr, listed, lambda array: str(list(array))])
    kind = rng.choice([float, np.int32, np.int64])
    return "\n".join(write(np.array(case, dtype=kind)) for case in cases)


@writes(BOARD_WRITERS, DICE_WRITERS)
def numpy_savetxt_as_it_is(cases, rng):
    return savetxt(cases, delimiter=rng.choice(" ,\t"))


@writes(BOARD_WRITERS, DICE_WRITERS, documented=False)
def numpy_savetxt_of_floats(cases, rng):
    return savetxt(cases, fmt=rng.choice(["%.18e", "%.1f", "%.0e", "%g"]), delimiter=rng.choice(" ,\t"))


@writes(BOARD_WRITERS, DICE_WRITERS)
def pandas_to_csv(cases, rng):
    options = {"header": rng.random() < 0.7, "index": rng.random() < 0.5, "sep": rng.choice(",;\t")}
    written = []
    for frame in frames(cases, rng):
        if rng.random() < 0.3:
            frame = frame.where(frame > 0).astype(float)
        if options["header"] and not is_board(cases[0]) and rng.random() < 0.5:
            frame = frame.assign(answer=190, note="hard")
        is_one_line = len(frame) == 1 and not options["header"]
        written.append((pd.DataFrame(cases) if is_one_line else frame).to_csv(**options))
    return lines(cases, ",") if is_one_line else "\n".join(written)


@writes(BOARD_WRITERS, DICE_WRITERS)
def pandas_to_json(cases, rng):
    orient = rng.choice(["split", "records", "values", "table"])
    options = (
        {"lines": True} if orient == "records" and rng.random() < 0.5 else {"indent": rng.choice([0, 2])}
    )
    written = [frame.to_json(orient=orient, **options) for frame in frames(cases, rng)]
    if len(written) > 1:
        written = [frame.to_json(orient="split") for frame in frames(cases, rng)]
    return "\n".join(written)


@writes(BOARD_WRITERS, DICE_WRITERS, documented=False)
def pandas_in_any_layout(cases, rng):
    write = rng.choice(
        [
            lambda frame: frame.to_json(),
            lambda frame: frame.to_json(orient="index"),
            lambda frame: str(frame.to_dict(rng.choice(["dict", "split", "tight", "records"]))),
            lambda frame: frame.to_string(index=False),
            lambda frame: frame.to_string(header=False),
            lambda frame: frame.to_string(line_width=30),
            lambda frame: frame.to_string(max_rows=2, max_cols=2),
            lambda frame: frame.to_csv(sep=" "),
            lambda frame: frame.astype(float).to_string(),
            str,
        ]
    )
    return "\n\n".join(map(write, frames(cases, rng)))


@writes(BOARD_WRITERS, DICE_WRITERS)
def pandas_print(cases, rng):
    return "\n\n".join(frame.to_string() for frame in frames(cases, rng))


@writes(DICE_WRITERS, documented=False)
def pandas_in_columns(games, rng):
    frame = pd.DataFrame(games).T.add_prefix("game")
    return frame.to_csv(index=rng.random() < 0.5, header=len(games) == 10 or rng.random() < 0.5)


@writes(DICE_WRITERS)
def labelled_lines(games, rng):
    form = rng.choice(["#{0} {1}", "{0}) {1}", "{0}. {1} (190)", "Case {0}: {1} -> 190", "- {1}", "-> {1}"])
    return "\n".join(form.format(n, judges(dice).strip()) for n, dice in enumerate(games, 1))


@writes(BOARD_WRITERS)
def grids(boards, rng):
    empty = rng.choice([0, "."])
    style = rng.choice([(" ",), (", ", "", ","), (" | ", "| ", " |"), ("   ", "  ")])
    return "\n".join(lines([[cell or empty for cell in row] for row in board], *style) for board in boards)


@writes(BOARD_WRITERS)
def slashes(boards, rng):
    return "\n".join(" / ".join(judges(board).splitlines()) for board in boards)


def solved(case):
    return malpan.solve_2048(case) if is_board(case) else malpan.solve_yut(case)


@writes(BOARD_WRITERS, DICE_WRITERS)
def malpans_json(cases, rng):
    def report(case):
        return malpan.Report(verdict="wrong-answer", runs=3, seed=0, input=judges(case), expected=8, got="4")

    value, indent = rng.choice([solved, report]), rng.choice([None, 2])
    return "\n".join(json.dumps(value(case).to_dict(), indent=indent) for case in cases)


@writes(BOARD_WRITERS, DICE_WRITERS, documented=False)
def malpans_plays(cases, rng):
    return "\n\n".join(str(solved(case)) for case in cases[:3])


REMARKS = [" // check", " # 2 rows", " last", " -> 4", " (ok)", "  ", "\t", " 맞음", " /* 4 */", ";"]
LINES = [
    "",
    "```",
    "Case 2",
    "# 2024-03-01",
    "답: 4",
    "BOJ 12100",
    "my notes",
    "----",
    "반례 3",
    "try 2 of 4",
]


def noisy(text, rng):
    rows = text.splitlines()
    for _ in range(rng.randint(1, 2)):
        if rng.random() < 0.5:
            rows[rng.randrange(len(rows))] += rng.choice(REMARKS)
        else:
            rows.insert(rng.choice([0, len(rows), rng.randint(0, len(rows))]), rng.choice(LINES))
    return rng.choice(["\n", "\r\n"]).join(rows)
