"""The `button_men` kind: a fight in which dice capture dice."""
