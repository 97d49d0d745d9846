#include <fmt/format.h>

#include <algorithm>
#include <sstream>
#include <string>
#include <utility>
#include <vector>

#include "formats/checkpoint_format.hpp"
#include "formats/crc32.hpp"
#include "formats/little_endian.hpp"
#include "formats/readers.hpp"
#include "formats/text.hpp"

namespace carom::formats {
namespace {

/// Reads blocks, and hands out only those that their checksums vouch for. Its memory grows with the bytes
/// that arrive, and never with a size that the file claims.
class BlockReader {
 public:
  explicit BlockReader(TextInput& input) : input_(input) {}

  [[noreturn]] void fail(std::string_view cause) const {
    input_.fail(
        {}, fmt::format("the checkpoint is damaged: {}; copy it again, or go back to an earlier one", cause));
  }

  void take_start() {
    std::string_view start = take_block(checkpoint_magic.size() + version_bytes);
    if (!start.starts_with(checkpoint_magic)) fail("its first bytes are wrong");
    start.remove_prefix(checkpoint_magic.size());
    const std::uint64_t version = take_word(start, version_bytes);
    if (version == 0) fail("there is no format version 0");
    if (version > checkpoint_version) {
      input_.fail({},
                  fmt::format("the checkpoint has format version {}, which is newer than this carom reads "
                              "(up to {}); upgrade carom",
                              version, checkpoint_version));
    }
  }

  /// Good until the next call.
  std::string_view take_text() {
    std::string_view size = take_block(word_bytes);
    return take_block(take_word(size, word_bytes));
  }

  /// Calls `take` with each record and its index.
  template <class Item, class Take>
  void take_list(Take take) {
    const ListLayout<Item> layout = take_layout<Item>();
    std::string_view bytes;
    for (std::size_t i = 0; i < layout.count; ++i) {
      if (bytes.empty())
        bytes = take_block(std::min(layout.count - i, records_in_block) * layout.record_bytes());
      Item record = layout.base;
      for (std::size_t k = 0; k < Item::size; ++k) {
        if (layout.widths[k] > 0) record.words[k] ^= take_word(bytes, layout.widths[k]);
      }
      take(record, i);
    }
  }

  void take_end() {
    if (input_.take_bytes(block_, 1) > 0)
      fail(fmt::format("there is more after its end, at byte {}", offset_));
  }

 private:
  template <class Item>
  ListLayout<Item> take_layout() {
    std::string_view bytes = take_block(word_bytes + Item::size * (word_bytes + 1));
    const std::uint64_t count = take_word(bytes, word_bytes);
    if (count > max_balls) fail(fmt::format("it claims {} balls, and the limit is {}", count, max_balls));
    ListLayout<Item> layout{.count = static_cast<std::size_t>(count)};
    for (std::size_t k = 0; k < Item::size; ++k) {
      layout.base.words[k] = take_word(bytes, word_bytes);
      layout.widths[k] = static_cast<std::size_t>(take_word(bytes, 1));
      if (layout.widths[k] > word_bytes) fail("a column is wider than 8 bytes");
    }
    if (count > 0 && layout.record_bytes() == 0) fail("a list has no column");
    return layout;
  }

  std::string_view take_block(std::uint64_t size) {
    const std::uint64_t first = offset_;
    block_.clear();
    take_bytes(size);
    checksum_ = crc32(block_, checksum_);
    take_bytes(checksum_bytes);
    const std::string_view content(block_.data(), block_.size() - checksum_bytes);
    std::string_view claimed = std::string_view(block_).substr(content.size());
    if (take_word(claimed, checksum_bytes) != checksum_)
      fail(fmt::format("bytes {} to {} do not match their checksum", first, offset_ - 1));
    return content;
  }

  void take_bytes(std::uint64_t count) {
    constexpr std::uint64_t most_at_once = 65536;
    for (const std::uint64_t first = offset_; offset_ - first < count;) {
      const auto wanted = static_cast<std::size_t>(std::min(count - (offset_ - first), most_at_once));
      const std::size_t taken = input_.take_bytes(block_, wanted);
      offset_ += taken;
      if (taken < wanted) fail(fmt::format("it is cut short at byte {}", offset_));
    }
  }

  TextInput& input_;
  std::string block_;
  std::uint64_t offset_ = 0;
  std::uint32_t checksum_ = 0;
};

/// Fills in all but the long lists. The lines of this text mean nothing to a user, so they are not kept.
void read_outline(BlockReader& file, Draft& draft) {
  std::istringstream stream{std::string(file.take_text())};
  TextInput text(stream, draft.input.name());
  Draft outline{text, draft.options};
  read_json(outline);
  if (outline.lists.balls() + outline.lists.anchors() + outline.lists.curves() > 0)
    file.fail("its JSON part lists balls");
  draft.scene = std::move(outline.scene);
  draft.pocket_places.resize(draft.scene.pockets.size());
  draft.notices = std::move(outline.notices);
}

std::vector<std::string> read_species(BlockReader& file) {
  std::vector<std::string> names{""};
  for (std::string_view bytes = file.take_text(); !bytes.empty();) {
    const std::uint64_t size = bytes.size() < word_bytes ? word_bytes : take_word(bytes, word_bytes);
    if (size > bytes.size()) file.fail("the name of a species is cut short");
    names.push_back(as_utf8(bytes.substr(0, static_cast<std::size_t>(size))));
    bytes.remove_prefix(static_cast<std::size_t>(size));
  }
  return names;
}

}  // namespace

bool looks_like_checkpoint(std::string_view start) {
  if (start.size() <= checkpoint_magic.size()) return !start.empty() && checkpoint_magic.starts_with(start);
  // A damaged start should get a checkpoint's message. No text has both this likeness and a zero byte.
  std::size_t wrong = 0;
  for (std::size_t i = 0; i < checkpoint_magic.size(); ++i) wrong += start[i] != checkpoint_magic[i] ? 1 : 0;
  const bool has_zero = start.find('\0') < checkpoint_magic.size() + version_bytes;
  return wrong == 0 || (wrong <= 2 && has_zero);
}

void read_checkpoint(Draft& draft) {
  BlockReader file(draft.input);
  file.take_start();
  read_outline(file, draft);
  const std::vector<std::string> species = read_species(file);

  const auto check_finite = [&](const auto& record, std::size_t index) {
    if (!record.is_finite()) file.fail(fmt::format("ball {} has a number that is not finite", index));
  };
  PackedLists& lists = draft.lists;
  file.take_list<AnchorRecord>([&](const AnchorRecord& record, std::size_t index) {
    check_finite(record, index);
    lists.add(to_anchor(record, index));
  });
  file.take_list<CurveRecord>([&](const CurveRecord& record, std::size_t index) {
    check_finite(record, index);
    lists.add(to_curve(record));
  });
  const Scene& outline = draft.scene;
  file.take_list<BallRecord>([&](BallRecord& record, std::size_t index) {
    if (outline.resume && index < lists.anchors())
      mask_position(record, lists.anchor(index), outline.resume->time, outline.table);
    check_finite(record, index);
    if (record.words[species_word] >= species.size())
      file.fail(fmt::format("the species of ball {} has no name", index));
    lists.add(to_ball(record, species));
  });
  file.take_end();
}

}  // namespace carom::formats
