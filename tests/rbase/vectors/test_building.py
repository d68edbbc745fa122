"""What R's cases cannot show: types, copies, the forms of input, and refusals."""

import copy
import io

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import learnbayes as lb

# fmt: off
OF_A_VECTOR = {
    "c": lb.c, "rep": lb.rep, "rep to a length": lambda x: lb.rep(x, length_out=2), "t": lb.t,
    "matrix": lb.matrix, "array": lb.array, "diag": lb.diag, "cbind": lb.cbind, "rbind": lb.rbind,
    "named cbind": lambda x: lb.cbind(a=x), "data_frame": lambda x: lb.data_frame(a=x),
    "expand_grid": lb.expand_grid, "setNames": lambda x: lb.setNames(x, ["p", "q", "r"]),
    "unnamed": lambda x: lb.setNames(x, None), "rev": lb.rev, "sort": lb.sort, "unique": lb.unique,
    "head": lb.head, "tail": lb.tail, "as_numeric": lb.as_numeric, "prop_table": lb.prop_table,
    "scale": lambda x: lb.scale(x, False, False), "quantile": lb.quantile, "summary": lb.summary,
    "ifelse": lambda x: lb.ifelse([True] * 3, x, 0), "split": lambda x: lb.split(x, [1, 1, 1])[1],
    "lapply": lambda x: lb.lapply([x], lambda v: v)[0], "seq": lb.seq,
    "replicate": lambda x: lb.replicate(1, lambda: x, False)[0],
    "outer": lambda x: lb.outer([1, 2, 3], 1, lambda a, b: x),
    "tapply": lambda x: lb.tapply(x, [1, 1, 1], lambda v: v)[1], "as_vector": lb.as_vector,
    "as_matrix": lb.as_matrix, "unlist": lb.unlist, "na_omit": lb.na_omit, "signif": lb.signif,
}
OF_A_MATRIX = {
    "c": lb.c, "t": lb.t, "matrix": lambda x: lb.matrix(x, 2), "diag": lb.diag, "solve": lb.solve,
    "chol": lb.chol, "cbind": lb.cbind, "rbind": lb.rbind, "data_frame": lb.data_frame,
    "colnames": lambda x: lb.colnames(x, value=["p", "q"]), "head": lb.head, "unique": lb.unique,
    "apply": lambda x: lb.apply(x, 2, lambda v: v), "colSums": lb.colSums, "var": lb.var,
    "scale": lambda x: lb.scale(x, False, False), "right side": lambda x: lb.solve(np.eye(2), x),
    "as_vector": lb.as_vector, "as_matrix": lb.as_matrix, "na_omit": lb.na_omit,
}
# fmt: on


def assert_apart(function, held, buffer):
    result = function(held)
    before = copy.deepcopy(result)
    assert not np.shares_memory(np.asarray(result), buffer)
    buffer += 1
    np.testing.assert_array_equal(np.asarray(result), np.asarray(before))


@pytest.mark.parametrize("name", OF_A_VECTOR)
@pytest.mark.parametrize("index", [None, [0, 1, 2], ["a", "b", "c"]])
def test_no_result_is_a_view_of_a_vector(name, index):
    buffer = np.array([1.0, 2.0, 4.0])
    held = buffer if index is None else pd.Series(buffer, index, copy=False)
    assert_apart(OF_A_VECTOR[name], held, buffer)


@pytest.mark.parametrize("name", OF_A_MATRIX)
@pytest.mark.parametrize("order", "CF")
@pytest.mark.parametrize("columns", [None, ["a", "b"]])
def test_no_result_is_a_view_of_a_matrix(name, order, columns):
    buffer = np.array([[4.0, 1.0], [1.0, 3.0]], order=order)
    held = buffer if columns is None else pd.DataFrame(buffer, columns=columns, copy=False)
    assert_apart(OF_A_MATRIX[name], held, buffer)


@pytest.mark.parametrize("name", sorted(OF_A_VECTOR.keys() - {"quantile", "replicate"}))
def test_a_masked_value_is_missing(name):
    masked, function = np.ma.masked_equal([1, -999, 4], -999), OF_A_VECTOR[name]
    np.testing.assert_array_equal(function(masked), function(np.array([1, np.nan, 4])))


