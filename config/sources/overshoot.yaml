# Frozen: the game as the Maple note has it.
extends: chutes-and-ladders.yaml
title: Overshooting wins
finish: overshoot
