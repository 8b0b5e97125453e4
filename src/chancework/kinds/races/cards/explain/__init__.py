"""The search for the card board behind a wrong figure."""
