import json

from studio.base.json_text import line_of


def test_a_values_line_is_found_unless_the_text_is_too_long_to_search():
    def text(count):
        return json.dumps({"name": "a", "keys": [0] * count}, indent=1)

    assert line_of(text(3), ["keys", 1]) == 5
    assert line_of(text(1_000_000), ["keys", 1]) is None
