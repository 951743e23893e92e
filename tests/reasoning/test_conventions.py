"""Each convention changes the answer that it is named for."""

from pathlib import Path

import pytest
from scenes import by_rule

import vsqa_ml
from vsqa_ml.reasoning.conventions import CONVENTIONS

PAIR = "Khối A có một hình tròn và một hình vuông. "
EDGES = PAIR + "Hình tròn chạm cạnh trái. Hình vuông chạm cạnh phải."
BLOCKS = "A ở bên trái B. A có một hình tròn đen. B có một hình vuông và một hình tròn vàng. "
CHAIN = "Khối A có một hình tròn {} bên trái một hình thoi. Hình thoi ở bên trái một hình vuông."
ROWS = "Trong A, hình tròn đen ở trên hình vuông đen, còn hình tròn vàng ở trên hình vuông vàng."
NEAR = PAIR + "Hình tròn ở gần hình vuông."
RELATION = "Hình tròn ở đâu so với hình vuông?"
ALL_ABOVE = "Có phải mọi hình tròn đều ở trên một hình vuông không?"

# name: (story, question, by logic, by the convention, conventions that it modifies)
EXAMPLES = {
    "edges_only_opposite": (PAIR + "Hình tròn chạm cạnh trái.", RELATION, [0], [7]),
    "opposite_edges_far": (EDGES, RELATION, [0], [0, 5]),
    "blocks_far": (BLOCKS, "Hình tròn đen ở đâu so với hình vuông?", [0], [0, 5]),
    "far_carries": (CHAIN.format("ở xa"), RELATION, [0], [0, 5]),
    "chains_far": (CHAIN.format("ở"), RELATION, [0], [0, 5]),
    "far_needs_distances": (CHAIN.format("ở"), RELATION, [0, 5], [0], "chains_far"),
    "neighbours_align": (
        "Trong A, hình tròn ở bên trái hình thoi, và hình vuông ở phía trên hình thoi.",
        "Hình tròn có ở bên trái hình vuông không?", ["DK"], ["Yes"],
    ),
    "touching_is_near": (PAIR + "Chúng chạm nhau.", RELATION, [6], [4, 6]),
    "on_touches": (PAIR + "Hình tròn nằm trên hình vuông.", RELATION, [2], [2, 6]),
    "distances_never_refute": (NEAR, "Hình tròn có ở xa hình vuông không?", ["No"], ["DK"]),
    "anchors_in_block": (BLOCKS, "Khối nào có một hình tròn ở bên trái một hình vuông?", ["A"], []),
    "another_in_block": (BLOCKS, "Khối nào có một hình tròn ở bên trái một hình tròn khác?", ["A"], []),
    "nearest_match": (BLOCKS, "Hình tròn đỏ có ở bên trái hình vuông không?", ["No"], ["Yes"]),
    "ambiguous_means_any": (BLOCKS + "Hình vuông ở trên hình tròn vàng.", RELATION, [3], [7]),
    "unproven_is_not": (PAIR, "Có hình tròn nào không ở gần hình vuông không?", ["DK"], ["Yes"]),
    "own_block_refutes": (
        BLOCKS + "Hình vuông ở trên hình tròn vàng.", "Hình vuông có ở dưới một hình tròn không?", ["DK"], ["No"],
    ),
    "unproven_all_is_no": (PAIR, ALL_ABOVE, ["DK"], ["No"]),
    "unknown_is_no": (PAIR, "Hình tròn có ở trên hình vuông không?", ["DK"], ["No"]),
    "unstated_touch_is_no": (PAIR, "Hình tròn có chạm hình vuông không?", ["DK"], ["No"]),
    "one_anchor_for_all": (ROWS, ALL_ABOVE, ["Yes"], ["DK"]),
    "self_refutes_all": (EDGES, "Hình tròn có ở bên trái mọi vật không?", ["Yes"], ["No"]),
    "symmetric_refutes_all": (
        NEAR + " Có thêm một hình vuông đỏ.", "Hình tròn có ở gần mọi hình vuông không?", ["DK"], ["No"],
    ),
    "any_means_all": (ROWS, "Hình tròn đen có ở trên bất kỳ hình vuông nào không?", ["Yes"], ["DK"]),
    "has_all_in_story": (ROWS.replace("tròn vàng ở trên", "tròn vàng ở dưới"),
                         "Khối nào có tất cả các hình tròn ở trên một hình vuông?", [], ["A"]),
    "fullest_pair": (ROWS, RELATION, [7], [2]),
}  # fmt: skip


@pytest.mark.parametrize("name", CONVENTIONS)
def test_a_convention_changes_its_example(name):
    story, question, by_logic, by_convention, *others = EXAMPLES[name]
    assert by_rule(story, question, conventions=others) == by_logic
    assert by_rule(story, question, conventions=[name, *others]) == by_convention


def test_the_manual_lists_every_convention():
    page = (Path(__file__).parents[2] / "docs" / "method.md").read_text(encoding="utf-8")
    assert [name for name, each in CONVENTIONS.items() if f"| `{name}` | {each.meaning} |" not in page] == []


def test_training_finds_the_convention_that_the_labels_follow():
    document = vsqa_ml.generate(12, seed=3)
    for record in (record for entry in document["data"] for record in entry["questions"]):
        record["answer"] = ["No"] if record["answer"] == ["DK"] else record["answer"]
    assert "unknown_is_no" in vsqa_ml.SpatialQA(["evidence"]).fit(document).conventions_
    assert vsqa_ml.SpatialQA(["evidence"]).fit(vsqa_ml.generate(12, seed=3)).conventions_ == []
