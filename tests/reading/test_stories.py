"""One example for each construction of a story."""

import pytest
from scenes import by_rule, case_of, objects_of, relations

from vsqa_ml.errors import InputError

A = "Khối A có "


@pytest.mark.parametrize(
    ("story", "expected"),
    [
        (A + "ba hình tròn, hai trong số đó màu đen, cái còn lại màu vàng.", ["black circle"] * 2 + ["yellow circle"]),
        (A + "hai hình vuông. Hình thứ hai màu đỏ, còn hình thứ nhất có màu đen.", ["black square", "red square"]),
        (A + "hai hình tròn. Chúng lần lượt có màu đỏ và đen.", ["red circle", "black circle"]),
        (A + "hai hình tam giác xanh lớn và vừa.", ["large blue triangle", "medium blue triangle"]),
        (A + "một hình tròn và một hình vuông, cả hai đều cỡ vừa.", ["medium circle", "medium square"]),
        (A + "một hình vuông đen và một cái vàng.", ["black square", "yellow square"]),
        (A + "một hình tròn đỏ và một hình vuông cùng màu.", ["red circle", "red square"]),
        (A + "hai hình tròn và một hình tròn đen.", ["circle", "circle", "black circle"]),
        (A + "một hình tròn. Nó có màu đen. Khối này không có hình vuông nào.", ["black circle"]),
        ("Khối A toàn hình tròn. Một cái màu đỏ ở trên một cái màu đen.", ["red circle", "black circle"]),
        (A + "ba hình vuông, tất cả màu xanh trừ một cái màu đen.", ["black square", "blue square", "blue square"]),
        (A + "một hình nón màu be và một hình màu đen to tròn.", ["be nón", "large black circle"]),
        (A + "một hình tròm màu vàg và một hình vuông nhỏ.", ["yellow circle", "small square"]),
        ("Trang 24 vẽ một khối. Nó chứa một hình thoi.", ["diamond"]),
    ],
)
def test_objects(story, expected):
    assert objects_of(story) == {"A": expected}


@pytest.mark.parametrize(
    ("story", "expected"),
    [
        ("Có một hình tròn trong một khối. Ta gọi khối này là B.", {"B": ["circle"]}),
        ("Có hai khối. Khối thứ hai có một hình tròn.", {"A": [], "B": ["circle"]}),
        ("Có hai khối m và n. Trong n có một hình tròn.", {"M": [], "N": ["circle"]}),
        ("Có hai khối A và B, mỗi khối có một hình tròn.", {"A": ["circle"], "B": ["circle"]}),
        ("Khối A có một hình tròn. Nó ở dưới khối B. Khối đó có một hình thoi.", {"A": ["circle"], "B": ["diamond"]}),
        ("A có một hình tròn. Trong B, khối nằm bên phải A, có một hình thoi.", {"A": ["circle"], "B": ["diamond"]}),
        ("Khối B, với A ở bên phải, có một hình tròn. A có một hình thoi.", {"B": ["circle"], "A": ["diamond"]}),
        ("Có hai khối A và B. Khối A trống, khối B có một hình tròn.", {"A": [], "B": ["circle"]}),
        ("A ở trên B. A có một hình tròn. Khối tôi chưa mô tả có một hình thoi.", {"A": ["circle"], "B": ["diamond"]}),
        ("Khối A có một hình tròn, còn khối B hai.", {"A": ["circle"], "B": ["circle"] * 2}),
        ("A ở trên B. A có một hình tròn. Có một hình thoi. Nó thuộc khối B.", {"A": ["circle"], "B": ["diamond"]}),
        ("A ở trên B. A có một hình tròn. Còn ở dưới cùng có một hình thoi.", {"A": ["circle"], "B": ["diamond"]}),
        ("Có hai khối A và B. Khối nào cũng có một hình tròn, riêng B thì không.", {"A": ["circle"], "B": []}),
        ("Hai khối A và B có tổng cộng ba hình tròn. A có một trong số đó.", {"A": ["circle"], "B": ["circle"] * 2}),
        ("Có hai khối A và B. A có một hình tròn. Lan định chuyển nó sang khối B.", {"A": ["circle"], "B": []}),
        ("Có bốn khối A, B, C và D. Khối cuối cùng có một hình tròn.", {"A": [], "B": [], "C": [], "D": ["circle"]}),
    ],
)
def test_blocks(story, expected):
    assert objects_of(story) == expected


