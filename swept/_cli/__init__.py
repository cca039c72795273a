"""The parts of the `swept` command: `_arguments`, then `_settings`, then `_info` or `_check`."""
