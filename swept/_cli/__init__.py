"""The parts of the `swept` command.

`_arguments` parses the command line, `_settings` adds the settings file, and `_maps` finds the
levels. `_task` applies the settings to a level, with `_tracks`, `_setup` and `_selection`.

For `check`, `_findings` decides what fails, and `_report` prints it. For `play`, `_game` has the
rules, `_controls` reads the keys, and `_window` draws. Only those last two import pygame.
"""
