"""The ways to ask, each with its type left for the reader to work out."""

import pytest
from scenes import by_rule

from vsqa_ml.errors import InputError
from vsqa_ml.reading.lexicon import lexicon_lines

STORY = (
    "Có ba khối A, B và C. A ở bên trái B. "
    "Khối A có một hình tròn đen nhỏ ở gần và phía trên một hình vuông đen lớn. Hình vuông chạm cạnh dưới của khối. "
    "Khối B có một hình tròn vàng lớn, một tam giác xanh nhỏ và một tam giác vàng nhỏ. "
    "Tam giác xanh ở xa phía dưới hình tròn. Tam giác vàng ở phía trên và chạm vào hình tròn. "
    "Khối C có một ngôi sao đỏ."
)


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("Hình vuông có ở bên trái hình tròn vàng không?", "Yes"),
        ("Có phải hình vuông ở bên phải một tam giác không?", "No"),
        ("Ngôi sao nằm phía trên hình vuông, phải không?", "DK"),
        ("Có phải mọi tam giác đều ở bên phải tất cả các vật màu đen?", "Yes"),
        ("Có hình tròn nào ở gần một vật chạm cạnh dưới hay không?", "Yes"),
        ("Có hình tròn nào ở trên một hình vuông mà nằm bên trái một tam giác không?", "Yes"),
        ("Không có hình thoi nào, đúng không?", "Yes"),
        ("Bên trái tam giác xanh có hình vuông nào không?", "Yes"),
        ("Trong khối B có đúng hai tam giác không?", "Yes"),
        ("Khối A có ít nhất ba vật không?", "No"),
        ("Khối A chỉ có vật màu đen, phải không?", "Yes"),
        ("Hình vuông và hình tròn nhỏ có cùng màu không?", "Yes"),
        ("Hai tam giác có cùng màu không?", "No"),
        ("Hai tam giác có khác màu không?", "Yes"),
        ("Hình vuông và hình tròn nhỏ có khác màu không?", "No"),
        ("Tam giác xanh có ở gần hình tròn vàng không?", "No"),
        ("Hình tròn vàng có nằm giữa hai tam giác không?", "Yes"),
        ("Tam giác vàng có nằm cao nhất trong khối B không?", "Yes"),
        ("Vật chạm vào hình tròn vàng có màu xanh không?", "No"),
        ("Có phải khối nào cũng có hình tròn không?", "No"),
        ("Có phải vật nào trong A cũng chạm cạnh dưới không?", "No"),
        ("Trong số các tam giác, có hình nào chạm vào hình tròn không?", "Yes"),
        ("Hình vuông có kích thước nhỏ không?", "No"),
        ("Vật có kích thước lớn trong A có ở bên trái so với tam giác xanh không?", "Yes"),
        ("Có hình tròn nào ở trên hình vuông và cũng ở gần nó không?", "Yes"),
        ("Hình tròn có màu vàng có ở trên tam giác có màu xanh không?", "Yes"),
        ("Hình vuông có màu vàng không?", "No"),
        ("Chẳng phải hình vuông ở bên trái tam giác xanh sao?", "Yes"),
        ("Hình vuông có lớn hơn tam giác xanh không?", "Yes"),
    ],
)
def test_yes_no(question, expected):
    assert by_rule(STORY, question) == [expected]


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("Mối quan hệ giữa hình tròn đen và hình vuông là gì?", [2, 4]),
        ("Hình vuông nằm ở đâu so với hình tròn nhỏ?", [3, 4]),
        ("So với hình tròn vàng, tam giác xanh nằm thế nào?", [3, 5]),
        ("Nhìn từ hình tròn vàng thì tam giác xanh nằm ở đâu?", [3, 5]),
        ("Vị trí của hình vuông đối với các tam giác là gì?", [0]),
        ("Tam giác vàng có quan hệ gì với hình tròn cùng màu với nó?", [2, 6]),
        ("Mối liên hệ giữa vật ở trên một hình vuông và ngôi sao là gì?", [7]),
    ],
)
def test_find_relation(question, expected):
    assert by_rule(STORY, question) == expected


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("Khối nào có một hình tròn?", "AB"),
        ("Khối nào không chứa bất kỳ vật màu đen nào bên trong?", "BC"),
        ("Hình vuông nằm trong khối nào?", "A"),
        ("Khối nào chứa tất cả các tam giác?", "B"),
        ("Khối nào có tất cả các hình tròn?", ""),
        ("Ở khối nào mọi vật đều màu đen?", "A"),
        ("Khối nào có hình tròn nhưng không có tam giác?", "A"),
        ("Những khối nào có ngôi sao hoặc hình vuông?", "AC"),
        ("Khối nào chỉ có một vật?", "C"),
        ("Khối nào có nhiều hình nhất?", "B"),
        ("Khối nào có hai vật cùng màu chạm nhau?", "B"),
        ("Khối nào có hai vật khác màu?", "B"),
        ("Khối nào có cả ba màu?", ""),
        ("Khối nào nằm bên phải khối A?", "B"),
    ],
)
def test_find_block(question, expected):
    assert by_rule(STORY, question) == list(expected)


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("Vật nào ở bên trái tam giác xanh: hình vuông hay ngôi sao?", 0),
        ("Cái gì chạm vào hình tròn vàng? Tam giác xanh hay tam giác vàng?", 1),
        ("Giữa hình vuông và hình tròn đen, hình nào ở bên trái một tam giác?", 2),
        ("Bên trái hình vuông là gì, ngôi sao hay tam giác xanh?", 3),
        ("Vật nào lớn hơn: tam giác xanh hay hình vuông?", 1),
        ("Vật nào vừa ở trên tam giác xanh vừa chạm hình tròn: tam giác vàng hay ngôi sao?", 0),
        ("Hình vuông hay ngôi sao chạm cạnh dưới?", 0),
        ("Tam giác vàng nằm phía trên ngôi sao hay hình tròn vàng?", 1),
        ("Hình nào không ở gần hình tròn vàng, tam giác xanh hay ngôi sao?", 0),
    ],
)
def test_choose_object(question, expected):
    assert by_rule(STORY, question) == [expected]


