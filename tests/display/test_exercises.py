import ctxkit as ck


def checked(double):
    return ck.check(double, ("two", lambda: double(2), 4), ("<ten>", lambda: double(10), ck.at_least(20)))


def test_a_stub_is_not_yet_solved():
    def double(n):
        """Twice n."""

    for result in checked(double), checked(...):
        assert not result.passed and not result.attempted and result.message.startswith("Not yet")


def test_a_wrong_answer_shows_expected_beside_actual():
    result = checked(lambda n: n + 2)
    assert not result.passed
    assert "1 of 2" in repr(result) and "expected at least 20, got 12" in repr(result)
    assert "&lt;ten&gt;" in result._repr_html_()


def test_an_exception_is_shown_and_not_raised():
    assert "ZeroDivisionError" in repr(checked(lambda n: n / 0))


def test_a_right_answer_passes():
    assert checked(lambda n: 2 * n).passed


def test_a_failed_check_is_false():
    assert ck.check(1, ("one", lambda: 1, 1)) and not ck.check(1, ("two", lambda: 1, 2))
    assert not ck.check(..., ("one", lambda: 1, 1))
