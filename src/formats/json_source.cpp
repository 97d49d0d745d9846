#include "formats/json_source.hpp"

#include <algorithm>
#include <string>

#include "formats/limits.hpp"
#include "formats/text.hpp"

namespace carom::formats {
namespace {

std::string expected_at(rapidjson::ParseErrorCode code) {
  switch (code) {
    case rapidjson::kParseErrorObjectMissName: return "a key in double quotes";
    case rapidjson::kParseErrorObjectMissColon: return "a colon";
    case rapidjson::kParseErrorObjectMissCommaOrCurlyBracket: return "a comma or }";
    case rapidjson::kParseErrorArrayMissCommaOrSquareBracket: return "a comma or ]";
    default: return R"(a value such as 0.5, "text", true or [1, 2])";
  }
}

}  // namespace

std::string_view skip_json_space(std::string_view text) {
  for (;;) {
    while (!text.empty() && (text[0] == ' ' || text[0] == '\n' || text[0] == '\t')) text.remove_prefix(1);
    if (!text.starts_with("//") && !text.starts_with("/*")) return text;
    const std::string_view closing = text[1] == '/' ? "\n" : "*/";
    const std::size_t end = text.find(closing, 2);
    text.remove_prefix(end == std::string_view::npos ? text.size() : end + closing.size());
  }
}

void JsonSource::count_up_to(const char* byte) {
  const auto bytes = static_cast<std::size_t>(byte - counted_);
  input_.skip(bytes);
  counted_bytes_ += bytes;
  counted_ = token_ = byte;
}

void JsonSource::read_on() {
  count_up_to(token_);
  const auto kept = static_cast<std::size_t>(next_ - token_);
  if (kept > max_token_bytes) {
    input_.fail(input_.place(), "a value, comment or run of spaces is longer than the limit of " +
                                    std::to_string(max_token_bytes / mebibyte) + " MiB");
  }
  const std::string_view text = input_.ahead(kept + 1);
  counted_ = token_ = text.data();
  next_ = token_ + std::min(kept, text.size());
  end_ = token_ + text.size();
}

Place JsonSource::place() {
  std::string_view rest = skip_json_space({token_, static_cast<std::size_t>(next_ - token_)});
  if (rest.starts_with(',') || rest.starts_with(':')) rest = skip_json_space(rest.substr(1));
  count_up_to(rest.data());
  return input_.place();
}

void JsonSource::fail_syntax(rapidjson::ParseErrorCode code) {
  constexpr std::size_t most_shown = 32;
  const char stop = Peek();
  const bool after_comma =
      skip_json_space({token_, static_cast<std::size_t>(next_ - token_)}).starts_with(',');
  const Place start = place();
  if (code == rapidjson::kParseErrorUnspecificSyntaxError) {
    input_.fail(start, stop == 0
                           ? "the file ends in an unclosed comment; it is cut short, or lacks */"
                           : "a stray /; expected a comment, from // to the end of the line or in /* */");
  }
  if (stop == 0) {
    count_up_to(end_);
    input_.fail(input_.place(),
                "the file ends in the middle of the scene; it is cut short, or lacks a closing bracket");
  }
  std::string_view word = input_.ahead(most_shown).substr(0, most_shown);
  word = word.substr(0, word.find_first_of(",:") == 0 ? 1 : word.find_first_of(" \n\t,:]}", 1));
  const std::string found = word.starts_with('"') ? printable(word) : quote(word);
  const std::string lower = lower_case(word.substr(word.starts_with('-') ? 1 : 0));

  const auto fail = [&](const std::string& cause) { input_.fail(start, cause); };
  if (word.starts_with("```")) fail("this is the fence of a code block; remove its line");
  if (code == rapidjson::kParseErrorDocumentRootNotSingular)
    fail("there is more after the end of the scene: " + found + "; remove it");
  if (code == rapidjson::kParseErrorNumberTooBig || lower == "nan" || lower == "inf" || lower == "infinity")
    fail(found + " is not a finite number; write one such as 1.5 or 2e-3");
  if (after_comma && word.find_first_of("]}") == 0)
    fail("JSON allows no comma before a closing bracket; remove it");
  if (code >= rapidjson::kParseErrorStringUnicodeEscapeInvalidHex &&
      code <= rapidjson::kParseErrorStringInvalidEncoding) {
    fail(
        stop == '\n'
            ? "this text has no closing quote on its line; add one"
            : R"(this text has a control character or a bad escape; write \t for a tab and \\ for a backslash)");
  }
  if (word.starts_with('\'') || word.starts_with("\u201c") || word.starts_with("\u201e"))
    fail("found " + found + "; JSON needs straight double quotes");
  input_.fail(start, "expected " + expected_at(code) + ", but found " + found);
}

}  // namespace carom::formats
