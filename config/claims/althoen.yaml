# Their board has a chute from 47, where the classic one has it from 48.
study: ../sources/chute-at-47.yaml
title: Althoen, King and Schilling
source: Althoen, King and Schilling 1993
via: quotations in Futility Closet and Wikipedia
claims:
  exact length:
    expected_turns: 225837582538403273407117496273279920181931269186581786048583/5757472998140039232950575874628786131130999406013041613400
  rounded length:
    expected_turns: 39.2
