"""Blocks as a report shows them."""

from xml.etree.ElementTree import fromstring

from prcore.display.blocks import Formula, Text
from prcore.notation import plain
from ui.coursework.typeset import html_of, mathml


def test_users_words_stay_text_in_a_report():
    words = "<script>x</script> **a** $b$ `c` - [d](http://e) :smile: \\"
    assert html_of(Text(f"**{plain(words)}**")).count("<") == 6  # div, p and strong, opened and closed
    assert words.replace("<", "&lt;").replace(">", "&gt;") in html_of(Text(plain(words)))
    assert "<img" not in html_of(Formula(r"\text{<img src=x>} < 1"))


def test_markdown_has_lists_emphasis_and_maths():
    html = html_of(Text("A **bold $a_1 * b_2$** and *slanted* `co$de`, for \\$5 or \\$6.\n\n- one\n- two $x$"))
    assert "<strong>bold <math><msub>" in html and "<em>slanted</em> <code>co$de</code>, for $5 or $6." in html
    assert "<ul>\n<li>one</li>\n<li>two <math><mi>x</mi></math></li>" in html


def test_markdown_brings_in_no_markup_and_no_picture():
    assert "<img" not in html_of(Text("<img src=x> ![a](picture.png)"))


def test_a_lessons_displayed_maths_is_a_formula_and_a_broken_one_stays_text():
    html = html_of(Text("So\n\n$$\nx^2\n$$\n\nand $x^$."))
    assert '<span class="formula"><math displaystyle="true"><msup>' in html and "$" not in html
    assert "<code>x^</code>" in html


def test_bold_works_beside_chinese_punctuation():
    assert "<strong>答案：1。</strong>因为" in html_of(Text("**答案：1。\u2060**因为"))


def test_a_power_is_set_on_the_whole_of_a_matrix():
    ((matrix, power),) = fromstring(mathml(r"\begin{bmatrix} 1 & 2 \\ 3 & 4 \end{bmatrix}^{-1}"))
    assert "".join(matrix.itertext()) == "[1234]" and "".join(power.itertext()) == "−1"
    assert matrix.get("class") == "casebook-matrix"