def test_masked_values_are_not_counted():
    assert lb.table(np.ma.masked_equal([1, 1, -9], -9)).to_dict() == {1: 2}
    assert lb.table(np.ma.masked_equal(["a", "?"], "?")).to_dict() == {"a": 1}
    assert lb.table(np.ma.masked_array([True, False], [0, 1])).to_dict() == {1: 1}


@pytest.mark.parametrize("name", sorted(OF_A_VECTOR.keys() - {"replicate", "lapply"}))
@pytest.mark.parametrize("narrow", [np.float32, np.int8])
def test_numbers_come_out_in_double_precision(name, narrow):
    assert np.asarray(OF_A_VECTOR[name](np.array([1, 2, 4], narrow))).dtype == np.float64


@pytest.mark.parametrize(
    "function",
    [lb.c, lb.t, lb.dim, lb.names, lb.cbind, lb.rbind, lb.data_frame, lb.colMeans, lb.table, lb.cor,
     lb.var, lb.scale, lb.summary, lb.length, lambda x: lb.apply(x, 1, sum),
     lambda x: lb.sapply(x, max), lambda x: lb.setNames(x, ["p", "q"])],
)  # fmt: skip
def test_saved_row_numbers_are_not_data(function):
    deaths = lb.data("cancermortality")
    assert str(function(pd.read_csv(io.StringIO(deaths.to_csv())))) == str(function(deaths))


@pytest.mark.parametrize(
    "function",
    [lb.sd, lb.quantile, lb.IQR, lb.density, lb.order, lb.sort, lb.which_max, lb.factor,
     lambda x: lb.cut(x, 2), lambda x: lb.tapply(x, [1] * 6, sum), lb.rank],
)  # fmt: skip
@pytest.mark.parametrize("form", [dict, pd.DataFrame])
def test_different_variables_are_not_pooled(function, form):
    with pytest.raises(ValueError, match=r"one variable, but has the columns \['a', 'b'\]"):
        function(form({"a": [1, 2, 3], "b": [4, 5, 7]}))


def test_a_column_beside_a_vector_is_a_vector():
    column, x = np.array([[1.0], [2], [4]]), [3, 1, 2]
    assert lb.cbind(column, x).shape == lb.data_frame(a=column, b=x).shape == (3, 2)
    assert lb.ifelse([True, False, True], column, x).tolist() == [1, 1, 4]
    assert lb.cor(column, x) == lb.cor(column.ravel(), x)
    assert lb.table(column, x).shape == (3, 3)


def test_a_matrix_pairs_with_a_vector_by_columns():
    assert lb.table([[1, 2], [1, 2]], ["a", "a", "b", "b"]).tolist() == [[2, 0], [0, 2]]


def test_c_keeps_text_and_truth_values_and_can_grow_from_nothing():
    assert lb.c(lb.c(), True, [False]).dtype == bool
    assert (lb.c(10, 20) ** 20)[1] == 20.0**20
    words = lb.c("a", np.nan)
    words[0] = "longer"
    assert words.tolist() == ["longer", None]
    assert lb.rbind(lb.c(), [1, 2]).tolist() == lb.rbind(None, [1, 2]).tolist() == [[1, 2]]


def test_sizes_are_those_that_r_counts():
    assert lb.cbind([], []).shape == (0, 2)
    assert len(lb.seq(0, 1, along_with=np.eye(3))) == 9


def test_the_row_numbers_of_a_column_are_not_names():
    heights = lb.data("studentdata").query("Gender == 'male'")["Height"]
    for result in (lb.c(heights), lb.sort(heights), lb.rev(heights), lb.sapply(heights, abs)):
        assert type(result) is np.ndarray


def test_whole_numbers_that_name_groups_are_kept():
    y = [7, 5, 7]
    for counts in (lb.table(y), lb.prop_table(lb.table(y)), lb.tapply(y, y, len)):
        assert lb.names(lb.sort(counts, decreasing=True)).tolist() == ["7", "5"]


def test_columns_are_joined_by_position():
    table = lb.data_frame(a=pd.Series([1, 2], [9, 8]), b=pd.Series([3, 4], [8, 9]))
    assert table.to_numpy().tolist() == [[1, 3], [2, 4]]


