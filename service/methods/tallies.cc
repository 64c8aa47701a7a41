#include "service/methods/tallies.h"

#include <algorithm>
#include <utility>

#include "api/sweep.pb.h"

namespace forebeat::service {
namespace {

[[noreturn]] void refuse_tallies() {
  refuse_input("invalid-share", {}, "the tallies are not those of a server of this version");
}

}  // namespace

std::string serialized(const analysis::Tallies& tallies) {
  v1::SweepTallies message;
  for (const auto& [index, tally] : tallies) {
    v1::SweepTallies::Tally& added = *message.add_tallies();
    added.set_index(index);
    added.mutable_gravity()->Assign(tally.gravity.begin(), tally.gravity.end());
    added.set_costly(tally.costly);
    for (const auto& [code, sentence, subjects] : tally.assumptions.entries()) {
      v1::SweepTallies::Assumed& assumed = *added.add_assumed();
      assumed.set_code(code);
      assumed.set_sentence(sentence);
      assumed.mutable_subjects()->Assign(subjects.begin(), subjects.end());
    }
  }
  return message.SerializeAsString();
}

analysis::Tallies parse_tallies(const std::string& bytes) {
  // An empty message takes two bytes here and a hundred in memory.
  constexpr std::size_t kMostBytes = std::size_t{16} << 20;
  if (bytes.size() > kMostBytes)
    refuse_over_limit("invalid-share", {}, "the tallies exceed 16 MiB");
  v1::SweepTallies message;
  if (!message.ParseFromString(bytes)) refuse_tallies();
  analysis::Tallies tallies;
  for (const v1::SweepTallies::Tally& given : message.tallies()) {
    analysis::Tally& tally = tallies[given.index()];
    if (std::cmp_not_equal(given.gravity_size(), tally.gravity.size())) refuse_tallies();
    std::ranges::copy(given.gravity(), tally.gravity.begin());
    tally.costly = given.costly();
    for (const v1::SweepTallies::Assumed& assumed : given.assumed()) {
      tally.assumptions.add(assumed.code(), assumed.sentence());
      if (!assumed.subjects().empty() && assumed.sentence().find('%') == std::string::npos)
        refuse_tallies();
      for (const std::string& subject : assumed.subjects()) {
        tally.assumptions.add(assumed.code(), assumed.sentence(), subject);
      }
    }
  }
  return tallies;
}

}  // namespace forebeat::service
