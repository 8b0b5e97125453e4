# Frozen: the game as we read it in Pegg's notebook.
kind: text
title: Alice in three classes
credit: Counted in the abridged Alice's Adventures in Wonderland, Project Gutenberg 19033
classes: {C: bcdfghjklmnpqrstvwxz, V: aeiouy}
other: P
counts:
  C: {C: 6379, P: 6181, V: 10803}
  P: {C: 7008, P: 2507, V: 2960}
  V: {C: 9976, P: 3788, V: 2119}
characters: {C: 23363, P: 12476, V: 15883}
