"""One module for each family of questions. Its `draw` makes a question, or raises `Unfit`."""
