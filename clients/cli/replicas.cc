#include "clients/cli/replicas.h"

#include <algorithm>
#include <future>
#include <map>
#include <ranges>
#include <set>
#include <tuple>

#include "api/check.pb.h"
#include "api/sweep.pb.h"

namespace forebeat::cli {
namespace {

using Emit = service::Emit<service::Message>;

struct Replicas {
  absl::StatusOr<Messages> ask(const service::Message& request, std::size_t first) const {
    return gather_from_server(server, method, request, first, deadline);
  }

  // The answer to each share, or the first error.
  template <typename Request>
  absl::StatusOr<std::vector<Messages>> ask_all(const Request& request) const {
    std::vector<std::future<absl::StatusOr<Messages>>> calls;
    calls.reserve(count);
    for (int share = 0; share < count; ++share) {
      calls.push_back(std::async(std::launch::async, [&, share] {
        Request part = request;
        part.set_share(share);
        part.set_shares(count);
        return ask(part, share);
      }));
    }
    std::vector<Messages> answers;
    for (auto& call : calls) {
      absl::StatusOr<Messages> answer = call.get();
      if (!answer.ok()) return answer.status();
      answers.push_back(*std::move(answer));
    }
    return answers;
  }

  const Server& server;
  const service::Method& method;
  std::chrono::system_clock::time_point deadline;
  int count = 1;
};

// One more call makes the verdict of the shares' tallies.
absl::Status share_sweep(const Replicas& replicas, const v1::SweepRequest& request,
                         const Emit& emit) {
  const absl::StatusOr<std::vector<Messages>> shares = replicas.ask_all(request);
  if (!shares.ok()) return shares.status();
  std::map<int, v1::SweepResponse*> results;
  v1::SweepRequest last = request;
  const auto take = [&](const Messages& messages) {
    for (const auto& message : messages) {
      auto& part = static_cast<v1::SweepResponse&>(*message);
      if (!part.results().empty()) results[part.results(0).index()] = &part;
      last.mutable_tallies()->append(part.tallies());
    }
  };
  std::ranges::for_each(*shares, take);
  const absl::StatusOr<Messages> rest = replicas.ask(last, 0);
  if (!rest.ok()) return rest.status();
  take(*rest);
  emit(*rest->front());
  for (const auto& [index, result] : results) emit(*result);
  emit(*rest->back());
  return absl::OkStatus();
}

void add_to(v1::CheckSummary& whole, const v1::CheckSummary& part) {
  whole.set_status(std::max(whole.status(), part.status()));
  whole.set_passed(whole.passed() + part.passed());
  whole.set_failed(whole.failed() + part.failed());
  whole.set_errors(whole.errors() + part.errors());
  *whole.mutable_pacemaker_releases() = part.pacemaker_releases();
}

// Each share's last message is its summary, and each other has one result.
absl::Status share_check(const Replicas& replicas, const v1::CheckRequest& request,
                         const Emit& emit) {
  const absl::StatusOr<std::vector<Messages>> shares = replicas.ask_all(request);
  if (!shares.ok()) return shares.status();
  std::set<std::tuple<std::string, std::string, int>> noted;
  const auto is_repeat = [&](const v1::CibDiagnostic& each) {
    return !noted.emplace(each.cib(), each.diagnostic().message(), each.diagnostic().line()).second;
  };
  v1::CheckResponse end;
  const std::size_t turns = std::ranges::max(*shares | std::views::transform(&Messages::size));
  for (std::size_t turn = 0; turn < turns; ++turn) {
    for (const Messages& share : *shares) {
      if (turn >= share.size()) continue;
      auto& part = static_cast<v1::CheckResponse&>(*share[turn]);
      auto& notes = *part.mutable_diagnostics();
      notes.erase(std::remove_if(notes.begin(), notes.end(), is_repeat), notes.end());
      if (part.has_summary()) {
        add_to(*end.mutable_summary(), part.summary());
        end.mutable_diagnostics()->MergeFrom(notes);
      } else {
        emit(part);
      }
    }
  }
  emit(end);
  return absl::OkStatus();
}

}  // namespace

bool can_be_shared(const service::Message& request) {
  const auto* check = dynamic_cast<const v1::CheckRequest*>(&request);
  return check != nullptr ? !check->init()
                          : dynamic_cast<const v1::SweepRequest*>(&request) != nullptr;
}

absl::Status call_replicas(const Server& server, const service::Method& method,
                           const service::Message& request, const Emit& emit,
                           std::chrono::system_clock::time_point deadline) {
  const absl::StatusOr<std::vector<Address>> addresses = resolve(server.endpoints);
  const Replicas replicas{server, method, deadline,
                          addresses.ok() ? static_cast<int>(addresses->size()) : 1};
  const auto* check = dynamic_cast<const v1::CheckRequest*>(&request);
  return check != nullptr
             ? share_check(replicas, *check, emit)
             : share_sweep(replicas, static_cast<const v1::SweepRequest&>(request), emit);
}

}  // namespace forebeat::cli
