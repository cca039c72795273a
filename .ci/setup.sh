# Sourced by the scripts here: a scratch folder, a way to name steps, and the system's packages.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
root=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
# A module is compiled when it is first imported, and only then. Most that pip installs never are.
export PIP_DISABLE_PIP_VERSION_CHECK=1 PIP_COMPILE=0
unset PYTHONDONTWRITEBYTECODE

if [[ -z ${SWEPT_LEVELS:-} && -d ../shared/levels ]]; then
    SWEPT_LEVELS=$(realpath ../shared/levels)
    export SWEPT_LEVELS
fi
if [[ -z ${SWEPT_GAMES:-} && -d ../shared/games ]]; then
    SWEPT_GAMES=$(realpath ../shared/games)
    export SWEPT_GAMES
fi

step() { printf '\n== %s (at %d s)\n' "$1" "$SECONDS"; }

need_packages() {
    local package missing=()
    for package; do
        dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq)
    ((EUID == 0)) || apt=(sudo "${apt[@]}")
    "${apt[@]}" update
    "${apt[@]}" install -y --no-install-recommends "${missing[@]}" >/dev/null
}

# The files that git tracks, as they are now. Builds happen in such copies, and leave no trace here.
copy_checkout() {
    mkdir "$1"
    git ls-files -z | tar --null --ignore-failed-read -T - -c | tar -x -C "$1"
}

# What the package and its tests need from PyPI, one requirement to a line.
list_dependencies() {
    python3 - <<'END'
import tomllib

with open("pyproject.toml", "rb") as file:
    project = tomllib.load(file)["project"]
for group in project["dependencies"], *project["optional-dependencies"].values():
    print(*(name for name in group if not name.startswith("swept")), sep="\n")
END
}
