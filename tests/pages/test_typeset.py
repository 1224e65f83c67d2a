"""Blocks as a report shows them."""

from prcore.display.blocks import Formula, Text
from prcore.notation import plain
from ui.coursework.typeset import html_of


def test_users_words_stay_text_in_a_report():
    words = "<script>x</script> **a** $b$ `c` - [d](http://e) :smile: \\"
    assert html_of(Text(f"**{plain(words)}**")).count("<") == 6  # div, p and b, opened and closed
    assert words.replace("<", "&lt;").replace(">", "&gt;") in html_of(Text(plain(words)))
    assert "<img" not in html_of(Formula(r"\text{<img src=x>} < 1"))
