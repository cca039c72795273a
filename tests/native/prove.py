"""Proofs that need a compiler. Each builds the C afresh, outside the checkout.

docs/architecture.md lists the tools that they need.
"""

import argparse
import json
import os
import re
import shutil
import sys
import sysconfig
import tempfile
from pathlib import Path

from building import (
    CORE,
    FLAGS,
    HEADERS,
    HERE,
    NO_FORCED_INLINING,
    ROOT,
    SOURCES,
    Builder,
    ProofError,
    run,
)

GOLDEN = HERE / "golden.json"
ARM = ["aarch64-linux-gnu-gcc", "-static"]
UNOPTIMISED = ["gcc", "-O0", "-g1"]  # Several proofs share these objects.
ZIG = [sys.executable, "-m", "ziglang", "cc"]
INSTRUMENTED = ["-gline-tables-only", NO_FORCED_INLINING]  # Reports need only the lines.
SANITIZED = [*INSTRUMENTED, "-fsanitize=address,undefined", "-fno-sanitize-recover=all"]


def require(condition, complaint):
    if not condition:
        raise ProofError(complaint)


def simulate(*command):
    """Each stage's digest, which is the same on every run of it, and the instruction sets used."""
    output = run(*command)
    lines = [line.split() for line in output.splitlines()]
    digests = {stage: digest for _, _, stage, digest in lines}
    require(all(digests[line[2]] == line[3] for line in lines), f"the runs differ:\n{output}")
    return digests, list(dict.fromkeys(line[0] for line in lines))


def level_digest():
    """Levels are loaded in Python, so tests/levels/test_level_golden.py checks this one."""
    return {"level": json.loads(GOLDEN.read_text())["level"]}


def check_digests(label, *command, needs="scalar"):
    digests, isas = simulate(*command)
    require(needs in isas, f"{label} did not run {needs}")
    require(
        digests | level_digest() == json.loads(GOLDEN.read_text()),
        f"{label} gave {digests}. If results were meant to change, run: prove.py record",
    )
    print(f"  {label}: {', '.join(isas)}")


def record(builder, options):
    """Write golden.json anew, after a deliberate change of results."""
    digests, _ = simulate(builder.program(UNOPTIMISED, "golden"))
    GOLDEN.write_text(json.dumps(level_digest() | digests, indent=2) + "\n")
    print(f"  {digests}")


def bits(builder, options):
    """The golden digests hold with each compiler, level, instruction set and thread count."""
    compilers = [UNOPTIMISED, ["clang", "-O3", "-march=native"], [*ARM, "-O3"]]
    if not options.quick:
        compilers += [["gcc", "-O3"], ["gcc", "-O3", "-march=native"], [*ARM, "-O0"]]
        compilers += [["clang", "-O0"], ["clang", "-O3"]]
        compilers += [["clang", "--target=aarch64-linux-gnu", "-static", "-O3"]]
    for compiler in compilers:
        label, program = " ".join(compiler), builder.program(compiler, "golden")
        if "aarch64" in label:
            check_digests(f"{label}, under qemu", "qemu-aarch64", program, needs="neon")
        else:
            check_digests(label, program)


def avx512(builder, options):
    """The golden digests hold for the AVX-512 kernels, emulated by SIMDe."""
    kernels = [path for path in CORE if path.stem.endswith("_avx512")]
    rest = [path for path in CORE if path not in kernels]
    objects = builder.compile(UNOPTIMISED, [*rest, HERE / "support.c", HERE / "golden.c"])
    emulator = ["gcc", "-O1", NO_FORCED_INLINING, "-Wno-psabi", "-isystem", str(HERE / "simde")]
    objects += builder.compile(emulator, kernels)
    check_digests("SIMDe", builder.link(["gcc"], objects, "golden"), "avx512", needs="avx512")


def is_refused(compiler, flag):
    try:
        run(compiler, flag, *FLAGS, "-fsyntax-only", ROOT / "csrc/geometry/exact/exact.c")
    except ProofError as error:
        return "swept needs" in str(error)
    return False


