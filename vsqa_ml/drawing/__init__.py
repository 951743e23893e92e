"""A story's scene as a picture: facts become bounds on coordinates, the bounds are solved, the boxes are painted."""

from vsqa_ml.drawing.formats import write_picture
from vsqa_ml.drawing.notebook import card
from vsqa_ml.drawing.picture import Picture, draw_case

__all__ = ["Picture", "card", "draw_case", "write_picture"]
