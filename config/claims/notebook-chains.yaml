study: ../sources/alice-letters.yaml
title: Pegg's notebook, on Markov chains
source: "Ed Pegg, Mathematical Games: games with Markov chains or intransitivity, Wolfram Community, 2026"
claims:
  pairs of letters:
    where: The Original Experiment
    count/C/C: 6379
    count/C/V: 10803
    count/V/C: 9976
    count/V/V: 2119
  the two-state matrix:
    where: The Original Experiment
    step_chance/1/C/C: [6379/17182, 0.371261]
    step_chance/1/C/V: [10803/17182, 0.628739]
    step_chance/1/V/C: [9976/12095, 0.824804]
    step_chance/1/V/V: [2119/12095, 0.175196]
  its tenth power:
    where: The Original Experiment
    step_chance/10/C/C: 0.567603
    step_chance/10/C/V: 0.432397
    step_chance/10/V/C: 0.567235
    step_chance/10/V/V: 0.432765
  its limit:
    where: The Original Experiment
    stationary/C: .567
    step_chance/100/C/C: 0.567444
    step_chance/100/C/V: 0.432556
    step_chance/100/V/C: 0.567444
    step_chance/100/V/V: 0.432556
  letter frequencies:
    where: The Original Experiment
    frequency/C: 0.595296
    frequency/V: 0.404704
  the three-state matrix:
    study: ../sources/alice-punctuation.yaml
    where: The Original Experiment
    step_chance/1/C/C: [6379/23363, 0.273039]
    step_chance/1/C/P: [6181/23363, 0.264564]
    step_chance/1/C/V: [10803/23363, 0.462398]
    step_chance/1/P/C: [7008/12475, 0.561764]
    step_chance/1/P/P: [2507/12475, 0.200962]
    step_chance/1/P/V: [592/2495, 0.237275]
    step_chance/1/V/C: [9976/15883, 0.628093]
    step_chance/1/V/P: [3788/15883, 0.238494]
    step_chance/1/V/V: [2119/15883, 0.133413]
  the three-state limit:
    study: ../sources/alice-punctuation.yaml
    where: The Original Experiment
    step_chance/100/C/C: 0.451711
    step_chance/100/C/P: 0.241217
    step_chance/100/C/V: 0.307072
  character frequencies:
    study: ../sources/alice-punctuation.yaml
    where: The Original Experiment
    frequency/C: 0.451703
    frequency/P: 0.241213
    frequency/V: 0.307084
  the octahedron:
    study: ../sources/magic-octahedron.yaml
    where: The Magic Octahedron
    in_words: true
    stationary/1: 1/6
    stationary/2: 1/6
    stationary/3: 1/6
    stationary/4: 1/6
    stationary/5: 1/6
    stationary/6: 1/6
  the heptahedron:
    study: ../sources/magic-heptahedron.yaml
    where: Asymmetric Magic Heptahedron; any solid with a magic labelling would do
    in_words: true
    doubly_stochastic: true
    stationary/1: 1/7
    stationary/2: 1/7
    stationary/3: 1/7
    stationary/4: 1/7
    stationary/5: 1/7
    stationary/6: 1/7
    stationary/7: 1/7