@pytest.mark.parametrize(
    ("story", "expected"),
    [
        (A + "một hình tròn ở gần và bên trái một hình vuông.", "near left"),
        (A + "một hình vuông. Phía trên nó là một hình tròn.", "above"),
        (A + "một hình vuông, ngay dưới là một hình tròn.", "below"),
        (A + "một hình tròn và một hình vuông. Hình tròn cách hình vuông khá xa về bên phải.", "far right"),
        (A + "một hình thoi ở trên một hình tròn mà nằm bên trái một hình vuông.", "left"),
        (A + "một hình thoi ở trên một hình tròn, hình này nằm bên trái một hình vuông.", "left"),
        ("Trong A, hình tròn ở trên hình thoi và hình vuông ở dưới hình thoi.", "above"),
        ("Trong A, hình tròn và hình thoi đều ở bên trái hình vuông.", "left"),
        ("Trong A, hình tròn ở bên trái cả hình thoi lẫn hình vuông.", "left"),
        ("Trong A, hình tròn ở trên hình vuông và chạm vào nó.", "above touching"),
        ("Trong A, hình thoi ở gần hình vuông, còn hình tròn thì xa.", "far"),
        (A + "một hình tròn và một hình vuông. Chúng chạm nhau.", "touching"),
        (A + "một hình tròn chạm vào đáy của một hình vuông.", "below touching"),
        (A + "một hình vuông và một hình tròn chạm cạnh trái của khối.", "left"),
        (A + "một hình vuông. Ở góc trên bên phải có một hình tròn.", "above right"),
        (A + "một hình vuông, một hình thoi và một hình tròn. Hình tròn nằm cao nhất.", "above"),
        (A + "một hình thoi ở bên trái một hình vuông. Một hình tròn nằm giữa chúng.", "left"),
        (A + "ba hình, từ phải sang trái là hình tròn, hình thoi và hình vuông.", "right"),
        (
            A + "một tháp ba tầng. Dưới cùng là hình vuông, trên cùng là hình thoi, ở giữa là hình tròn.",
            "above touching",
        ),
        (
            A + "một chồng ba hình. Tầng một là hình thoi, tầng hai là hình tròn, tầng ba là hình vuông.",
            "below touching",
        ),
        ("Khối B ở trên và khối C ở dưới A. B có một hình tròn. C có một hình vuông.", "above"),
        ("Khối A có một hình tròn. Khối B có một hình vuông. Hình tròn ở bên trái khối B.", "left"),
        (A + "một hình tròn không chạm vào một hình vuông.", ""),
    ],
)
def test_the_circle_against_the_square(story, expected):
    assert relations(story, "circle", "square") == set(expected.split())


def test_only_the_foot_of_a_tower_touches_the_floor():
    story = A + "một tháp hai hình vuông dựng trên cạnh đáy. Hình màu đen ở trên hình màu vàng."
    scene = case_of(story, "?", "YN").world.scene
    assert [scene.entities[fact.subject].colour for fact in scene.facts if fact.relation == "edge below"] == ["yellow"]
    assert relations(story, "black", "yellow") == {"above", "touching"}


def test_a_partly_wrong_mention_means_the_listed_object():
    story = A + "một hình tròn nhỏ màu đen và một hình vuông. Hình tròn vừa màu đen ở trên hình vuông."
    assert objects_of(story) == {"A": ["small black circle", "square"]}


def test_an_ambiguous_attachment_gives_two_scenes():
    scenes = case_of("Trong A, hình tròn ở trên hình thoi ở bên trái hình vuông.", "?", "YN").read_story.scenes
    subjects = [{scene.entities[f.subject].shape for f in scene.facts if f.relation == "left"} for scene in scenes]
    assert subjects == [{"diamond"}, {"circle"}]


def test_facts_keep_their_sentence_and_what_is_skipped_is_counted():
    scene = case_of(A + "một hình tròn. Quỳnh khuếch xuyến. Nó chạm đáy khối.", "?", "YN").world.scene
    assert [(fact.relation, fact.sentence) for fact in scene.facts] == [("edge below", 2)]
    assert scene.unread == (1,)
    assert [word for word, _ in scene.unknown_words] == ["quỳnh", "khuếch", "xuyến"]


def test_too_many_objects_are_refused():
    with pytest.raises(InputError, match="limit of 200"):
        objects_of(A + "5000 hình tròn.")


