"""A stand-in for the public glm package, so that the test needs no remote. It packages the installed headers."""

import os

from conan import ConanFile
from conan.tools.files import copy, save


class Glm(ConanFile):
    name = "glm"
    version = "0.9.9.8"
    package_type = "header-library"

    def package(self):
        folder = os.path.join(self.package_folder, "include", "glm")
        copy(self, "*", "/usr/include/glm", folder)
        # This tells the game which copy it was built with.
        save(self, os.path.join(folder, "glm.hpp"), '\n#define WHICH_GLM "conan"\n', append=True)
