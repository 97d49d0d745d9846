#include "carom/files.hpp"

#include <cerrno>
#include <fstream>
#include <system_error>

#include "carom/error.hpp"
#include "formats/atomic_file.hpp"
#include "formats/readers.hpp"
#include "formats/text.hpp"
#include "formats/writers.hpp"
#include "world/world_access.hpp"

namespace carom {
namespace {

void read_any_format(formats::Draft& draft) {
  constexpr std::size_t telling_bytes = 32768;
  if (formats::looks_like_checkpoint(draft.input.first_bytes())) return formats::read_checkpoint(draft);
  const std::string_view start = draft.input.ahead(telling_bytes);
  if (formats::looks_like_json(start)) return formats::read_json(draft);
  if (formats::looks_like_xyz(start)) return formats::read_xyz(draft);
  if (formats::looks_like_algs4(start)) return formats::read_algs4(draft);
  formats::read_csv(draft);
}

std::ifstream open_to_read(const std::filesystem::path& path) {
  const auto cannot_open = [&](int error) {
    return Error(formats::printable(path.string()) +
                 ": cannot be read: " + std::generic_category().message(error));
  };
  std::error_code ignored;
  if (std::filesystem::is_directory(path, ignored)) throw cannot_open(EISDIR);
  std::ifstream file(path, std::ios::binary);
  if (!file) throw cannot_open(errno);
  return file;
}

auto writer_for(const std::filesystem::path& path) {
  const std::string extension = formats::lower_case(path.extension().string());
  if (extension == ".json") return formats::put_json;
  if (extension == ".carom") return formats::put_checkpoint;
  if (extension == ".csv") return formats::put_csv;
  throw Error(formats::printable(path.string()) +
              ": the name does not tell the format; end it in .json, .carom or .csv");
}

void save_view(const std::filesystem::path& path, const detail::SceneView& view) {
  const auto write = writer_for(path);
  formats::AtomicFile file(path);
  write(file.stream(), view);
  file.commit();
}

}  // namespace

ReadScene read_scene(std::istream& input, const std::string& name, const ReadOptions& options) {
  formats::TextInput text(input, name);
  formats::Draft draft{text, options};
  read_any_format(draft);
  return formats::finish_scene(draft);
}

ReadWorld read_world(std::istream& input, const std::string& name, const ReadOptions& options) {
  formats::TextInput text(input, name);
  formats::Draft draft{text, options};
  read_any_format(draft);
  return formats::finish_world(draft);
}

ReadScene load_scene(const std::filesystem::path& path, const ReadOptions& options) {
  std::ifstream file = open_to_read(path);
  return read_scene(file, path.string(), options);
}

ReadWorld load_world(const std::filesystem::path& path, const ReadOptions& options) {
  std::ifstream file = open_to_read(path);
  return read_world(file, path.string(), options);
}

void write_checkpoint(std::ostream& output, const Scene& scene) {
  formats::put_checkpoint(output, detail::view_of(scene));
}

void write_json(std::ostream& output, const Scene& scene) {
  formats::put_json(output, detail::view_of(scene));
}
void write_csv(std::ostream& output, const Scene& scene) { formats::put_csv(output, detail::view_of(scene)); }

void save_scene(const std::filesystem::path& path, const Scene& scene) {
  save_view(path, detail::view_of(scene));
}

void save_world(const std::filesystem::path& path, const World& world) {
  save_view(path, detail::WorldAccess::view(world));
}

}  // namespace carom
