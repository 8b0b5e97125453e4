kind: game
file: pig.py
parameters: {hold: 4}
show: {turns: 3}
