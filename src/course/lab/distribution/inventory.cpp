#include "course/lab/distribution/inventory.hpp"

#include "course/lab/system/content_hash.hpp"
#include "lab/files.hpp"

namespace cyclic::lab {

Inventory read_inventory(const fs::path& root) {
  Inventory inventory;
  for (const std::string& line : lines_of(read_source_text(root / inventory_name))) {
    const std::size_t space = line.find(' ');
    if (space != std::string::npos) inventory[line.substr(space + 1)] = line.substr(0, space);
  }
  return inventory;
}

std::string format_inventory(Inventory inventory, const CourseFiles& files) {
  for (const auto& [path, file] : files) inventory[path] = hash_text(file.text);
  std::string text;
  for (const auto& [path, hash] : inventory) text += hash + ' ' + path.string() + '\n';
  return text;
}

}  // namespace cyclic::lab
