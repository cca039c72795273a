"""The level that `swept play` opens when it has no map. docs/examples has a copy."""

from pathlib import Path

MAP, SETTINGS = (str(Path(__file__).with_name(f"meadow.{suffix}")) for suffix in ("tmx", "toml"))
