#include "engine/shells/other_programs.h"

#include <re2/re2.h>

#include <algorithm>
#include <span>

#include "engine/base/words.h"

namespace forebeat::shells {
namespace {

// Other variables may be a parameter that has lost its backslash, or CIB_file.
bool is_harmless_setting(std::string_view word) {
  const TextParts setting = split_once(word, '=');
  return setting.tail && (is_one_of(setting.head, {"LANG", "PATH"}) || word.starts_with("LC_"));
}

// How many of the first words only run the rest.
std::size_t wrapper_size(std::span<const Word> words) {
  const std::string& program = words.front().text;
  if (is_one_of(program, {"time", "env"}) || is_harmless_setting(program)) return 1;
  if (program == "timeout") return 2;
  if (program != "sudo") return 0;
  std::size_t size = 1;
  while (size < words.size() && words[size].text.starts_with('-'))
    size += words[size].text == "-u" ? 2 : 1;
  return size;
}

bool has_any(const std::vector<Word>& words, std::initializer_list<std::string_view> wanted) {
  return std::ranges::any_of(words, [&](const Word& word) { return is_one_of(word.text, wanted); });
}

}  // namespace

void drop_wrappers(std::vector<Word>& words) {
  std::span<const Word> rest = words;
  for (std::size_t size = wrapper_size(rest); size > 0 && size < rest.size();
       size = wrapper_size(rest)) {
    rest = rest.subspan(size);
  }
  words.erase(words.begin(), words.end() - std::ssize(rest));
  std::string& program = words.front().text;
  if (program.starts_with('/')) program.erase(0, program.rfind('/') + 1);
}

bool is_filter(std::string_view program) {
  return is_one_of(program, {"grep", "egrep", "head", "tail", "less", "more", "wc"});
}

bool changes_nothing(const std::vector<Word>& words) {
  const std::string& program = words.front().text;
  const std::string_view first = words.size() > 1 ? words[1].text : std::string_view();
  if (program == "cibadmin") return has_any(words, {"-Q", "--query", "-Ql"});
  if (program == "set") return first.starts_with('-');
  if (program == "systemctl") return first == "status";
  if (program == "printf") return first != "-v";
  if (program == "export") return words.size() == 2 && is_harmless_setting(first);
  return is_filter(program) || (words.size() == 1 && is_harmless_setting(program)) ||
         is_one_of(program, {"crm_mon", "crm_verify", "echo", "cat", "date", "true", "exit"});
}

bool opens_shell(const std::vector<Word>& words) {
  return is_one_of(words.front().text, {"su", "sudo"}) &&
         (words.size() == 1 || (words.size() == 2 && is_one_of(words[1].text, {"-", "-i", "-s"})));
}

bool prints_cib(const std::vector<Word>& words) {
  return words.size() == 2 && words.front().text == "cibadmin" && changes_nothing(words);
}

bool calls_other_tool(std::string_view line) {
  static const RE2 kCall(
      R"(^(?:(?:sudo|time|env|nohup|timeout|ssh)\s(?:.*[\s'"])?|\w+=\S*\s+)?(?:/\S*/)?)"
      R"((?:crm_(?:resource|attribute|standby|node|ticket|failcount)|cibadmin|stonith_admin|)"
      R"(attrd_updater|systemctl|reboot|poweroff|shutdown\s+(?:now|[-+\d]\S*)|killall|pkill)(?:[\s'"]|$))");
  // So begins a line of the fencing history.
  return !line.starts_with("reboot of ") && RE2::PartialMatch({line.data(), line.size()}, kCall);
}

}  // namespace forebeat::shells
