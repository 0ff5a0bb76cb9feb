// What steer/behaviors/contact.hpp declares when it is included alone. See pins/pin.hpp.
#include <steer/behaviors/contact.hpp>

// NOLINTBEGIN(misc-unused-using-decls)
using steer::collide;
using steer::Contact;

// A name from each public header that it includes.
using steer::Obstacles;
using steer::Random;
using steer::Vehicle;
// NOLINTEND(misc-unused-using-decls)
