"""The search for the edits to a board that explain printed figures; see docs/audit.md."""
