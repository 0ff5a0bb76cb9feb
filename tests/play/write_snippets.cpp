// Prints a program that holds every snippet of the playground at several settings, and replays each.
// `.ci/matrix playground` compiles and runs that program.

#include <iostream>
#include <sstream>

#include "tests/play/replay.hpp"

namespace {

/// A call of the snippet's function for this code. `arguments` are those that come before the scene's.
std::string call(const std::string& function, std::string arguments, std::string code) {
    for (const gallery::Parameter& parameter : gallery::take_parameters(code))
        arguments += std::string(arguments.empty() ? "" : ", ") + parameter.source;
    return function + "(" + arguments + ")";
}

/// Statements that make the exhibit `e` run the snippet in that namespace.
std::string paste(const gallery::Exhibit& exhibit, const std::string& space) {
    if (exhibit.step.run)
        return "e.step = GALLERY_STEP(" + call(space + "::step", "", exhibit.step.text) + ";);";
    return "e.wish = GALLERY_WISH(" + call(space + "::wish_of", "me", exhibit.wish.text) + "); " +
           "e.move = GALLERY_MOVE(" + call(space + "::move", "me, wish", exhibit.move.text) + ";);";
}

}  // namespace

int main() {
    const std::vector<gallery::Exhibit> all = gallery::exhibits(1);
    std::ostringstream replays;
    // The snippets come first, so they see nothing but the library.
    std::cout << "#include <steer/steer.hpp>\n";
    for (std::size_t index = 0; index < all.size(); ++index) {
        for (std::size_t setting = 0; setting < snippets::shares.size(); ++setting) {
            const std::string space = all[index].name + "_" + std::to_string(setting);
            std::cout << "namespace " << space << " {\n"
                      << gallery::snippet_of(snippets::turned(all[index], setting)) << "}\n";
            replays << "failures += snippets::replay(" << index << ", " << setting << ", [](Exhibit& e) { "
                    << paste(all[index], space) << " });\n";
        }
    }
    std::cout << "#include \"tests/play/replay.hpp\"\n"
              << "int main() {\nusing namespace gallery;\nint failures = 0;\n"
              << replays.str() << "return failures == 0 ? 0 : 1;\n}\n";
}
