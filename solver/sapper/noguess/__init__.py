"""Making and grading boards that need no guess."""
