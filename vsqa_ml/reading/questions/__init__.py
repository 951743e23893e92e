"""The four question types, each cut into parts that stages 2 and 3 read."""
