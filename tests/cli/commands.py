"""The maps and settings that the `swept` fixture puts in its folder."""

GOOD = "####### #..c..# #.....# #.....# #..-..# #S...E# #######"
HIGH_COIN = GOOD.replace("-", ".")
HOLED = GOOD.replace("E#", "E.")
SETTINGS = """\
solid = "Ground"  # caf\u00e9
start = "start"
goals = ["exit", {type = "coin"}]
one_way.up = "Platforms"

[hero]
size = [12, 14]
run_speed = 4
jump_height = 32
gravity = 1
"""
FLAGS = "--solid Ground --start start --size 12 14 --run-speed 4 --jump-height 32 --gravity 1"
