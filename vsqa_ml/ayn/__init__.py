"""A baseline and the scorer for Ayn-VQA (ImageEval 2026, Task 1), in English and Arabic."""
