from fractions import Fraction

import pandas as pd
import pytest

import chancework
from chancework.common.errors import InputWarning

pytestmark = pytest.mark.filterwarnings("error::chancework.common.errors.InputWarning")

STUDY = "kind: chain\nparameters: {p: 1/2}\ntransitions: t.csv"


@pytest.mark.parametrize(
    "sheet",
    [
        "from,to,probability\na,a,0.75\na,b,1/4\nb,a,1",
        "a,a,0.75\na,b,1/4\nb,a,1",
        "a,b,p/2\na,a,1-p/2\nb,a,1",
        "\ufeffWeather;;\r\n;;\r\nP;Target;Source\r\n0,75;a;a\r\n0,25;b;a\r\n1;a;b\r\n",
        "state,next_state,count,prob\na,a,3,75%\na,b,1,25%\nb,a,9,100%",
        ",from,to,p\n0,a,a,.75\n1,a,b,.25\n2,b,a,1",
        ",a,b\na,0.75,0.25\nb,1,0",
        "STATE,A,B\na,0.75,0.25\nb,1,0",
        "Weather\n\nfrom/to;b;a\na;0,25;0,75\nb;;1",
        "\t\ta\tb\n\tb\t1\n\ta\t3/4\tp^2",
        '"a","b"\n"a",0.75,0.25\n"b",1,0',
        "a,b\n0.75,0.25\n1,0",
        "# a,b\n0.75,0.25\n1,0",
        ",a,b\n0,0.75,0.25\n1,1,0",
        "a,0.75,0.25\nb,1,0",
        ",state,a,b\n0,a,0.75,0.25\n1,b,1,-",
        "From state,To a,To b\na,0.75,0.25\nb,1,0",
        ",next_b,next_a\ncurrent_a,0.25,0.75\ncurrent_b,0,1",
        ",a,b,Remarks,Seen\na,0.75,0.25,fine,2020-01-01\nb,1,0,,\nSource: our survey",
        ",a,b,Sum\na,0.75,0.25,1\nb,1,0,1",
        "from,to,proportion\na,a,0.75\na,b,0.25\nb,a,1",
        "to\\from,a,b\na,0.75,1\nb,0.25,0",
        "to\\from,a,b\na,0.75,0.25\nb,1,0",
        ",From a,From b\nTo a,0.75,1\nTo b,0.25,0",
        ";a;b\na;0,750;0,250\nb;1,000;0,000",
        "     a     b\na  0.75  0.25\nb  1.00  0.00",
        "von,nach,Anteil\na,a,0.75\na,b,0.25\nb,a,1",
        '"from" "to" "p"\n"1" "a" "a" 0.75\n"2" "a" "b" 0.25\n"3" "b" "a" 1',
    ],
)
def test_every_way_to_save_one_chain_gives_its_answer(study, sheet):
    loaded = study(STUDY, {"t.csv": sheet})
    assert (loaded.fact("states").value, loaded.fact("stationary/a").value) == (2, Fraction(4, 5))


@pytest.mark.parametrize(
    ("sheet", "first"),
    [
        ("1,2,1\n2,1,1", "1"),
        ("0,1,1\n1,0,1", "0"),
        (",a,b,c,Note\na,0,1,0,2019\nb,1,0,0,a guess\nc,1,0,0,checked", "a"),
        ("a,b,c,state\n0,1,0,a\n1,0,0,b\n1,0,0,c", "a"),
        ("é,b,1\nb,e\N{COMBINING ACUTE ACCENT},1", "é"),
        ("state,1,2\n1,0,1\n2,1,0", "1"),
        (",start,end\nstart,0,1\nend,1,0", "start"),
        ("from,next,value\nnext,0,1\nvalue,1,0", "next"),
    ],
)
def test_names_that_look_like_numbers_or_headings_are_states(study, sheet, first):
    loaded = study(STUDY, {"t.csv": sheet})
    assert loaded.fact("period").value == loaded.fact(f"mean_return/{first}").value == 2


