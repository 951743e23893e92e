"""An image-text model, such as SigLIP or CLIP, that embeds pictures and captions in one space."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np

from vsqa_ml.ayn.pretrained import first_line, library, quiet_transformers
from vsqa_ml.errors import ModelError


class Encoder:
    """`name` is a model on the Hugging Face hub, or a folder. It is loaded at the first call."""

    def __init__(self, name: str) -> None:
        self.name = name

    def embed_images(self, images: Sequence[Any]) -> np.ndarray:
        model, processor = self._loaded
        return self._embed(model.get_image_features, processor.image_processor(list(images), return_tensors="pt"))

    def embed_texts(self, texts: Sequence[str]) -> np.ndarray:
        model, processor = self._loaded
        # SigLIP reads a text's meaning off the last position, so it needs the padding that it was trained with.
        length = min(model.config.text_config.max_position_embeddings, processor.tokenizer.model_max_length)
        tokens = processor.tokenizer(
            list(texts), padding="max_length", truncation=True, max_length=length, return_tensors="pt"
        )
        return self._embed(model.get_text_features, tokens)

    def _embed(self, tower: Any, inputs: Any) -> np.ndarray:
        try:
            with library("torch", "vision").inference_mode():
                return tower(**inputs).pooler_output.numpy()
        except (RuntimeError, ValueError, TypeError, IndexError, AttributeError) as error:
            raise ModelError(f"{self.name}: the image-text model failed: {first_line(error)}") from None

    @cached_property
    def _loaded(self) -> tuple[Any, Any]:
        library("PIL.Image", "vision")
        transformers = quiet_transformers("vision")
        try:
            model = transformers.AutoModel.from_pretrained(self.name, dtype="float32", trust_remote_code=False)
            processor = transformers.AutoProcessor.from_pretrained(self.name, trust_remote_code=False)
        except Exception as error:  # the hub, the weights and the configuration each have errors of their own
            raise ModelError(f"{self.name}: cannot be loaded as an image-text model: {first_line(error)}") from None
        if not (hasattr(model, "get_image_features") and hasattr(model, "get_text_features")):
            raise ModelError(f"{self.name}: not a model that embeds both images and texts, as SigLIP and CLIP do")
        return model, processor