def test_rbind_matches_names_and_numbers_its_rows_afresh():
    assert lb.rbind(lb.c(a=1, b=2), {"b": 4, "a": 3}).tolist() == [[1, 2], [3, 4]]
    birds = lb.data("birdextinct")
    assert lb.rbind(birds[birds.status == 1], birds[birds.status == 0]).index.tolist() == [
        *range(62)
    ]


def test_text_and_numbers_keep_their_types_in_a_table():
    table = lb.rbind(lb.cbind(lb.data_frame(kind=["a", "b"]), n=[1, 2]), ["c", 3])
    assert (table.kind.tolist(), table.n.sum(), table.n.dtype) == (["a", "b", "c"], 6, float)


def test_a_logical_column_stays_one_under_rbind():
    table = lb.rbind(lb.data_frame(ok=True, y=1), lb.data_frame(ok=False, y=2))
    assert table[table.ok].y.tolist() == [1]
    assert lb.rbind(table, [3, 4]).ok.tolist() == [1, 0, 3]


def test_a_dict_of_columns_has_names_as_a_table_does():
    columns = {"a": [1, 2], "b": [3, 5]}
    for sums in (lb.colSums(columns), lb.apply(columns, 2, sum)):
        assert sums.to_dict() == {"a": 3, "b": 8}


def test_joined_factors_are_ordered_only_if_all_share_one_order():
    rising = lb.factor([1, 2], ordered=True)
    assert lb.c(rising, pd.Series(rising)).ordered
    assert not lb.c(rising, lb.factor([1, 2], levels=[2, 1], ordered=True)).ordered
    mixed = lb.c(lb.factor(["a", "b"]), lb.factor(["a", "b"], levels=["b", "a"]))
    assert (mixed.tolist(), mixed.ordered) == (["a", "b", "a", "b"], False)


def test_a_named_prior_is_found_under_its_values():
    prior = lb.setNames(lb.rep(0.2, 5), lb.seq(0.1, 0.5, by=0.1))
    assert prior[0.3] == 0.2
    assert lb.discrete_bayes(lb.dbinom, prior, 1, size=2).prob.argmax() == 4


@given(st.lists(st.sampled_from([-1.0, 0.0, 2.0, np.nan]), min_size=1, max_size=20), st.booleans())
def test_order_and_sort_agree_and_positions_index(values, decreasing):
    x = np.array(values)
    ordered = lb.sort(x, decreasing)
    assert x[lb.order(x, decreasing=decreasing)][: len(ordered)].tolist() == ordered.tolist()
    assert x[lb.head(lb.rev(lb.which(x > 0)))].tolist() == [2] * min(6, values.count(2))


def test_tables_are_plain_data_frames():
    birds = lb.data("birdextinct")
    made = [birds, lb.data_frame(size=[1, 2]), lb.cbind(birds, k=1), lb.setNames(birds, [*"abcde"])]
    assert {type(table) for table in made} == {pd.DataFrame}