@pytest.mark.parametrize(
    ("sheet", "said"),
    [
        ("from,to,p\na,b,1/2\nb,a,1\na,b,1/2", "line 4: the move from 'a' to 'b' is given twice"),
        ("from,to,p\na,b,1\nb,a,-1", "line 3: the chance '-1'"),
        ("from,to,p\na,b,1\nb,a", "line 3: the row 'b, a' has nothing"),
        ("from,to,p\na,b,0,5", "line 2: this row has more cells"),
        ("from,to,p", "no rows"),
        ("x,y,z\na,b,1", "line 1: 'x, y, z' is neither"),
        ("state,previous,n\na,b,1\nb,a,2", "line 1: 'state, previous, n' is neither"),
        ("x,y,z\n0.5,0.2,0.3\n0.2,0.7,0.1", "do not fill a square"),
        (",a,b\na,1,0\nc,0,1", "line 3: the row 'c' has no column"),
        (",a,b\na,1,0\na,0,1", "line 3: the row of 'a' is given twice"),
        (",a,a\na,1,0", "line 1: each column"),
        (",a,b\na,0,5,0,5\nb,1,0", "line 2: this row has more cells"),
        (",a,b,Total\na,1,2,3\nb,4,5,10", "line 1: the column 'Total'"),
        (",a,b,N\na,0.5,0.5,12\nb,0.1,0.9,40", "complete without the numbers under 'N'"),
        (",N,a,b,end\na,700,90,9,1\nb,40,10,80,10", "complete without the numbers under 'N'"),
        ("id,name,a,b\n17,a,6,2\n40,b,5,0", "line 1: the names of the rows stand after"),
        (",N,a,b\na,10,9,1\nb,12,4,8", "line 1: the column 'N' holds the sums of those after"),
        (",a,b,Z,Loss\na,6,2,8,2\nb,5,1,6,5\nZ,11,3,14,", "'Z' holds the sums of those before"),
        ("from,to,n\na,a,6\na,b,2\n,a,5\n,b,1", "line 4: the row 'a, 5' has nothing"),
        (",0,1\n1,0.5,0.5\n2,0.1,0.9", "list the states in `states`"),
        (";a;b\na;1.200;300\nb;5;0", "line 2: among whole numbers, the point in '1.200'"),
        (",a,b\na,0.667,0.1\nb,0.334,0.9", "about 1, so add `transpose: true`"),
        ("0,1,0\n0,0,1\n1,0,0", "`states`"),
        ("5,3,2\n1,7,2\n0,4,6", "`states`"),
        ("0,1,2\n1,0,3\n1,2,1\n2,0,1", "`layout: matrix`"),
        ("1,2\n3,4", "lacks names"),
        ("9,7,2,3\n7,8,4,5\n2,4,7,6\n3,5,6,9", "`states`"),
    ],
)
def test_an_unclear_sheet_is_refused(refusal, sheet, said):
    assert said in refusal(STUDY + "\nnormalize: true", {"t.csv": sheet})


@pytest.mark.parametrize(
    ("sheet", "keys", "state"),
    [
        ("before,a,b,All\na,6,2,8\nb,5,0,5\nAll,11,2,13", "", "a"),
        ("Count,Column Labels\nRow Labels,a,b,Gesamt\na,6,2,8\nb,5,,5\nGesamt,11,2,13", "", "a"),
        (",a,b,n\na,6,2,8\nb,5,0,5", "states: [a, b]", "a"),
        (",a,b\na,6,2\nb,5,0\n,11,2", "", "a"),
        (",a,b,Total\na,75%,25%,100%\nb,100%,0%,100%\nTotal,85%,15%,100%", "", "a"),
        ("from,to,n\na,a,6\na,b,2\nb,a,5\nTotal,,13", "", "a"),
        ("to\\from,a,b\na,6,5\nb,2,0", "", "a"),
        ("to\\from,a,b\na,6,5\nb,2,0", "transpose: true", "a"),
        ("to\\from,a,b\na,6,2\nb,5,0", "transpose: false", "a"),
        (",n,n\nfrom,a,b\nto,,\na,6,5\nb,2,0", "", "a"),
        (",n,n\nnext_state,a,b\nstate,,\na,6,2\nb,5,0", "", "a"),
        ("x,y,n\na,a,6\na,b,2\na,Z,8\nb,a,5\nb,Z,5\nZ,a,11\nZ,b,2\nZ,Z,13", "", "a"),
        ("from,to,n\na,a,6\n,b,2\nb,a,5\n,b,0", "", "a"),
        (",a,b,(Leer),Gesamt\na,6,2,,8\nb,5,,,5\n(Leer),,,,\nGesamt,11,2,,13", "", "a"),
        (",From,\n,a,b\na,6,5\nb,2,0", "", "a"),
        (",,Current state\n,,a,b\nNext,a,6,5\n,b,2,0", "", "a"),
        (",,To\n,,a,b\nFrom,a,6,2\n,b,5,0", "", "a"),
        ("id,name,a,b\n17,a,6,2\n40,b,5,0", "states: [a, b]", "a"),
        (",ToA,ToB\na,6,2\nb,5,0", "", "a"),
        (",\N{RIGHTWARDS ARROW} a,\N{RIGHTWARDS ARROW} b\na,6,2\nb,5,0", "", "a"),
        (",N(a),N(b)\na,6,2\nb,5,0", "", "a"),
        ("level,1.0,2.0\n1,6,2\n2,5,0", "", "1"),
        ("level,1.0,2.0\n1.0,6,2\n2.0,5,0", "start: 1", "1.0"),
        ("from,to,n\n1,1.0,6\n1,2.0,2\n2,1.0,5", "", "1"),
        ("6,2\n5,0", "states: [a, b]", "a"),
        (",0,1\n0,6,2\n1,5,0", "states: [a, b]", "a"),
        (",1,2\n0,6,2\n1,5,0", "states: [a, b]", "a"),
        ("0,0,6\n0,1,2\n1,0,5", "layout: edges", "0"),
        ("2 3\n0 0 0.75\n0 1 0.25\n1 0 1", "states: [a, b]", "a"),
    ],
)
def test_a_table_of_weights_gives_its_answer(study, sheet, keys, state):
    loaded = study(f"{STUDY}\nnormalize: true\n{keys}", {"t.csv": sheet})
    found = loaded.fact("states").value, loaded.fact(f"stationary/{state}").value
    assert found == (2, Fraction(4, 5))


