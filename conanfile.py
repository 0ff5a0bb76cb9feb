"""The Conan recipe. It packages what CMake installs, so steer's own CMake package serves Conan's users too."""

import os
import re

from conan import ConanFile
from conan.tools.cmake import CMake, CMakeDeps, CMakeToolchain, cmake_layout
from conan.tools.files import copy, load


class Steer(ConanFile):
    name = "steer"
    description = "Steering behaviors, flocks, crowds and routes for games, over glm"
    license = "MIT"
    topics = ("steering", "game-ai", "pathfinding", "header-only")
    package_type = "header-library"
    settings = ("os", "arch", "compiler", "build_type")
    implements = ("auto_header_only",)
    exports_sources = ("CMakeLists.txt", "LICENSE", "cmake/*", "include/*", "src/*")
    # A game that has a glm of its own turns this off.
    options = {"with_glm": [True, False]}
    default_options = {"with_glm": True}

    def set_version(self) -> None:
        header = load(self, os.path.join(self.recipe_folder, "include", "steer", "version.hpp"))
        self.version = ".".join(re.findall(r"#define STEER_VERSION_\w+ (\d+)", header))

    def requirements(self) -> None:
        if self.options.with_glm:  # type: ignore[attr-defined]
            self.requires("glm/[>=0.9.9.8 <2]")

    def layout(self) -> None:
        cmake_layout(self)

    def generate(self) -> None:
        CMakeDeps(self).generate()
        CMakeToolchain(self).generate()

    def build(self) -> None:
        CMake(self).configure(variables={"STEER_BUILD_TESTS": "OFF", "STEER_BUILD_EXAMPLES": "OFF"})

    def package(self) -> None:
        CMake(self).install()
        copy(self, "LICENSE", self.source_folder, os.path.join(self.package_folder, "licenses"))

    def package_info(self) -> None:
        self.cpp_info.set_property("cmake_find_mode", "none")
        self.cpp_info.builddirs = [os.path.join("share", "cmake", "steer")]
        self.cpp_info.bindirs = []
        self.cpp_info.libdirs = []