def test_no_other_column_of_a_data_set_is_hidden_by_pandas():
    columns = {name for entry in lb.data()["columns"] for name in entry}
    assert columns & set(dir(pd.DataFrame)) == {"size"}


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: lb.c(1, len), "each argument of c must hold real numbers"),
        (lambda: lb.rep([1, 2, 3], [1, 2]), "one for each of the 3 values"),
        (lambda: lb.rep(1, -1), "times must be"),
        (lambda: lb.rep([], length_out=2), "x is empty"),
        (lambda: lb.rep([1, 2], 1e9), "times asks for"),
        (lambda: lb.rep([1, 2], [1e9, 5]), "times asks for"),
        (lambda: lb.rep([1, 2], each=1e9), "each asks for"),
        (lambda: lb.matrix(range(5), 2), "5 value.* do not fill 6 places"),
        (lambda: lb.matrix(0, 1e5, 1e5), "nrow × ncol asks for"),
        (lambda: lb.matrix(0, 2, 2, dimnames=[["a"], None]), "dimnames must have 2 name"),
        (lambda: lb.matrix(0, 2, 2, dimnames=["a"]), r"\[row names, column names\]"),
        (lambda: lb.array(0, [1e4] * 3), "dim asks for"),
        (lambda: lb.array([[1, 2], [3, 4]]), "use np.array"),
        (lambda: lb.t(np.zeros((2, 2, 2))), "vector or a matrix"),
        (lambda: lb.diag(0.5), "identity matrix without nrow"),
        (lambda: lb.diag(10**5), "asks for"),
        (lambda: lb.diag(np.eye(2), 2), "on its own"),
        (lambda: lb.solve([[1, 2], [2, 4]]), "a is singular"),
        (lambda: lb.solve(lb.matrix(range(1, 10), 3) / 10), "a is singular"),
        (lambda: lb.solve([[1, 2]]), "square"),
        (lambda: lb.solve(np.eye(2), [1, 2, 3]), "b must have 2 rows"),
        (lambda: lb.chol([[1, 2], [2, 1]]), "least eigenvalue is -1"),
        (lambda: lb.rbind([1, 2, 3], [1, 2]), "must have 3 columns"),
        (lambda: lb.rbind(lb.data_frame(a=1), lb.data_frame(b=1)), "different columns"),
        (lambda: lb.cbind(np.zeros(10**6), *[1] * 1001), "cbind asks for"),
        (lambda: lb.data_frame(a=[1, 2, 3], b=[1, 2]), "column b has 2 value"),
        (lambda: lb.expand_grid(*[range(1000)] * 3), "expand_grid asks for"),
        (lambda: lb.setNames([1, 2], ["a"]), "nm must have 2 name"),
        (lambda: lb.setNames(np.eye(2), ["a", "b"]), "use colnames"),
        (lambda: lb.nrow([1, 2]), "use length"),
        (lambda: lb.paste(1, sep=1), "must be text"),
        (lambda: lb.cat(1, sep=1), "must be text"),
        (lambda: lb.sprintf("%d", 1.5), "for whole numbers"),
        (lambda: lb.sprintf("%f", "a"), "use %s"),
        (lambda: lb.sprintf("%f %f", 1), "2 field"),
        (lambda: lb.which([3, 5]), "True and False only"),
        (lambda: lb.which_max([np.nan]), "no values"),
        (lambda: lb.order([1, 2], [1]), "one length"),
        (lambda: lb.ifelse([True] * 3, [1, 2], 0), "yes has 2 value"),
        (lambda: lb.as_integer([1, np.nan]), "missing value"),
        (lambda: lb.as_numeric("a"), "real numbers only"),
        (lambda: lb.factor([1], levels=[1, 1]), "levels has 1 twice"),
        (lambda: lb.factor([1, 2], labels=["a"]), "labels must have 2"),
        (lambda: lb.cut([1], [0, 2, 2]), "breaks has 2 twice"),
        (lambda: lb.cut([1], 1), "2 or more"),
        (lambda: lb.prop_table(np.eye(2), 0), "margin must be from 1"),
        (lambda: lb.colMeans([1, 2]), "use np.sum or np.mean"),
        (lambda: lb.table(range(40_000), range(40_000)), "variable 1 and variable 2 asks for"),
    ],
)
def test_refusals(call, message):
    with pytest.raises((ValueError, TypeError), match=message):
        call()


@pytest.mark.parametrize("mode", ["logical", "integer"])
def test_a_blank_vector_holds_a_fraction(mode):
    x = lb.vector(mode, 2)
    x[0] = 0.25
    assert x.tolist() == [0.25, 0]


def test_is_na_can_be_negated_and_can_index():
    assert not ~lb.is_na(np.nan)
    students = lb.data("studentdata")
    assert len(students["Drink"][~lb.is_na(students["Drink"])]) == 646
    assert lb.colSums(lb.is_na(students))["Haircut"] == 20


def test_a_chain_as_a_table_keeps_its_names():
    assert list(lb.as_data_frame(lb.mcmc({"mu": [1, 2], "tau": [3, 5]}))) == ["mu", "tau"]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: lb.vector("complex", 2), "mode"),
        (lambda: lb.vector("list", 1e12), "limit"),
        (lambda: lb.rank([1, 2], ties_method="random"), "ties_method"),
        (lambda: lb.rank([1, 2], na_last=False), "na_last"),
    ],
)
def test_unknown_modes_and_ranks_are_refused(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_an_integer_beyond_64_bits_joins_an_array():
    assert lb.c(np.arange(2.0), 2**70).tolist() == [0, 1, 2.0**70]