def fast_math(builder, options):
    """Flags that change arithmetic are refused, or else made harmless by setup.py."""
    for compiler in "gcc", "clang":
        for flag in "-ffast-math", "-Ofast", "-ffinite-math-only":
            require(is_refused(compiler, flag), f"{compiler} accepted {flag}")
    print("  gcc and clang: -ffast-math, -Ofast and -ffinite-math-only are refused")

    # No macro tells of these CFLAGS, and the linker's flag makes the process flush subnormals.
    hostile = {
        "CC": "clang -march=native",
        "CFLAGS": "-funsafe-math-optimizations -fno-honor-nans -ffp-contract=fast -O1 -g0",
        "LDSHARED": "gcc -shared -ffast-math",
    }
    copy = Path(tempfile.mkdtemp(dir=builder.folder))
    for name in "csrc", "swept", "tests":
        shutil.copytree(ROOT / name, copy / name, ignore=shutil.ignore_patterns("*.so"))
    for name in "setup.py", "pyproject.toml", "README.md":
        shutil.copy(ROOT / name, copy)
    run(sys.executable, "setup.py", "build_ext", "--inplace", cwd=copy, **hostile)
    run(sys.executable, "-m", "pytest", "tests/native/test_golden.py", cwd=copy)
    print(f"  the golden digests hold with {hostile}")


def windows_headers(folder):
    """This Python's headers, with the few settings of a 64-bit Windows build that they read."""
    include = folder / "windows"
    shutil.copytree(sysconfig.get_path("include"), include, dirs_exist_ok=True)
    shutil.copy(HERE / "windows" / "pyconfig.h", include)
    return ["-isystem", str(include)]


def cross(builder, options):
    """The whole extension compiles for Windows, and the core for macOS."""
    targets = ["x86_64-windows-gnu", "aarch64-macos"]
    if not options.quick:
        targets += ["aarch64-windows-gnu", "x86_64-macos"]
    for target in targets:
        compiler = [*ZIG, "-target", target, "-O0", "-g0", "-fno-sanitize=undefined"]
        compiler += [NO_FORCED_INLINING] if options.quick else []
        if "windows" in target:
            builder.compile(compiler + windows_headers(builder.folder), SOURCES)
        else:
            builder.compile(compiler, CORE)
        print(f"  {target}")


def msvc_rules(builder, options):
    """The source is standard C11, but for extensions that it keeps from MSVC."""
    # CPython's slot tables hold functions as void pointers, which MSVC allows.
    rules = ["-pedantic", "-Wvla", "-Wpointer-arith", "-Wgnu", "-Wshorten-64-to-32", "-Werror"]
    rules += ["-isystem", sysconfig.get_path("include"), *FLAGS, "-fsyntax-only"]
    builder.each(lambda source: run("clang", *rules, source), SOURCES)

    # What is left of each file when the compiler says that it is MSVC.
    msvc = ["clang", "-E", "-P", "-undef", "-D_MSC_VER=1930", "-D_WIN32", "-D_M_X64"]
    banned = re.compile(
        r"\b(__attribute__|__builtin_\w+|__atomic_\w+|_Atomic|__int128|__asm__|ssize_t|pthread_\w+"
        r"|near|far|small|(?<!long )(?<!unsigned )long(?! long| double))\b"
    )
    for path in SOURCES + HEADERS:
        bare = builder.folder / "bare.c"
        bare.write_text(re.sub(r"#(include|pragma once).*", "", path.read_text(encoding="utf-8")))
        code = re.sub(r'"(\\.|[^"\\\n])*"', "", run(*msvc, bare))
        found = banned.search(code)
        require(not found, f"{path}: MSVC would see {found and found[0]}")
    print(f"  {len(SOURCES)} files are pedantic C11, and show MSVC no GNU name or Windows macro")


def allocation_runs(builder, compiler, *link):
    """The proof's command with the core's arena, and with one that allocates every block."""
    cases = (f"{group}_allocations" for group in ("edit", "query", "step", "track"))
    names = "support", "allocations", *cases
    sources = [*CORE, *(HERE / f"{name}.c" for name in names)]
    unpooled = [HERE / "unpooled_arena.c" if path.stem == "arena" else path for path in sources]
    return [
        [builder.link(compiler, builder.compile(compiler, sources), "allocations", *link)],
        [builder.link(compiler, builder.compile(compiler, unpooled), "unpooled", *link), "arena"],
    ]


