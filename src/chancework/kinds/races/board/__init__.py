"""The `board` kind: Chutes and Ladders, and any race with dice and jumps."""
