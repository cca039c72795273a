"""The maps and settings that the `swept` fixture puts in its folder."""

from swept._cli._arguments import make_parser
from swept._cli._maps import sources
from swept._cli._settings import read_settings
from swept._cli._task import prepare
from tests.explore.rooms import tiled_map
from tests.levels.maps import properties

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


def task_of(path, config):
    """A map with a settings file applied, as the commands have it."""
    settings = read_settings(make_parser().parse_args(["check", path, "--config", config]))
    return prepare(sources(path, [], False, None)[0], settings)


def with_objects(drawing, *objects):
    """A drawing as a Tiled map, with more objects."""
    return tiled_map(drawing).replace("</objectgroup>", "".join(objects) + "</objectgroup>")


def box(kind, x, y, width=16, height=16, **values):
    place = f'x="{x}" y="{y}" width="{width}" height="{height}"'
    return f'<object type="{kind}" {place}>{properties(**values)}</object>'


def point(name, x, y):
    return f'<object name="{name}" x="{x}" y="{y}"><point/></object>'


# A pit of spikes that is too wide to jump, with a ferry over it.
PIT = "################ #..............# #S............E# ###..........### ###xxxxxxxxxx###"
FERRY = box("ferry", 48, 48, 32, 4, path="pier", pace=120), point("pier", 176, 48)
FERRY_SETTINGS = """\
solid = ["Ground", "ferry"]
start = "start"
exits = "exit"
avoid = "spikes"

[hero]
size = [12, 14]
run_speed = 120
jump_height = 16
gravity = 3600
fps = 60

[[tracks]]
what = "ferry"
path = "path"
speed = "pace"
"""
# The key is behind the start, and the door before the exit.
HALL = "######### #.......# #..S...E# #########"
KEY, DOOR = box("key", 16, 40, 8, 8), box("door", 88, 16, 8, 32)
