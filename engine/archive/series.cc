#include "engine/archive/series.h"

#include <bzlib.h>

#include <algorithm>
#include <map>
#include <set>
#include <tuple>
#include <utility>

#include "engine/archive/presumption.h"
#include "engine/base/refusal.h"
#include "engine/base/text.h"
#include "engine/cib/reader.h"
#include "engine/cib/unpack.h"
#include "engine/cib/xml_parser.h"

namespace forebeat::reports {
namespace {

// 9999-12-31. No later time can be written down, and sums of earlier ones cannot overflow.
constexpr EpochSeconds kLatestTime = 253'402'214'400;

std::optional<EpochSeconds> parse_time(MaybeText text) {
  const std::optional<EpochSeconds> time = parse_integer(text);
  // Older releases write 1 or 0 where newer ones write a time.
  return time > 1 && time < kLatestTime ? time : std::nullopt;
}

// Most of bzip2's time goes into writing the text out, so its start costs under half.
std::string start_of_text(std::string_view bytes, const ReadLimits& limits) {
  constexpr std::size_t kEnough = 1024;
  if (!bytes.starts_with("BZh")) {
    return is_compressed(bytes) ? unpack(bytes, limits.bytes)
                                : std::string(bytes.substr(0, kEnough));
  }
  std::string text(kEnough, '\0');
  bz_stream stream{.next_in = const_cast<char*>(bytes.data()),
                   .avail_in = static_cast<unsigned>(bytes.size()),
                   .next_out = text.data(),
                   .avail_out = kEnough};
  if (BZ2_bzDecompressInit(&stream, /*verbosity=*/0, /*small=*/0) != BZ_OK) throw std::bad_alloc();
  BZ2_bzDecompress(&stream);
  BZ2_bzDecompressEnd(&stream);
  text.resize(kEnough - stream.avail_out);
  return text;
}

void read_root(const Element& root, Moment& moment) {
  const auto counter = [&](std::string_view name) {
    return parse_integer(root.attribute(name)).value_or(0);
  };
  const std::optional<EpochSeconds> date = parse_time(root.attribute("execution-date"));
  moment.time = date.value_or(0);
  moment.is_dated = date.has_value();
  moment.counters = {counter("admin_epoch"), counter("epoch"), counter("num_updates")};
  moment.dc_id = root.attribute("dc-uuid").value_or("");
}

// Returns false unless the file begins as Pacemaker writes an input.
bool read_start(const ReadLimits& limits, Moment& moment) {
  std::string text = start_of_text(moment.file->bytes(), limits);
  const std::size_t end = text.find('>');
  if (!text.starts_with("<cib ") || end == std::string::npos) return false;
  text.replace(end, std::string::npos, "/>");
  Diagnostics ignored;
  return !refusal_of([&] { read_root(parse_xml(text, ignored).document.root(), moment); }) &&
         moment.is_dated;
}

EpochSeconds latest_time_in(const Element& element) {
  EpochSeconds latest = 0;
  for (const std::string_view name : {"last-rc-change", "in_ccm", "crmd", "last-granted"}) {
    latest = std::max(latest, parse_time(element.attribute(name)).value_or(0));
  }
  for (const Element* child : element.children()) latest = std::max(latest, latest_time_in(*child));
  return latest;
}

// Returns the names of the nodes, if it had to read that far.
std::set<std::string> read_file(const ReadLimits& limits, Moment& moment) {
  const FileKind kind = kind_of(moment.file->name);
  moment.is_input = kind == FileKind::kInput;
  moment.damage = moment.file->unreadable;
  std::set<std::string> nodes;
  if (!moment.damage.empty()) return nodes;
  const std::optional<Refusal> refusal = refusal_of([&] {
    if (moment.is_input && read_start(limits, moment)) return;
    const Cib cib = inspect_cib(moment.file->bytes(), limits, kReleaseOfCib);
    const Element& root = cib.document.root();
    read_root(root, moment);
    moment.has_status = cib.had_status;
    moment.is_input |= moment.is_dated && kind != FileKind::kCib;
    if (!moment.is_dated) moment.time = latest_time_in(*root.child("status"));
    for (const Element* node : root.child("configuration")->child("nodes")->children()) {
      nodes.emplace(node->attribute("uname").value_or(""));
    }
  });
  if (refusal) moment.damage = refusal->what();
  return nodes;
}

struct Read : Moment {
  std::set<std::string> nodes;
};

std::vector<Read> read_files(const Report& report, const Executor& executor, Presuming presuming) {
  std::vector<Read> files;
  for (const SavedFile& file : report.files()) {
    if (kind_of(file.name) != FileKind::kCorosync) files.push_back({{.file = &file}});
  }
  const auto read = [&](std::span<Moment* const> some) {
    executor(some.size(), [&](std::size_t index) {
      Budget(report.limits().work).charge();
      Read& file = static_cast<Read&>(*some[index]);
      file.nodes = read_file(report.limits().read, file);
    });
  };
  std::vector<Moment*> all;
  all.reserve(files.size());
  for (Read& file : files) all.push_back(&file);
  if (presuming == Presuming::kNever) {
    read(all);
  } else {
    read_or_presume(all, read);
  }
  return files;
}

void require_one_cluster(const std::vector<Read>& files) {
  const Read* first = nullptr;
  for (const Read& file : files) {
    if (file.is_input || file.nodes.empty()) continue;
    if (first == nullptr) first = &file;
    const auto is_shared = [&](const std::string& node) { return first->nodes.contains(node); };
    if (std::ranges::any_of(file.nodes, is_shared)) continue;
    refuse_two_clusters(first->file->name, file.file->name);
  }
}

// The series and number. A file of another name has none.
std::pair<std::string_view, std::int64_t> number_of(const Moment& moment) {
  const std::optional<InputName> name = parse_input_name(moment.file->name);
  return name ? std::pair(name->series, name->number) : std::pair(std::string_view(), INT64_MAX);
}

// A CIB without a date is no older than the inputs whose counters it has passed. num_updates starts
// again with the cluster, so only those up to the first later input with higher counters count.
void date_by_counters(const std::vector<Moment>& dated, Moment& moment) {
  for (auto input = std::ranges::lower_bound(dated, moment.time, {}, &Moment::time);
       input != dated.end() && input->counters <= moment.counters; ++input) {
    moment.time = input->time;
  }
}

void sort_moments(std::vector<Moment>& moments) {
  std::ranges::sort(moments, [](const Moment& a, const Moment& b) {
    const auto order =
        std::tie(a.time, a.counters, a.dc_id) <=> std::tie(b.time, b.counters, b.dc_id);
    if (std::is_neq(order)) return std::is_lt(order);
    return std::tuple(number_of(a), a.file->name.size(), std::string_view(a.file->name)) <
           std::tuple(number_of(b), b.file->name.size(), std::string_view(b.file->name));
  });
}

// A report has each input under several paths, perhaps compressed differently.
bool is_copy(const Moment& a, const Moment& b) {
  if (std::tie(a.time, a.counters, a.dc_id) != std::tie(b.time, b.counters, b.dc_id)) return false;
  return a.file->bytes() == b.file->bytes() ||
         (number_of(a) == number_of(b) && !number_of(a).first.empty());
}

// Each follows the readable file before it in its folder and series, or else precedes the next.
void place_damaged(std::vector<Moment> damaged, Series& series) {
  using Key = std::tuple<std::string_view, std::string_view, std::int64_t>;
  const auto key_of = [](const Moment& moment) {
    const InputName name = parse_input_name(moment.file->name).value_or(InputName());
    return Key(name.folder, name.series, name.number);
  };
  std::map<Key, std::size_t> places;
  for (const Moment& moment : series.moments)
    places.emplace(key_of(moment), &moment - series.moments.data());
  std::ranges::stable_sort(damaged, {}, key_of);
  std::multimap<std::size_t, Moment> insertions;
  for (Moment& moment : damaged) {
    const Key key = key_of(moment);
    const auto is_kin = [&](auto other) {
      return other != places.end() && moment.is_input &&
             std::get<0>(other->first) == std::get<0>(key) &&
             std::get<1>(other->first) == std::get<1>(key);
    };
    const auto next = places.upper_bound(key);
    const bool follows = next != places.begin() && is_kin(std::prev(next));
    if (!follows && !is_kin(next)) {
      series.strays.push_back(std::move(moment));
      continue;
    }
    const std::size_t place = follows ? std::prev(next)->second : next->second;
    moment.time = series.moments[place].time;
    moment.dc_id = series.moments[place].dc_id;
    insertions.emplace(follows ? place + 1 : place, std::move(moment));
  }
  std::vector<Moment> all;
  auto insertion = insertions.begin();
  for (std::size_t place = 0; place <= series.moments.size(); ++place) {
    for (; insertion != insertions.end() && insertion->first == place; ++insertion) {
      all.push_back(std::move(insertion->second));
    }
    if (place < series.moments.size()) all.push_back(std::move(series.moments[place]));
  }
  series.moments = std::move(all);
}

// A series starts again from 0 at its limit. A number also falls if the clock is set back, but then
// the counters fall too.
std::int64_t missing_between(const Moment& earlier, const Moment& later) {
  const std::int64_t before = number_of(earlier).second;
  const std::int64_t number = number_of(later).second;
  if (number >= before) return std::max<std::int64_t>(number - before - 1, 0);
  return earlier.counters < later.counters && earlier.time < later.time ? number : 0;
}

void find_gaps(std::vector<Moment>& moments) {
  std::map<std::pair<std::string_view, std::string_view>, const Moment*> latest;
  for (Moment& moment : moments) {
    const std::string_view series = number_of(moment).first;
    if (series.empty()) continue;
    const Moment* before = std::exchange(latest[{moment.dc_id, series}], &moment);
    if (before != nullptr) moment.missing_before = missing_between(*before, moment);
  }
}

void add_newest_cib(std::vector<Moment> cibs, std::vector<Moment>& moments) {
  if (cibs.empty()) return;
  for (Moment& cib : cibs) {
    if (!cib.is_dated) date_by_counters(moments, cib);
  }
  // A node that is down has a stale CIB, whose counters tell it better than its times.
  const Moment& newest = *std::ranges::max_element(cibs, {}, [](const Moment& cib) {
    return std::tuple(cib.has_status, cib.counters[0], cib.counters[1], cib.time, cib.counters[2]);
  });
  const bool is_last =
      moments.empty() ||
      (newest.has_status && std::tie(newest.time, newest.counters) >=
                                std::tie(moments.back().time, moments.back().counters));
  if (is_last) moments.push_back(newest);
}

[[noreturn]] void refuse_without_cib(const std::vector<Moment>& damaged) {
  if (damaged.empty()) refuse_without_inputs();
  const Moment& first = damaged.front();
  refuse_input("no-inputs", {},
               concat({"no CIB can be read; ", first.file->name, ": ", first.damage}));
}

}  // namespace

void refuse_two_clusters(std::string_view file, std::string_view other_file) {
  refuse_input("several-clusters", {},
               concat({file, " and ", other_file,
                       " have no node in common; give the files of one cluster"}));
}

Moment read_moment(const SavedFile& file, const ReadLimits& limits) {
  Moment moment{.file = &file};
  read_file(limits, moment);
  return moment;
}

Series order_files(const Report& report, const Executor& executor, Presuming presuming) {
  std::vector<Read> files = read_files(report, executor, presuming);
  require_one_cluster(files);

  Series series;
  std::vector<Moment> undated;
  std::vector<Moment> cibs;
  std::vector<Moment> damaged;
  for (Moment& moment : files) {
    auto& inputs = moment.is_dated ? series.moments : undated;
    (!moment.damage.empty() ? damaged
     : moment.is_input      ? inputs
                            : cibs)
        .push_back(std::move(moment));
  }
  if (damaged.size() == files.size()) refuse_without_cib(damaged);
  sort_moments(series.moments);
  for (Moment& moment : undated) date_by_counters(series.moments, moment);
  std::ranges::move(undated, std::back_inserter(series.moments));
  sort_moments(series.moments);
  const auto copies = std::ranges::unique(series.moments, is_copy);
  series.copies = copies.size();
  series.moments.erase(copies.begin(), copies.end());
  add_newest_cib(std::move(cibs), series.moments);
  place_damaged(std::move(damaged), series);
  find_gaps(series.moments);
  return series;
}

}  // namespace forebeat::reports
