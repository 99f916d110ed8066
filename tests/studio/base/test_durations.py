import pytest
from hypothesis import given
from hypothesis import strategies as st

from studio.base.durations import parse_ms, written_ms
from studio.base.errors import InputError


@pytest.mark.parametrize(
    "text",
    [
        "2 s",
        "2000ms",
        "2000",
        "2 000 ms",
        "2\u00a0000\u202fms",
        " 2S ",
        "2.0 sec",
        "2,0 s",
        "2.000 s",
        "+2000",
        *("2.000E+03", "2,000E+03", "2e3", "2.00E+03 ms", "2.000E+00 s", "20000e-1"),
    ],
)
def test_two_seconds_however_typed(text):
    assert parse_ms(text) == 2000


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        *((text, "ambiguous") for text in ("2,000", "2.000", "1,5", "2,000 ms", "2,000 s")),
        *(
            (text, "not a time")
            for text in ("", "2 min", "20 00", "1.2.3", "nan", "1e", "e3", "1e999", "9" * 5000)
        ),
        ("-5", "negative"),
        ("−0.5 s", "negative"),
    ],
)
def test_refusals_give_the_reason(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_ms(text)


@given(
    st.integers(-600_000_000, 600_000_000).map(lambda micro: micro / 1000) | st.sampled_from([1.125, -16.667])
)
def test_what_is_written_reads_back(ms):
    assert parse_ms(written_ms(ms), signed=True) == ms
