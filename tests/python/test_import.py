"""What importing the package loads, and how it picks an instruction set."""

import re
import subprocess
import sys
import tomllib
from pathlib import Path

import swept
from tests.python.fresh import run_fresh


def test_scalar_calls_and_the_reference_import_neither_numpy_nor_matplotlib():
    code = """
        import pickle, sys
        import swept
        hill = [(0, 0), (4, 2), (8, 0)]
        for module in (swept, swept.reference):
            assert module.segment_plane((0, 0), (2, 0), (1, 0), (1, 0))
            assert module.segment_segment((0, 0), (2, 0), [(1, -1), (1, 1)])
            assert module.segment_box((0, 0), (2, 0), swept.from_xywh((1, -1, 2, 2)))
            assert module.box_box_sweep((0, 0, 1, 1), [2, 0], (2, 0, 3, 1))
            assert module.ground_step((1, 5), (0, -9), hill)
            assert pickle.loads(pickle.dumps(module.slope_move((0, 0), 1, swept.Ground(hill))))
        print(sorted({"numpy", "matplotlib"} & set(sys.modules)))
    """
    assert run_fresh(code) == "[]"


def test_importing_loads_no_other_module():
    """It runs without `site`, which may load anything, in the folder that has the built package."""
    code = "import sys; old = {*sys.modules}; import swept; print(*sorted({*sys.modules} - old))"
    folder = Path(swept._core.__file__).parents[1]
    loaded = subprocess.check_output([sys.executable, "-S", "-c", code], cwd=folder, text=True)
    assert loaded.split() == ["swept", "swept._core"]


def test_the_version_is_stated_once_and_heads_the_changelog():
    root = Path(__file__).parents[2]
    settings = tomllib.loads((root / "pyproject.toml").read_text(encoding="utf-8"))
    assert "version" not in settings["project"]
    assert settings["tool"]["setuptools"]["dynamic"]["version"] == {"attr": "swept.__version__"}
    changelog = (root / "CHANGELOG.md").read_text(encoding="utf-8")
    assert re.findall(r"^## (\S+)", changelog, re.MULTILINE)[0] == swept.__version__


def test_swept_isa_forces_an_instruction_set(isa):
    assert run_fresh("import swept; print(swept.isa())", SWEPT_ISA=isa) == isa


def test_the_widest_instruction_set_is_the_default():
    widest = max(swept._core._isas(), key=["scalar", "sse2", "neon", "avx2", "avx512"].index)
    code = "import os; os.environ.pop('SWEPT_ISA', None); import swept; print(swept.isa())"
    assert run_fresh(code) == widest


def test_an_instruction_set_that_cannot_run_here_is_refused_by_name():
    code = """
        try:
            import swept
        except ValueError as error:
            print(error)
    """
    foreign = "sse2" if "neon" in swept._core._isas() else "neon"
    for name in ("mmx", foreign):
        message = run_fresh(code, SWEPT_ISA=name)
        assert "SWEPT_ISA" in message
        assert "scalar" in message