@pytest.mark.parametrize(
    ("sheet", "steps"),
    [
        ("0,1,2\n0.5,0.5,0\n0,0.75,0.25\n0,0,1", 6),
        ("0,1,2\n40,40,0\n0,75,25\n0,0,9", 6),
        (",0,1,2\n0,1,1,0\n1,0,3,1\n2,0,0,0", 6),
        ("now,1,2\n0,5,0\n1,3,1", 5),
        (",0,1,2\n0,0.25,0.25,0.5\n1,0.25,0.25,0.5", 2),
    ],
)
def test_three_columns_and_missing_rows(study, sheet, steps):
    loaded = study(STUDY + "\nnormalize: true\nstart: 0", {"t.csv": sheet})
    assert loaded.fact("expected_steps").value == steps


@pytest.mark.parametrize("suffix", [".csv", ".xlsx", None])
@pytest.mark.parametrize(
    "tabled",
    [
        lambda pairs: pd.crosstab(pairs.state, pairs.next_state, margins=True),
        lambda pairs: pd.crosstab(pairs.state, pairs.next_state, margins=True).stack(),
        lambda pairs: pd.crosstab(pairs.state, pairs.next_state, normalize="index"),
        lambda pairs: pairs.assign(n=1).pivot_table(None, "state", "next_state", aggfunc="count"),
        lambda pairs: pairs.groupby(["state", "next_state"]).size(),
        lambda pairs: pairs.groupby(["state", "next_state"]).size().reset_index(),
        lambda pairs: pairs.groupby("state").next_state.value_counts(normalize=True),
    ],
)
def test_pandas_may_count_the_pairs_in_any_way(tmp_path, tabled, suffix):
    table = tabled(pd.DataFrame({"state": [*"aaaabbb"], "next_state": [*"aaabaab"]}))
    if suffix:
        path = tmp_path / f"t{suffix}"
        (table.to_csv if suffix == ".csv" else table.to_excel)(path)
        table = path
    loaded = chancework.study(kind="chain", transitions=table, normalize=True)
    assert (loaded.fact("states").value, loaded.fact("stationary/a").value) == (2, Fraction(8, 11))


def test_a_workbook_is_read_from_its_first_sheet(study, refusal, tmp_path):
    text = "kind: chain\ntransitions: t.xlsx"
    frame = pd.DataFrame([[2 / 3, 1 / 3], [1, 0]], index=[1, 2], columns=[1.0, 2.0])
    frame.to_excel(tmp_path / "t.xlsx", startrow=2, startcol=1)
    assert study(text).fact("stationary/1").value == Fraction(3, 4)
    with pd.ExcelWriter(tmp_path / "t.xlsx") as book:
        frame.to_excel(book, sheet_name="now")
        frame.to_excel(book, sheet_name="then")
    with pytest.warns(InputWarning, match="'now', is read, and not 'then'"):
        study(text)
    assert "not an .xlsx workbook" in refusal(text, {"t.xlsx": "a,b,1"})