def allocations(builder, options):
    """A failure at any place that allocates is reported, and leaves the World as it was."""
    reached = set()
    for command in allocation_runs(builder, UNOPTIMISED, "-no-pie"):
        *callers, summary = run(*command).splitlines()
        addresses = {line.split()[1] for line in callers}
        lines = run("addr2line", "-i", "-e", command[0], *addresses)
        reached.update(re.findall(r"csrc/\S+:\d+", lines))
        print(f"  {command[0].name}: {summary}")
    calls = "memory_new|memory_resize|list_reserve|list_push|[mc]alloc"
    calls += "|arena_take|step_take|step_push"
    sites = {
        f"{path.relative_to(ROOT)}:{number}"
        for path in CORE + HEADERS
        if path.parent.name != "python" and path.stem != "memory"
        for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1)
        if re.search(rf"\b({calls})\(", line) and not line.startswith("INLINE")
    }
    require(sites and sites <= reached, f"no failure at {sorted(sites - reached)}")
    print(f"  at all {len(sites)} places that allocate")
    for command in allocation_runs(builder, fuzzing_compiler()):
        run(*command)
    print("  the same under AddressSanitizer")


def threads(builder, options):
    """ThreadSanitizer finds no race in the threaded batches."""
    program = builder.program(["clang", "-O1", *INSTRUMENTED, "-fsanitize=thread"], "threads")
    print(f"  {run(program, TSAN_OPTIONS='halt_on_error=1').strip()}")


def fuzzing_compiler():
    coverage = ["-fsanitize=fuzzer-no-link", "-fno-sanitize-coverage=trace-cmp"]
    # Clang 14 aligns the sanitizer's dynamic frames to 32 bytes, and then stores AVX-512 arguments
    # below them as if they had 64.
    static_frames = ["-mllvm", "-asan-stack-dynamic-alloca=0"]
    return ["clang", "-O1", *SANITIZED, *coverage, *static_frames]


def fuzz(builder, options):
    """libFuzzer breaks no guarantee of the World or the mover."""
    program = builder.program(fuzzing_compiler(), "fuzz", "judge", link=["-fsanitize=fuzzer"])
    corpus, finding = builder.folder / "corpus", builder.folder / "finding"
    corpus.mkdir(exist_ok=True)
    limits = ["-max_len=300", "-len_control=0", "-timeout=20", f"-exact_artifact_path={finding}"]
    if options.quick:
        limits += ["-seed=1", "-runs=20000", "-reload=0"]
    else:
        limits += [f"-max_total_time={options.seconds}", corpus]
    try:
        print(f"  {run(program, *limits, timeout=options.seconds + 300).splitlines()[-1]}")
    except ProofError:
        run(program, finding, "-timeout=20", SWEPT_TRACE="1")  # Fails again, with its script.
        raise


PROOFS = [bits, avx512, fast_math, cross, msvc_rules, allocations, threads, fuzz]


def main():
    commands = {proof.__name__.replace("_", "-"): proof for proof in [*PROOFS, record]}
    parser = argparse.ArgumentParser(
        description=__doc__,
        epilog="\n".join(f"{name:12} {proof.__doc__}" for name, proof in commands.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("proofs", nargs="+", choices=[*commands, "all"])
    parser.add_argument("--quick", action="store_true", help="fewer builds, and a seeded fuzz run")
    parser.add_argument("--seconds", type=int, default=600, help="how long to fuzz")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument("--build", type=Path, help="a folder to keep objects and the corpus in")
    options = parser.parse_args()
    chosen = PROOFS if "all" in options.proofs else [commands[name] for name in options.proofs]
    failed = 0
    with tempfile.TemporaryDirectory() as scratch:
        builder = Builder((options.build or Path(scratch)).resolve(), options.jobs)
        builder.folder.mkdir(parents=True, exist_ok=True)
        for proof in chosen:
            print(proof.__doc__, flush=True)
            started = sum(os.times()[:4])
            try:
                proof(builder, options)
            except ProofError as error:
                failed += 1
                print(f"  FAILED: {error}")
            print(f"  ({sum(os.times()[:4]) - started:.0f} s of CPU)", flush=True)
    print(f"proofs: {len(chosen) - failed} passed, {failed} failed")
    return failed


if __name__ == "__main__":
    sys.exit(main())
