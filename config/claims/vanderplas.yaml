study: ../sources/chute-at-47.yaml
title: VanderPlas's notebook
source: Jake VanderPlas, notebook on simulating Chutes and Ladders, 2017
claims:
  mean:
    expected_turns: 39.106460290714438
  shape:
    median_turns: 32
    mode_turns: 22
  floating point:
    finish_on_turn/7: 0.0015110596707818924
