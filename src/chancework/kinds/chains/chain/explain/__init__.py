"""The search for the chain behind a wrong figure."""
