// The only file that includes CLI11, which is slow to compile.
#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include "carom/error.hpp"
#include "carom/text.hpp"
#include "cli/command.hpp"

namespace carom::cli {
namespace {

/// "--output" of "-o,--output".
std::string_view long_name(const Option& option) {
  return std::string_view(option.name).substr(option.name.find(',') + 1);
}

void declare(CLI::App& app, const Option& option) {
  if (option.name.starts_with('-') && option.value.empty()) {
    app.add_flag_callback(option.name, [&option] { option.set(""); })->disable_flag_override();
    return;
  }
  app.add_option_function<std::string>(option.name, [&option](const std::string& value) {
    const std::string name(long_name(option));
    // CLI11 takes the next word as the value even when it is another option.
    if (value.empty() || (value.starts_with("--") && !option.value.empty())) {
      throw Error(name + " needs a value");
    }
    try {
      option.set(value);
    } catch (const Error& error) {
      throw Error(name + ": " + error.what());
    }
  });
}

/// Refuses what no option took. A misspelt option comes first, since it leaves its value over too.
void refuse_leftovers(const Command& command, std::vector<std::string> words, const std::string& advice) {
  std::erase(words, "--");
  std::vector<std::string_view> names{"--help"};
  for (const Option& option : command.options) {
    if (option.name.starts_with('-')) names.push_back(long_name(option));
  }
  const auto unknown =
      std::ranges::find_if(words, [](const std::string& word) { return word.size() > 1 && word[0] == '-'; });
  if (unknown != words.end()) {
    const std::string name = unknown->substr(0, unknown->find('='));
    throw Error("there is no option " + quote(name) + did_you_mean(name, names) + advice);
  }
  if (!words.empty()) throw Error(quote(words.front()) + " is one argument too many" + advice);
}

/// CLI11's complaints about the number of values, in plainer words.
std::string reworded(const std::string& message) {
  const std::string name = message.substr(0, message.find_first_of(": "));
  const auto says = [&message](const char* words) { return message.find(words) != std::string::npos; };
  if (says(" missing")) return name + " needs a value";
  if (says(" but received ")) return name + " is given more than once";
  if (says(" flag override")) return "--" + name + " takes no value";
  return message;
}

}  // namespace

bool parse_arguments(const Command& command, std::span<const std::string> arguments) {
  const auto options_end = std::ranges::find(arguments, "--");
  if (std::any_of(arguments.begin(), options_end,
                  [](auto& word) { return word == "-h" || word == "--help"; })) {
    return false;
  }

  CLI::App app;
  app.set_help_flag();
  app.allow_extras();
  for (const Option& option : command.options) declare(app, option);

  const std::string advice = "\nFor the options, see: carom " + command.name + " --help";
  try {
    app.parse(std::vector<std::string>(arguments.rbegin(), arguments.rend()));
  } catch (const CLI::ParseError& error) {
    refuse_leftovers(command, app.remaining(), advice);
    throw Error(reworded(error.what()) + advice);
  }
  refuse_leftovers(command, app.remaining(), advice);
  return true;
}

}  // namespace carom::cli
