"""The parts of the `swept` command.

`_arguments` parses the command line, and `_maps` finds the levels that it names. For `check`,
`_settings` adds the settings file, `_selection` applies the selectors to a level, `_findings`
decides what fails, and `_report` prints it.
"""