@pytest.mark.parametrize(
    ("question", "candidates", "expected"),
    [
        ("Hình vuông ở bên trái ngôi sao hay tam giác xanh?", ("ngôi sao", "tam giác xanh"), 1),
        ("Vật nào ở bên trái tam giác xanh, hình vuông hay hình tròn trong B?", ("hình vuông", "hình tròn"), 0),
        ("Vật nào ở dưới hình tròn: hình tròn hay hình vuông?", ("hình tròn", "hình vuông"), 1),
    ],
)
def test_the_words_around_the_options_stay_in_their_place(question, candidates, expected):
    assert by_rule(STORY, question, q_type="CO", candidates=candidates) == [expected]


@pytest.mark.parametrize("options", ["", ": ngôi sao hay hình vuông", ", ngôi sao hay hình vuông" * 2])
def test_options_in_the_candidates_the_text_or_doubled(options):
    question = f"Vật nào ở bên trái tam giác xanh{options}?"
    assert by_rule(STORY, question, q_type="CO", candidates=("ngôi sao", "hình vuông")) == [1]


@pytest.mark.parametrize(
    "question",
    [
        "Quỳnh khuếch xuyến?",
        "Hình vuông màu gì?",
        "Hình nào ở bên trái ngôi sao?",
        "Có bao nhiêu hình tròn?",
        "Ngôi sao ở bên trái hay bên phải hình vuông?",
    ],
)
def test_what_is_none_of_the_four_types_is_not_read(question):
    assert by_rule(STORY, question) is None


def test_descriptions_nested_too_deep_are_refused():
    with pytest.raises(InputError, match="nested deeper"):
        by_rule(STORY, "Khối nào có một hình" + " ở trên một hình" * 20 + "?")


def test_a_users_phrases():
    story, question = "Khối A có một cái bánh ú nằm mạn tê một hình vuông.", "Tam giác ở đâu so với hình vuông?"
    assert by_rule(story, question) is None
    assert by_rule(story, question, lexicon=("shape triangle: bánh ú", "mạn tê = bên trái")) == [0]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("mạn tê", "expected"),
        ("x = quỳnh", "not a known word"),
        ("kind: x", "unknown kind"),
        ("direction up: x", "takes"),
    ],
)
def test_a_faulty_lexicon_line_is_named(line, message):
    with pytest.raises(InputError, match=f"line 2: .*{message}"):
        lexicon_lines(["# a comment", line])
