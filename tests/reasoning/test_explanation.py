import vsqa_ml

STORY = "A ở bên trái B. B ở bên trái C. A có một hình tròn. C có một hình vuông ở gần một hình thoi."


def test_reasons_give_each_fact_with_its_sentence_then_the_rules():
    assert vsqa_ml.load().answer(STORY, "Hình vuông có ở bên phải hình tròn không?").reasons == [
        "The subject is the square in C.",
        'Fact: block B is left of block C. Sentence 2: "B ở bên trái C."',
        "By block inheritance and converse: the square in C is right of block B.",
        'Fact: block A is left of block B. Sentence 1: "A ở bên trái B."',
        "By block inheritance and converse: block B is right of the circle in A.",
        "By transitivity: the square in C is right of the circle in A.",
        "The claim follows.",
    ]


def test_a_refusal_cites_the_contrary_and_an_open_claim_says_so():
    model = vsqa_ml.load()
    refuted = model.answer(STORY, "Hình thoi có ở xa hình vuông không?").reasons
    assert "By symmetry: the diamond in C is near the square in C." in refuted
    assert model.answer(STORY, "Hình thoi có ở trên hình vuông không?").reasons[-1] == "The story leaves it open."
