"""The search among the edits of a study for those that bring its facts into given windows."""
