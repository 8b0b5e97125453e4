"""A fact is a named, graded answer. Here are its grades, and how one is declared."""
