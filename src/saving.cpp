// Saving and loading, compiled once for steer::compiled.

#include <steer/saving/save.hpp>

namespace steer {

STEER_SAVING_INSTANCES(template)

}  // namespace steer
