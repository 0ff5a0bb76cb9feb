// A vector's wedge with itself is zero only if both products are rounded, which a fused multiply-add skips.
#include <steer/core/vector.hpp>

int main() {
    const volatile float x = 0.1F;
    const volatile float y = 0.7F;
    return steer::wedge(glm::vec2(x, y), glm::vec2(x, y)) == 0 ? 0 : 1;
}
