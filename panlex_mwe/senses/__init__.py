"""A text's senses: grouping its meanings, and telling which of them a hint points to."""
