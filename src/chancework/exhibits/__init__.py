"""Tables and figures: how they are described, and the one style in which they are drawn."""
