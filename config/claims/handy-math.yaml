study: ../sources/craps.yaml
title: The Handy Math Answer Book
source: The Handy Math Answer Book, "What are the odds when playing craps?"
claims:
  pass line:
    outcome_chance/win: [244/495, 49.2929%]
