"""What the reader makes of a story, as data for prompts and graph models."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from vsqa_ml.data.reading import PathLike
from vsqa_ml.data.records import plain
from vsqa_ml.data.task import Story, story_text
from vsqa_ml.drawing import Picture, card, write_picture
from vsqa_ml.features.case import ReadStory
from vsqa_ml.reading.lexicon import lexicon_lines
from vsqa_ml.reading.scene import TRAITS, Entity, Fact, Scene
from vsqa_ml.reasoning.world import World

if TYPE_CHECKING:
    import pandas as pd

_FACT_FIELDS = ("subject", "relation", "anchor", "second_anchor", "negated", "text", "sentence", "sentence_number")


def read(story: str | Sequence[str], lexicon: PathLike | Sequence[str] | None = None) -> "Reading":
    """Read a story, given as one string or as a list of sentences. No model is needed.

    >>> read("Khối A có một hình tròn ở trên một hình vuông.").to_dict()["facts"][0]["relation"]
    'above'
    """
    told = Story(story_text(plain(story), "story"), (), "story")
    return Reading(ReadStory(told, lexicon_lines(lexicon)).scenes[0])


class Reading:
    """A story's blocks, objects and stated facts. Nothing is inferred."""

    def __init__(self, scene: Scene) -> None:
        self._scene = scene

    @property
    def unread(self) -> list[str]:
        """The sentences that the reader made nothing of."""
        return [self._scene.sentences[at] for at in self._scene.unread]

    def to_dict(self) -> dict[str, list[dict[str, Any]]]:
        """JSON values. Blocks and objects share one run of ids, which facts refer to; what is unsaid is None."""
        scene = self._scene
        names = [scene.describe(entity.index) for entity in scene.entities]
        return {
            "blocks": [{"id": block.index, "name": block.name, **self._source(block)} for block in scene.blocks],
            "objects": [
                {"id": entity.index, "block": entity.block}
                | {trait: getattr(entity, trait) or None for trait in (*TRAITS, "ordinal")}
                | {"text": names[entity.index], **self._source(entity)}
                for entity in scene.objects
            ],
            "facts": [
                {"subject": fact.subject, "relation": fact.relation, "anchor": fact.anchor}
                | {"second_anchor": None if fact.second_anchor < 0 else fact.second_anchor, "negated": fact.negated}
                | {"text": _in_words(fact, names), **self._source(fact)}
                for fact in scene.facts
            ],
        }

    def to_frame(self) -> "pd.DataFrame":
        """One row for each fact."""
        import pandas as pd

        return pd.DataFrame(self.to_dict()["facts"], columns=list(_FACT_FIELDS)).astype({"second_anchor": "Int64"})

    def picture(self, path: PathLike | None = None) -> str:
        """The scene as SVG text. With `path`, it is also written there, in the format that the name says."""
        svg = Picture(World(self._scene)).opening + "</svg>\n"
        if path is not None:
            write_picture(path, svg)
        return svg

    def _source(self, told: Entity | Fact) -> dict[str, Any]:
        return {"sentence": self._scene.sentences[told.sentence], "sentence_number": told.sentence + 1}

    def _sizes(self) -> str:
        scene = self._scene
        counts = {"block": len(scene.blocks), "object": len(scene.objects), "fact": len(scene.facts)}
        counts |= {"unread sentence": len(scene.unread)} if scene.unread else {}
        return ", ".join(f"{count:,} {noun}{'s' * (count != 1)}" for noun, count in counts.items())

    def __repr__(self) -> str:
        return f"<Reading: {self._sizes()}>"

    def _repr_html_(self) -> str:
        facts = [f"{fact['text']} (sentence {fact['sentence_number']})" for fact in self.to_dict()["facts"]]
        story = " ".join(self._scene.sentences)
        return card(self._sizes(), story, {"Not read": self.unread, "Facts": facts}, self.picture())


def _in_words(fact: Fact, names: Sequence[str]) -> str:
    kind, _, side = fact.relation.partition(" ")
    if kind in TRAITS:
        return f"{names[fact.subject]} is not {side}"
    side = {"above": "top", "below": "bottom"}.get(side, side)
    wording = {
        "left": "left of",
        "right": "right of",
        "far": "far from",
        "edge": f"touching the {side} edge of" if side else "touching an edge of",
        "at": f"at the {side} of",
        "in": f"in a {side} in",
        "corner": "in a corner of",
        "middle": "in the middle of",
        "level": "level with",
        "plumb": "in one column with",
        "larger": "larger than",
    }.get(kind, fact.relation)
    anchors = " and ".join(names[anchor] for anchor in (fact.anchor, fact.second_anchor) if anchor >= 0)
    return f"{names[fact.subject]} is {'not ' * fact.negated}{wording} {anchors}"
