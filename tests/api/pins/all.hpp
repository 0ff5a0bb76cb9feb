// Every pin. Include it once in a program, since it instantiates them.
#pragma once

#include "agent.hpp"
#include "behaviors.hpp"
#include "core.hpp"
#include "debug.hpp"
#include "driving.hpp"
#include "entities.hpp"
#include "geometry.hpp"
#include "groups.hpp"
#include "meshes.hpp"
#include "navigation.hpp"
#include "orders.hpp"
#include "saving.hpp"
#include "streets.hpp"
