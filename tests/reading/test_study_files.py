"""A board as people save or type it gives the clean file's answer, or a message with the cause."""

import pytest

from chancework.common.errors import InputWarning

BOARD = "kind: board\nsquares: 30\ndie: 6\nfinish: exact\n"
JUMPS = {3: 22, 11: 26, 17: 4}


@pytest.mark.parametrize(
    "text",
    [
        BOARD + "jumps: {3:22, 11:26, 17:4}",
        BOARD + "jumps: {'3':22,'11':26,'17':4,}",
        BOARD + "jumps: [[3, 22], [11, 26], [17, 4]]",
        BOARD + "jumps: [(3, 22), (11,26), (17, 4)]",
        BOARD + "jumps:\n- 3: 22\n- 11: 26\n- 17: 4",
        BOARD + "jumps:\n- {to: 22, from: 3}\n- {Start: 11, End: 26}\n- [17, 4]",
        BOARD + "ladders: {3: 22, 11: 26}\nsnakes: {17: 4}\nchutes:",
        BOARD + "ladders: {3: +19, 11: 26}\nchutes: {17: -13}",
        BOARD + "jumps:\n  <<: [{3: 22, 11: 25}, {3: 9, 17: 4}]\n  11: 26",
        BOARD + 'title: "\\ud83c\\udfb2"\njumps: {3: 22, 11: 26, 17: 4}',
        BOARD.upper() + "JUMPS: {3: 22, 11: 26.0, 17: '4'}",
        "\ufeff" + (BOARD + "jumps: {3: 22, 11: 26, 17: 4}\n").replace("\n", "\r\n"),
        "---\n" + BOARD + "jumps: {3: 22, 11: 26, 17: 4}\n---\n",
        '{"kind":"board",\n\t"squares":30,"die":6,"finish":"exact","jumps":{"3":22,"11":26,"17":4}}',
    ],
)
def test_yaml_as_people_type_it(study, text):
    assert study(text).game.rules.jumps == JUMPS


@pytest.mark.parametrize(
    "sheet",
    [
        "from,to\n3,22\n11,26\n17,4\n",
        "3,22\n11,26\n17,4",
        "To\tFrom\n22\t3\n26\t11\n4\t17\n",
        "\ufeffOur board, 2026;;\r\n;;\r\nType;Start;End\r\n"
        "Ladder;3;22\r\n;;\r\nLadder;11;26,0\r\nSnake;17;4",
        "sep=;\nfrom;to\n3;22\n11;26\n17;4\n",
        "Our board\n\n,3,22,\n,11,26,\n,17,4,\n",
        ',"start_square","endSquare",note\n0, 3, 22,"up, up"\n1,11.0,26.0,\n2,17,4,\n',
        "3 22\n11   26\n17 4\n",
        "from,to\n3,+19\n11,26\n17,-13\n",
        "id,from,to,length\n1,3,22,19\n2,11,26,15\n3,17,4,13\n",
        "Ladder from,Ladder to,Chute top,Chute bottom\n3,22,17,4\n11,26,,\n",
        "Ladders,,,Snakes\nstart,end,,start,end\n3,22,,17,4\n11,26\n",
        "LadderStart,LadderEnd,SnakeHead,SnakeTail\n3,22,17.0,4.0\n11,26,NaN,NaN\n",
        "2\n3 22\n11 26\n1\n17 4\n",
        "Ladders:\n3 -> 22\n11 -> 26\nSnakes:\n17 -> 4\n",
        "L,3,22\nladder,11,26\nS,17,4\n",
        "square,destination\n" + "".join(f"{n},{JUMPS.get(n, n)}\n" for n in range(1, 31)),
        "# jumps\nfrom,to\r3,22\r11,26\r17,4\r",
    ],
)
def test_a_jump_list_as_spreadsheets_save_it(study, sheet):
    assert study(BOARD + "jumps: jumps.csv", {"jumps.csv": sheet}).game.rules.jumps == JUMPS


def test_one_table_may_stand_under_both_keys(study):
    files = {"j.csv": "ladder foot,ladder top,snake head,snake tail\n3,22,17,4\n11,26\n"}
    assert study(BOARD + "ladders: j.csv\nsnakes: j.csv", files).game.rules.jumps == JUMPS


@pytest.mark.parametrize("dice", ["2d6", "2D6", "[2d6]", "d6 + 1d6"])
def test_dice_in_the_notation_of_games(study, dice):
    loaded = study(BOARD.replace("die: 6", f"dice: {dice}"))
    assert loaded.game.rules.dice == ((1, 2, 3, 4, 5, 6),) * 2


def test_other_notations_of_dice_are_refused_with_an_example(refusal):
    assert "line 3: dice: expected dice such as 2d6" in refusal(
        BOARD.replace("die: 6", "dice: 2d6+1")
    )


@pytest.mark.parametrize(
    ("line", "said"),
    [
        (
            "roll_again: [6, 19]",
            "line 5: roll_again .* no roll gives 19",
        ),
        ("jumps: {10: 3, 20: -5}", "line 5: jumps: .* write \\+3"),
    ],
)
def test_a_likely_slip_gets_a_warning(study, line, said):
    with pytest.warns(InputWarning, match=said):
        study(BOARD + line)


@pytest.mark.filterwarnings("error")
def test_a_range_of_dice_explains_a_total_that_one_lacks(study):
    members = study(BOARD + "roll_again: [8]\nsweep: {die: 7..9}").members()
    assert list(members) == ["die 7", "die 8", "die 9"]


