import json
import pickle

import pytest
from hypothesis import given, strategies as st

import ctxkit as ck
from ctxkit.shells.conditions import evaluate, names_in, parse_condition
from ctxkit.shells.syntax import MAX_DEPTH, Shell

names = st.from_regex(r"[a-z_][a-z_0-9]{0,5}", fullmatch=True) | st.sampled_from(["true", "größe"])
scalars = st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False)
scalars |= st.text("a /\"'\\\n\t{}[],=`é中", max_size=8)


def shells(values):
    return st.builds(Shell, st.lists(names, min_size=1, max_size=3).map(".".join), maps(values))


def maps(values):
    return st.dictionaries(names, values, max_size=3)


trees = shells(st.recursive(scalars, lambda v: st.lists(v, max_size=3) | maps(v) | shells(v), max_leaves=8))


def write(value, separator):
    if isinstance(value, Shell):
        return f"/{value.name}{write(value.parameters, separator)}"
    if isinstance(value, dict):
        return "{" + "".join(f"{key} = {write(v, separator)}{separator}" for key, v in value.items()) + "}"
    if isinstance(value, list):
        return "[\n" + separator.join(write(item, separator) for item in value) + "]"
    return json.dumps(value)


@given(trees, st.sampled_from([",", "\n", ",\r\n", " // why, {not}\n\n// more\n", "\n, ", ", // note\n"]))
def test_any_well_formed_shell_parses_to_what_was_written(tree, separator):
    assert ck.parse_shell(write(tree, separator)) == tree


@given(st.lists(st.sampled_from([*"{}[],=\n\"' 1.é/", "/a", "x", "//", "true", "```"])).map("".join))
def test_any_other_text_gets_a_line_and_a_column(text):
    try:
        assert isinstance(ck.parse_shell(text), Shell)
    except ValueError as error:
        assert str(error).startswith(f"At line {error.line}, column {error.column}: expected ")
        assert 1 <= error.column <= len(text.split("\n")[error.line - 1]) + 1


def test_a_fence_is_ignored_and_keeps_its_line():
    shell = ck.parse_shell("```yaml\n/a.b{\n  x='http://y.example'\n  \"k 1\"=[/c{}]\n}\n\n```\n")
    assert shell == Shell("a.b", {"x": "http://y.example", "k 1": [Shell("c", {})]})
    assert shell.place == (2, 1)


@pytest.mark.parametrize(
    "text", ['`/a{x="1"}`', "/a{x=“1”}", '\ufeff/a{\u00a0x="1"\r\n}\r\n', '`\n`/a{x="1"}\n`']
)
def test_a_shell_copied_from_a_page_reads_as_a_typed_one(text):
    assert ck.parse_shell(text) == ck.parse_shell('/a{x="1"}')


def test_shells_inside_another_need_no_name():
    assert ck.parse_shell("/a{ /b{}, x=1\n /c{} }") == ck.parse_shell("/a{rules=[/b{}, /c{}], x=1}")
    with pytest.raises(ValueError, match=r"column 10: .*'rules' is given twice"):
        ck.parse_shell("/a{/b{}, rules=[]}")


def test_shells_in_a_row_become_one():
    assert ck.parse_shell("/a{}\n/b{}").parameters == {"rules": [Shell("a", {}), Shell("b", {})]}


@pytest.mark.parametrize(
    "text, message",
    [
        ("", "line 1, column 1: expected .*an operation"),
        ("/a{\n  x=1 y=2\n}", "line 2, column 7: expected ',', '}' or a new line, but found 'y=2'"),
        ("/a{\n  x: 1}", "line 2, column 4: expected '='"),
        ("/a{x=oldest}", "column 6: expected .*a string in quotes"),
        ('/a{x="open}\n', "column 6: .*no closing quote"),
        ("/a{x=[1,\n2]\n", "line 2, column 3: expected .*'}'.*the end of the text"),
        ("/a{x=1,\n x=2}", "line 2, column 2: .*'x' is given twice"),
        ("/a{}}", "column 5: expected"),
    ],
)
def test_a_syntax_error_says_where_and_what_was_expected(text, message):
    with pytest.raises(ValueError, match=message) as caught:
        ck.parse_shell(text)
    assert caught.value.__context__ is None  # Dask pickles that too, and Lark's own error cannot be
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)


def test_nesting_is_refused_at_the_first_bracket_too_many():
    assert ck.parse_shell("/a{x=" * (MAX_DEPTH - 1) + '["[[["]' + "}" * (MAX_DEPTH - 1)).name == "a"
    with pytest.raises(ValueError, match=f"column {5 + MAX_DEPTH}: .*limit is {MAX_DEPTH}"):
        ck.parse_shell("/a{x=" + "[" * 1_000_000)


def test_only_text_is_parsed():
    with pytest.raises(TypeError, match="None"):
        ck.parse_shell(None)


sums = st.recursive(
    st.sampled_from(["a", "order", "2", "0.5"]),
    lambda inner: (
        st.tuples(inner, st.sampled_from("+-*"), inner).map(" ".join) | inner.map("({} / 4)".format)
    ),
    max_leaves=3,
)
tests = st.recursive(
    st.tuples(sums, st.sampled_from(["<", "<=", ">", ">=", "==", "!="]), sums).map(" ".join),
    lambda inner: (
        st.tuples(inner, st.sampled_from(["and", "or"]), inner).map(" ".join) | inner.map("({})".format)
    ),
    max_leaves=3,
)


@given(tests.filter(lambda text: len(text) <= 200), st.integers(0, 4), st.integers(0, 4))
def test_a_condition_means_what_it_would_in_python(text, a, order):
    figures = {"a": a, "order": order}
    assert evaluate(parse_condition(text), figures) == eval(text, {}, figures)


def test_names_come_in_order_and_dividing_by_zero_is_no_error():
    condition = parse_condition("b / a > c * b")
    assert names_in(condition) == ["b", "a", "c"]
    assert evaluate(condition, {"a": 0, "b": 1, "c": 9})


@pytest.mark.parametrize("text", ["", "a", "a > ", "len(a) > 1", "a.b > 1", "2 ** 9 > 1", "1+" * 200 + "1>0"])
def test_anything_else_is_not_a_condition(text):
    with pytest.raises(ValueError, match="character"):
        parse_condition(text)
