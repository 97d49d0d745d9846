#include "formats/text.hpp"

#include <gtest/gtest.h>

#include <array>

#include "formats/color.hpp"

namespace carom::formats {
namespace {

TEST(Printable, EscapesWhatATerminalWouldObey) {
  EXPECT_EQ(printable("a\x1b[31m\n\x7f"), R"(a\x1b[31m\x0a\x7f)");
  EXPECT_EQ(printable("\xc2\x9b\xe2\x80\xa8"), R"(\u009b\u2028)");
  EXPECT_EQ(printable("\xff\xc0\x80\xed\xa0\x80"), R"(\xff\xc0\x80\xed\xa0\x80)");
  EXPECT_EQ(printable("C:\\größe 🎱"), "C:\\größe 🎱");
}

TEST(Quote, CutsLongTextBetweenCharacters) {
  const std::string start(59, 'a');
  EXPECT_EQ(quote(start + "€€"), '"' + start + "...\"");
}

TEST(Suggest, FindsSlipsButNotOtherWords) {
  constexpr std::array<std::string_view, 4> known{"mass", "radius", "velocity", "vx"};
  EXPECT_EQ(closest("msas", known), "mass");
  EXPECT_EQ(closest("RADIUS", known), "radius");
  EXPECT_EQ(closest("vel", known), "velocity");
  EXPECT_EQ(closest("vz", known), std::nullopt);
  EXPECT_EQ(closest("", known), std::nullopt);
  EXPECT_EQ(did_you_mean("radis", known), "; did you mean \"radius\"?");
  EXPECT_EQ(did_you_mean("charge", known), "");
}

TEST(Colors, AreReadAsInCss) {
  EXPECT_EQ(parse_color("#1aF"), (Color{0x11, 0xaa, 0xff}));
  EXPECT_EQ(parse_color("#01a2F3"), (Color{0x01, 0xa2, 0xf3}));
  EXPECT_EQ(parse_color("#01a2F380"), (Color{0x01, 0xa2, 0xf3}));
  EXPECT_EQ(parse_color("#1aF8"), (Color{0x11, 0xaa, 0xff}));
  EXPECT_EQ(parse_color("AliceBlue"), (Color{240, 248, 255}));
  EXPECT_EQ(parse_color("green"), (Color{0, 128, 0}));
  EXPECT_EQ(parse_color("yellowgreen"), (Color{154, 205, 50}));
  for (const char* bad : {"", "#", "#12", "#12345", "#-12", "#12g", "123456", "zzz"})
    EXPECT_EQ(parse_color(bad), std::nullopt) << bad;
}

}  // namespace
}  // namespace carom::formats
