#include "formats/crc32.hpp"

#include <boost/crc.hpp>

namespace carom::formats {

std::uint32_t crc32(std::string_view bytes, std::uint32_t before) {
  // A checksum is the remainder with its bits reversed and inverted. Doing that again gives the remainder.
  boost::crc_32_type crc(boost::crc_32_type(before).checksum());
  crc.process_bytes(bytes.data(), bytes.size());
  return crc.checksum();
}

}  // namespace carom::formats
