"""The `dice` kind: intransitive dice, Go First dice and Sicherman's."""