@pytest.mark.parametrize(
    ("rows", "said", "unsaid"),
    [
        ("a,0.667,0.1\nb,0.334,0.9", "`transpose: true` and `normalize: true`", "weights"),
        ("a,0.5,0.5\nb,0.1,0.09", "line 3: the chances from 'b' sum to 0.19", "normalize"),
        ("a,0.5,0.5\nb,0,5", "line 3: the chances from 'b' sum to 5", "normalize"),
        ("a,0,1\nb,3,5", "if they are counts", "mistyped"),
        ("a,50,50\nb,10,9", "line 3: the chances from 'b' sum to 19", "normalize"),
        ("a,0.33,0.66\nb,0.5,0.5", "if they are rounded", "transpose"),
        ("a,30,70\nb,50,50", "percentages", "transpose"),
        ("a,0,1\nb,0,0", "for an absorbing state", "normalize"),
    ],
)
def test_the_advice_fits_the_sums(refusal, rows, said, unsaid):
    message = refusal(STUDY, {"t.csv": ",a,b\n" + rows})
    assert said in message and unsaid not in message


def test_the_noise_of_floats_is_divided_out(study):
    sheet = ",a,b,c\na,0.3333333333333333,0.6666666666666666,-2e-17\nb,1,0,0\nc,1,0,0"
    assert study(STUDY, {"t.csv": sheet}).fact("stationary/a").value == Fraction(3, 5)


@pytest.mark.parametrize(
    ("sheet", "said"),
    [
        ("sunny,rainy,1\nrainy,suny,1", "line 2: 'suny' has no row.*did you mean 'sunny'"),
        ("rainy,sunny,1\nfog,sunny,1\nsunyn,rainy,1", "'sunny' has no row.*'sunyn'"),
        ("up,down,1\ndown,up,1\nUp,up,1", "line 3: no other state leads to 'Up'"),
        (",a,b\na,.5,.5\nb,.1,.9\nAll,.3,.7", "line 4: 'All' is not the sum"),
        (",a,b,c\na,.5,.5,0\nb,.1,.09,0\nc,.2,.3,.5", "line 3: the weights from 'b'"),
    ],
)
def test_a_likely_slip_gets_a_warning(study, sheet, said):
    with pytest.warns(InputWarning, match=said) as warned:
        study(STUDY + "\nnormalize: true", {"t.csv": sheet})
    assert len(warned) == 1


def test_the_margin_of_shares_by_columns_gets_a_warning(study):
    with pytest.warns(InputWarning, match="line 1: 'All' is not the sum"):
        study(STUDY + "\ntranspose: true", {"t.csv": ",a,b,All\na,.5,.1,.3\nb,.5,.9,.7"})


def test_two_spellings_of_a_number_get_a_warning_outside_a_table(study):
    with pytest.warns(InputWarning, match="line 3: '2.0' has no row.*did you mean '2'"):
        study("kind: chain\ntransitions:\n  1: {2.0: 1}\n  2: {1: 1}")
    assert study("kind: chain\ntransitions: {2: {2.0: 1}, 2.0: {2: 1}}").fact("states").value == 2


@pytest.mark.parametrize(
    "names",
    [
        "s1 s2 s0",
        "HTH HTHH HTHT",
        "AA AAA A",
        "BBB BBB+ BBB-",
        "roomA roomB roomC",
        "hired tired fired",
    ]
    + ["stage_II stage_III stage_IV", "active inactive reactive"],
)
def test_names_that_are_alike_by_design_get_no_warning(study, names):
    first, second, third = names.split()
    study(STUDY, {"t.csv": f"{first},{second},1\n{second},{third},1"})


def test_a_row_that_leads_to_both_tells_two_names_apart(study):
    loaded = study(STUDY + "\nstart: cart", {"t.csv": "cart,cart,0.5\ncart,card,0.5"})
    assert loaded.fact("expected_steps").value == 2


def test_numbered_rows_of_sparse_counts_are_no_edges(study):
    sheet = ",sun,rain,fog\n0,2,3,0\n1,0,2,0\n2,2,2,1"
    loaded = study(STUDY + "\nnormalize: true", {"t.csv": sheet})
    assert loaded.fact("step_chance/1/sun/rain").value == Fraction(3, 5)


def test_a_state_may_be_called_sum(study):
    loaded = study(STUDY, {"t.csv": ",a,sum\na,1/4,3/4\nsum,1,0"})
    assert loaded.fact("stationary/sum").value == Fraction(3, 7)


def test_a_huge_sheet_is_refused_before_it_is_parsed(refusal):
    assert "t.csv: too many lines" in refusal(STUDY, {"t.csv": "a,b,1\n" * 1_000_001})
