#include <bit>
#include <ostream>
#include <sstream>
#include <string>

#include "carom/error.hpp"
#include "formats/checkpoint_format.hpp"
#include "formats/crc32.hpp"
#include "formats/little_endian.hpp"
#include "formats/writers.hpp"

namespace carom::formats {
namespace {

using detail::LazyList;

template <class Item>
const Item& finite(const Item& record) {
  if (!record.is_finite()) throw Error("cannot write a scene that holds inf or nan; numbers must be finite");
  return record;
}

/// Makes each column as narrow as it can be.
template <class Item>
ListLayout<Item> narrowest_layout(const LazyList<Item>& records) {
  if (records.empty()) return {};
  ListLayout<Item> layout{.count = records.size(), .base = records[0]};
  Item changed;
  for (std::size_t i = 1; i < records.size(); ++i) {
    const Item record = records[i];
    for (std::size_t k = 0; k < Item::size; ++k) changed.words[k] |= record.words[k] ^ layout.base.words[k];
  }
  for (std::size_t k = 0; k < Item::size; ++k)
    layout.widths[k] = word_bytes - static_cast<std::size_t>(std::countl_zero(changed.words[k])) / 8;
  if (layout.record_bytes() == 0) layout.widths.front() = 1;
  return layout;
}

/// Writes blocks, each followed by the checksum of all blocks so far.
class BlockWriter {
 public:
  explicit BlockWriter(std::ostream& output) : output_(output) {}

  void put_start() {
    block_ = checkpoint_magic;
    put_word(block_, checkpoint_version, version_bytes);
    end_block();
  }

  void put_text(std::string_view text) {
    put_word(block_, text.size(), word_bytes);
    end_block();
    block_ = text;
    end_block();
  }

  template <class Item>
  void put_list(const ListLayout<Item>& layout, const LazyList<Item>& records) {
    put_word(block_, layout.count, word_bytes);
    for (std::size_t k = 0; k < Item::size; ++k) {
      put_word(block_, layout.base.words[k], word_bytes);
      put_word(block_, layout.widths[k], 1);
    }
    end_block();
    for (std::size_t i = 0; i < layout.count && output_.good(); ++i) {
      const Item record = records[i];
      for (std::size_t k = 0; k < Item::size; ++k) {
        if (layout.widths[k] > 0) put_word(block_, record.words[k] ^ layout.base.words[k], layout.widths[k]);
      }
      if ((i + 1) % records_in_block == 0 || i + 1 == layout.count) end_block();
    }
  }

 private:
  void end_block() {
    checksum_ = crc32(block_, checksum_);
    put_word(block_, checksum_, checksum_bytes);
    output_.write(block_.data(), static_cast<std::streamsize>(block_.size()));
    block_.clear();
  }

  std::ostream& output_;
  std::string block_;
  std::uint32_t checksum_ = 0;
};

std::string outline_json(const Scene& outline) {
  std::ostringstream text;
  put_json(text, {outline});
  return text.str();
}

std::string species_text(const detail::SpeciesNames& species) {
  std::string text;
  for (const std::string& name : std::span(species.names()).subspan(1)) {
    put_word(text, name.size(), word_bytes);
    text += name;
  }
  return text;
}

}  // namespace

void put_checkpoint(std::ostream& output, const detail::SceneView& view) {
  const Scene& outline = view.outline;
  detail::SpeciesNames species;
  const LazyList<AnchorRecord> anchors(view.anchors.size(),
                                       [&](std::size_t i) { return finite(to_record(view.anchors[i], i)); });
  const LazyList<CurveRecord> curves(view.curves.size(),
                                     [&](std::size_t i) { return finite(to_record(view.curves[i])); });
  const LazyList<BallRecord> balls(view.balls.size(), [&](std::size_t i) {
    BallRecord record = finite(to_record(view.balls[i], species));
    if (outline.resume && i < view.anchors.size())
      mask_position(record, view.anchors[i], outline.resume->time, outline.table);
    return record;
  });
  const auto ball_layout = narrowest_layout(balls);  // This also gathers the species.

  BlockWriter file(output);
  file.put_start();
  file.put_text(outline_json(outline));
  file.put_text(species_text(species));
  file.put_list(narrowest_layout(anchors), anchors);
  file.put_list(narrowest_layout(curves), curves);
  file.put_list(ball_layout, balls);
}

}  // namespace carom::formats