def test_top_and_bottom_follow_the_direction_of_the_key(study):
    files = {"up.csv": "top,bottom\n22,3\n26,11\n", "down.csv": "top,bottom\n17,4\n"}
    assert study(BOARD + "ladders: up.csv\nchutes: down.csv", files).game.rules.jumps == JUMPS


@pytest.mark.parametrize(
    ("sheet", "message"),
    [
        ("a,b\n3,22\n", "line 1: 'a, b' is neither a full row nor a known header"),
        ("1,3,22\n2,11,26\n", "line 1: cannot tell which of these 3 columns"),
        ("3,\n11,26\n", "line 1: '3' is neither"),
        ("3\n3 22\n11 26\n", "line 1: '3' is neither"),
        ("snake 4 17\n", "line 1: jumps: the chute from 4 to 17 goes up"),
        ("from,to\n3,22\n11\n", "line 3: the row '11' has nothing under 'to'"),
        ("from,to\n3,22,5\n", "line 2: this row has more cells"),
        ("from,to\n3,22\n\n11,2b\n", "line 4: jumps: '2b' is not a whole number"),
        ("from,to\n3,22\n3,23\n", "line 3: jumps: square 3 is the start of two"),
        ("from,to\n3,22\n11,31\n", "line 3: the jump from 11 to 31 is off the board"),
        ("type,from,to\nsnake,4,17\n", "line 2: jumps: the chute from 4 to 17 goes up"),
        ("start,end,start row,end row\n3,22,1,4\n", "line 1: 'start, end, start row, end row' is"),
        ("ladder from,ladder to,chute top\n3,22,17\n", "line 1: the numbers under 'chute top'"),
        ("from,to,x,y\n3,22,17,4\n", "line 1: the numbers under 'x', 'y' would be left out"),
        ("from,to\n3,22\né".encode("cp1252"), "line 3: the file is not UTF-8"),
    ],
)
def test_an_unclear_jump_list_is_refused_with_its_line(refusal, sheet, message):
    assert f"jumps.csv, {message}" in refusal(BOARD + "jumps: jumps.csv", {"jumps.csv": sheet})


BOMB = "a: &a [1, 1, 1, 1, 1, 1, 1, 1, 1]\n" + "".join(
    f"{b}: &{b} [{', '.join(['*' + a] * 9)}]\n" for a, b in zip("abcdefgh", "bcdefghi", strict=True)
)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("# nothing\n", "study.yaml: the file is empty"),
        ("just words", "line 1: expected lines of the form"),
        ("squares: 30", "the key 'kind' is required"),
        ("title: x\nkind: bord", "line 2: unknown kind 'bord'; did you mean board"),
        (BOARD + "lader: {3: 20}", "line 5: unknown key 'lader'; did you mean ladders?"),
        (BOARD + "players: 4", "write `show: {players: 4}`"),
        (BOARD.replace("6", "2d6"), "line 3: die: for several dice, write `dice: 2d6`"),
        (BOARD + "Die: 8", "line 5: the key 'die' is given twice"),
        (BOARD + "ladders:\n  17: 25\n  17: 22", "line 7: '17' is given twice, first on line 6"),
        (BOARD + "ladders:\n  3:22\n  11:26", "line 6: ladders: write each jump as `start: end`"),
        (BOARD + "ladders:\n\t3: 22", "line 6: this is not valid YAML"),
        (BOARD + "ladders: {3: }", "line 5: ladders: the jump from 3 has no end"),
        (BOARD + "ladders: {9: 3}", "line 5: ladders: the ladder from 9 to 3 goes down"),
        (BOARD + "jumps: [3, 22]", "line 5: jumps: '3' is not a pair"),
        (BOARD + "jumps: {3: 5, 5: 9}", "line 5: the jump from 3 ends on 5, where another starts"),
        (BOARD + "jumps: {3: 5, 5: 3}\nchain_jumps: true", "in a circle: 3 → 5 → 3"),
        (BOARD + "jumps: gone.csv", "gone.csv does not exist"),
        (BOARD + "start: 30", "line 5: the start 30 is not before the goal"),
        (BOARD + "show:\n  turn: 5", "line 6: show: unknown key 'turn'; did you mean turns?"),
        (BOARD + "show:\n  facts:\n  - visits/2\n  - visit/3", "line 8: unknown fact 'visit/3'"),
        (BOARD.replace("exact", "exactly"), "line 4: finish: expected 'exact', 'overshoot' or"),
        (BOARD.replace("30", "1e12"), "line 2: squares: too many squares"),
        (BOARD.replace("6", "d0"), "line 3: die: a die needs at least one face"),
        (BOARD + r'jumps: "data\boards.csv"', "line 5: a backslash between double quotes"),
        ("sweep: {extends: [[1]]}", "line 1: a sweep gives `extends` the names of files"),
        ("extends: study.yaml", "line 1: `extends` goes round in a circle"),
        ("a: " + "[" * 99 + "]" * 99, "too many levels of nesting"),
        (BOMB, "too many entries in a YAML file"),
    ],
)
def test_a_bad_study_is_refused_with_line_and_cause(refusal, text, message):
    assert message in refusal(text)


def test_a_fault_in_the_base_names_the_base(refusal):
    assert "base.yaml, line 5" in refusal("extends: base.yaml", {"base.yaml": BOARD + "start: x"})


def test_a_long_line_of_extends_is_refused(refusal):
    files = {f"{n}.yaml": f"extends: {n + 1}.yaml" for n in range(60)}
    assert "too many files in a line" in refusal("extends: 0.yaml", files)


def test_a_sheet_with_too_many_lines_is_refused_unread(refusal):
    files = {"jumps.csv": "3,22\n" * 1_000_001}
    assert "too many lines in a CSV file" in refusal(BOARD + "jumps: jumps.csv", files)
