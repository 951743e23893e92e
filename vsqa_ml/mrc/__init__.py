"""ViMRC: find the answer in a Vietnamese passage, or say that there is none. Start at `model.ReadingModel`."""
