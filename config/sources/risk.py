"""A battle to the last army. The highest dice are paired, and the defender wins a tie."""


def start(play, attackers, defenders):
    return attackers, defenders


def turn(armies, play):
    attackers, defenders = armies
    attack, defence = play.rolls(min(attackers, 3), 6), play.rolls(min(defenders, 2), 6)
    for mine, theirs in zip(attack[::-1], defence[::-1], strict=False):
        if mine > theirs:
            defenders -= 1
        else:
            attackers -= 1
            play.count("losses")
    if attackers and defenders:
        return attackers, defenders
    return play.end("taken" if attackers else "held")