@pytest.mark.parametrize(
    ("story", "expected"),
    [
        (A + "một hình tròn và một hình vuông. Cái trước ở bên trái cái sau.", "left"),
        (A + "một hình tròn ở bên trái một hình vuông. À nhầm, hình tròn ở bên phải hình vuông.", "right"),
        (A + "một hình tròn ở trên một hình vuông. Sau đó hai hình đổi chỗ cho nhau.", "below"),
        (A + "một hình tròn và một hình vuông. Có lẽ hình tròn ở trên hình vuông.", ""),
        (A + "một hình tròn và một hình vuông. Hình tròn ở trên hoặc ở bên trái hình vuông.", ""),
        (A + "một hình vuông. Một hình tròn nằm ở hướng 9 giờ của hình vuông.", "left"),
        (A + "một hình vuông và một hình tròn. Hình tròn cách hình vuông một quãng dài.", "far"),
        (A + "một hình vuông được một hình tròn chạm vào.", "touching"),
        (A + "một hình tròn ở bên tả một hình vuông.", "left"),
        (A + "một hình tròn ở trên một hình vuông. Sau đó người ta đổi chỗ hai hình.", "below"),
        (A + "một hình tròn và một hình vuông. Nếu hình tròn màu đỏ thì nó ở trên hình vuông.", ""),
        (A + "một hình tròn và một hình vuông. Làm gì có chuyện hai hình chạm nhau.", ""),
        (A + "một hình tròn và một hình vuông. Giữa chúng là một khoảng cách dài.", "far"),
        (A + "một hình tròn và một hình vuông. Hình tròn không chỉ ở trên mà còn chạm hình vuông.", "above touching"),
        ("Giả sử khối A có một hình tròn ở trên một hình vuông.", "above"),
        ("Từ phải sang trái, khối A có một hình tròn, một hình thoi và một hình vuông.", "right"),
        (A + "một hình thoi. Phía trên nó lần lượt là một hình vuông và một hình tròn.", "above"),
        ("Hai khối A và B đứng cạnh nhau. A có một hình tròn. B có một hình vuông.", ""),
        ("Cụm A chứa một hình tròn. Cụm B chứa một hình vuông. Cụm A ở trên cụm B.", "above"),
    ],
)
def test_reference_revision_and_unknown_words(story, expected):
    assert relations(story, "circle", "square") == set(expected.split())


def test_a_denied_trait_is_no_trait_but_rules_a_claim_out():
    story = A + "một hình tròn. Nó không có màu đỏ."
    assert objects_of(story) == {"A": ["circle"]}
    assert by_rule(story, "Hình tròn có màu đỏ không?") == ["No"]


def test_what_is_inside_an_object_lies_where_that_does():
    story = "Khối A có một cái bát ở bên phải một cái lọ. Trong bát có một quả trứng, trong lọ có một viên kẹo."
    assert by_rule(story, "Quả trứng nằm ở đâu so với viên kẹo?") == [1]


THREE = A + "một hình tròn, một hình thoi và một hình vuông. "


@pytest.mark.parametrize(
    "story",
    [
        THREE + "Chỉ có hình thoi chạm vào hình vuông.",
        THREE + "Vật chạm vào hình vuông là hình thoi chứ không phải hình tròn.",
    ],
)
def test_what_is_said_of_one_alone_is_denied_of_another(story):
    assert by_rule(story, "Hình tròn có chạm vào hình vuông không?") == ["No"]


def test_a_general_statement_picks_its_objects_and_moves_none():
    story = THREE + "Hình thoi ở trên hình vuông. Mọi hình ở trên hình vuông đều màu đen."
    assert objects_of(story) == {"A": ["circle", "black diamond", "square"]}
    assert relations(story, "circle", "square") == set()


def test_look_alikes_in_a_tower_are_put_in_some_order():
    story = A + "một tháp ba hình vuông. Hình dưới cùng màu vàng, hai hình còn lại màu đen."
    assert by_rule(story, "Có hình vuông đen nào chạm vào hình vuông vàng không?") == ["Yes"]
    assert by_rule(story, "Có phải mọi hình vuông đen đều chạm vào hình vuông vàng không?") == ["No"]


def test_the_height_of_a_tower_is_no_place():
    story = "A ở bên trái B. Tháp ở A có ba hình vuông đen. Tháp ở B thấp hơn, gồm hai hình vuông vàng."
    assert relations(story, "black", "yellow") == {"left"}


def test_a_question_knows_the_unknown_nouns_of_its_story():
    assert by_rule("Một cái khuếch ở dưới một cái đèn.", "Cái đèn có vị trí thế nào so với khuếch?") == [2]
