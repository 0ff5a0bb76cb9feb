# shellcheck shell=bash
# What the scripts in this folder share. They source it from the project's root.
# shellcheck disable=SC2034 # the variables are for those scripts

jobs=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}
export CMAKE_BUILD_PARALLEL_LEVEL=$jobs CTEST_PARALLEL_LEVEL=$jobs
export CMAKE_GENERATOR=Ninja CXX=g++ STEER_WERROR=ON

# For compiling without CMake. The warnings are those of cmake/development.cmake.
strict=(-std=c++20 -I. -Iinclude -Werror -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wdouble-promotion)

test_packages=(cmake ninja-build g++ git libglm-dev doctest-dev)
sanitizer_packages=(clang libclang-rt-dev llvm) # llvm has the symbolizer
rival_packages=(libnanoflann-dev libboost-graph-dev librecast-dev libtbb-dev) # for the benchmarks
engine_packages=(libompl-dev libeigen3-dev libbox2d-dev librecast-dev libtbb-dev)

# Waits for any other job's install to end, and keeps others waiting until this subshell ends.
lock_installs() {
    mkdir -p build
    exec 9>build/install.lock
    flock 9
}

# Installs those of the named Debian packages that are missing. A daemon that one starts must not keep the lock.
install_packages() (
    local package missing=() sudo=()
    lock_installs
    for package in "$@"; do
        [[ $(dpkg-query -W -f '${Status}' "$package" 2>/dev/null) == *"ok installed"* ]] || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    echo "== installing ${missing[*]}"
    ((EUID == 0)) || sudo=(sudo)
    "${sudo[@]}" apt-get update -qq
    "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "${missing[@]}" 9>&-
)

# install_conda PREFIX FILE PACKAGE...: installs conda-forge's packages in PREFIX, unless it has FILE.
install_conda() (
    lock_installs
    [[ ! -e $1/$2 ]] || return 0
    if ! command -v micromamba >/dev/null; then
        echo "$0: micromamba is needed to install ${*:3} from conda-forge; put it on the PATH" >&2
        exit 2
    fi
    echo "== installing ${*:3}"
    micromamba create -y -q -p "$1" --override-channels -c conda-forge "${@:3}"
)

# Debian 12 has no EnTT. The presets look for it in this folder.
install_entt() {
    install_conda "$PWD/build/entt" include/entt/entt.hpp entt=3.16
}

# Puts Node on the PATH, and installs the playground's tools. Debian 12's Node is too old for Playwright.
install_playground_tools() {
    install_conda "$PWD/build/node" bin/npm nodejs=24
    PATH=$PWD/build/node/bin:$PATH
    local folder
    for folder in tests/play examples/play; do npm ci --prefix "$folder" --ignore-scripts --no-audit --no-fund; done
}

# count_symbols PATTERN FILE: prints nothing if the file cannot be read, which fails any comparison.
count_symbols() {
    local symbols
    symbols=$(nm "$2") || return
    grep -c "$1" <<<"$symbols" || true
}

# Builds all of a preset, and runs its tests.
test_preset() {
    cmake --preset "$1" >/dev/null
    cmake --build --preset "$1"
    ctest --preset "$1"
}

# Configures a preset. CMake leaves out an engine example whose package it cannot find, which here is a failure.
configure_with_engines() {
    local source name tests
    cmake --preset "$1" >/dev/null
    tests=$(ctest --test-dir "build/$1" --show-only -R '^engine[.]')
    for source in examples/engines/*.cpp; do
        name=$(basename "$source" .cpp)
        if ! grep -q ": engine[.]$name\$" <<<"$tests"; then
            echo "$0: engine.$name was left out; 'cmake --preset $1' says what it needs" >&2
            exit 1
        fi
    done
}
