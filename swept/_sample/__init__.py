"""The level that `swept play` and `swept demo` use. docs/examples has a copy of each file."""

from pathlib import Path

MAP, SETTINGS = (str(Path(__file__).with_name(f"meadow.{suffix}")) for suffix in ("tmx", "toml"))
