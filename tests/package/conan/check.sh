#!/usr/bin/env bash
# Makes the Conan package in an empty cache, and builds a game with it outside the tree. It uses no remote.
set -euo pipefail
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export CONAN_HOME=$work/cache
conan=(--no-remote -vwarning)

conan profile detect >/dev/null 2>&1
conan create "$here/glm" "${conan[@]}"
conan create "$here/../../.." "${conan[@]}"
version=$(conan inspect "$here/../../.." | sed -n 's/^version: //p')

cp "$here"/game/* "$here"/../consumer/{.,compiled}/*.cpp "$work"
cd "$work"
for glm in conan system; do
    with_glm=True
    [[ $glm == conan ]] || with_glm=False
    conan install --requires "steer/$version" -o "steer/*:with_glm=$with_glm" -g CMakeDeps -g CMakeToolchain \
        --output-folder "$glm" "${conan[@]}"
    # steer::compiled is built only once, and without optimization, to save time.
    cmake -B "$glm" --toolchain "$glm/conan_toolchain.cmake" -DCMAKE_BUILD_TYPE=Release -DCMAKE_CXX_FLAGS_RELEASE=-O0 \
        -DGLM=$glm -DVERSION="$version" -DWITH_COMPILED=$with_glm >/dev/null
    cmake --build "$glm"
    ctest --test-dir "$glm" --output-on-failure --no-tests=error
done
