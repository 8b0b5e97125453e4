"""A chain's state diagram. Several placements of the states are tried, and the clearest is drawn.

Lengths are in points. A place is a complex number, and so is a box's size: its width and height.
"""
