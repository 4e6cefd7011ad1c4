#pragma once

#include "course/lab/commands/menu.hpp"

namespace cyclic::lab {

/// Registers `./lab update`.
void add_update_command(Menu& menu);

}  // namespace cyclic::lab
