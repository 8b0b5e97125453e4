study: ../sources/risk.yaml
title: Osborne
source: Osborne, "Markov chains for the RISK board game revisited" (2003)
via: a transcription of its table
claims:
  ten against ten:
    where: Table 3
    outcome_chance/taken: 0.568
