import pytest

from vsqa_ml.evaluation.tables import table


def test_cells_are_aligned_and_never_read_as_numbers():
    assert table([["", "Score"], ["  a\nb", "1.50"], ["007", "-"]]) == "       Score\n  a b   1.50\n007        -"


@pytest.mark.parametrize(
    ("style", "name", "written"),
    [
        ("markdown", "a|b\n# c", r"a\|b # c"),
        ("markdown", "_a_ `b` ~~c~~ **d**", r"\_a\_ \`b\` \~\~c\~\~ \*\*d\*\*"),
        ("markdown", r"<b> &amp; $x$ ![a](b) \\"[:-1], r"\<b\> \&amp; \$x\$ !\[a\](b) \\"),
        ("markdown", "http://a www.b :c:", r"http\://a www\.b \:c:"),
        ("latex", r"a & b \\ 5% $x_1^2$", r"a \& b \textbackslash{}\textbackslash{} 5\% \$x\_1\textasciicircum{}2\$"),
        ("latex", "[1cm] *a* <b|c>", r"{[}1cm{]} {*}a{*} \textless{}b\textbar{}c\textgreater{}"),
        ("latex", "a--b ``c''", "a-{}-b {`}{`}c'{}'"),
    ],
)
def test_markup_in_a_name_stays_text(style, name, written):
    lines = table([["Name", "Score"], [name, "1.0"]], style).splitlines()
    row = lines[2][2:].rsplit(" |", 2)[0] if style == "markdown" else lines[4].rsplit(" & ", 1)[0]
    assert (row.strip(), len(lines)) == (written, 3 if style == "markdown" else 7)
