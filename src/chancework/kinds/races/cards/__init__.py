"""The `card_board` kind: Candy Land, and any race in which cards name the next space."""
