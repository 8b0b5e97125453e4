study: ../sources/monopoly.yaml
title: Project Euler
source: Project Euler, problem 84
via: quotations in published solutions
claims:
  busiest squares:
    count_per_turn/square/10: 6.24%
    count_per_turn/square/24: 3.18%
    count_per_turn/square/0: 3.09%
