# Frozen: the game as we read it in Pegg's notebook.
kind: text
title: Alice in two classes
credit: Counted in the abridged Alice's Adventures in Wonderland, Project Gutenberg 19033
classes: {C: bcdfghjklmnpqrstvwxz, V: aeiouy}
start: C
counts:
  C: {C: 6379, V: 10803}
  V: {C: 9976, V: 2119}
characters: {C: 23363, V: 15883}
across_gaps:
  C: {C: 4028, V: 2152}
  V: {C: 2980, V: 808}
