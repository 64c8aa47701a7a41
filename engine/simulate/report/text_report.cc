#include "engine/simulate/report/text_report.h"

#include <algorithm>
#include <array>

#include "engine/simulate/report/status_text.h"
#include "engine/simulate/report/text_layout.h"

namespace forebeat::simulate {
namespace {

void write_notices(std::span<const NoticeLine> notices, StatusKind kind, Output& out) {
  for (const NoticeLine& notice : notices) {
    if (kind == StatusKind::kCurrent || !notice.suggests_digest) out << notice.text << "\n";
  }
}

void write_line(const ScoreLine& line, Output& out) {
  out << score_label_text(line.label) << ": " << line.resource << " allocation score on "
      << line.node << ": " << score_text(line.score);
}

void write_line(const PromotionLine& line, Output& out) {
  out << line.resource << " promotion score " << (line.node ? "on " : "")
      << line.node.value_or("(inactive)") << ": " << score_text(line.score);
}

void write_line(const UtilizationLine& line, Output& out) {
  if (line.kind == UtilizationLine::Kind::kAssigned) {
    out << kAssignmentLabel << ": " << line.resource << " utilization on " << line.node << ":";
  } else {
    out << (line.kind == UtilizationLine::Kind::kOriginal ? "Original: " : "Remaining: ")
        << line.node << " capacity:";
  }
  for (const auto& [name, amount] : line.amounts) out << " " << name << "=" << amount;
}

void write_line(const NoticeLine& line, Output& out) { out << line.text; }

void write_line(const QuorumSet& event, Output& out) { out << "Setting quorum: " << event.value; }

void write_line(const WatchdogSet& event, Output& out) {
  out << "Setting watchdog: " << event.value;
}

using Frame = std::array<std::string_view, 2>;

void write_line(const NodeChanged& event, Output& out) {
  constexpr std::array kFrames = {Frame{"Bringing node ", " online"},
                                  Frame{"Taking node ", " offline"}, Frame{"Failing node ", ""}};
  const auto [before, after] = kFrames[static_cast<std::size_t>(event.change)];
  out << before << event.node << after;
}

void write_line(const TicketChanged& event, Output& out) {
  constexpr std::array kFrames = {Frame{"Granting ticket ", ""}, Frame{"Revoking ticket ", ""},
                                  Frame{"Making ticket ", " standby"},
                                  Frame{"Activating ticket ", ""}};
  const auto [before, after] = kFrames[static_cast<std::size_t>(event.change)];
  out << before << event.ticket << after;
}

void write_line(const ResultInjected& event, Output& out) {
  out << "Injecting " << event.spec << " into the configuration";
}

void write_line(const execution::InjectedAttribute& attribute, Output& out) {
  out << "Injecting attribute " << attribute.name << "=" << attribute.value << " into /node_state '"
      << attribute.node_id << "'";
}

void write_line(const GraphAction& action, Output& out) {
  if (action.kind == GraphAction::Kind::kPseudo) {
    out << "Pseudo action:   " << action.key;
  } else if (action.kind == GraphAction::Kind::kResource) {
    (out << "Resource action: ").padded(action.resource->known_as, 15) << " " << action.operation;
    if (action.interval > 0) out << "=" << std::int64_t{action.interval};
  } else if (action.task == Task::kStonith) {
    out << "Fencing " << *action.node << " (" << action.meta("stonith_action").value_or("") << ")";
    return;
  } else {
    out << "Cluster action:  " << action.operation;
    if (action.resource != nullptr) out << " for " << action.resource->short_id;
  }
  if (action.node) out << " on " << *action.node;
}

template <typename Line>
void write_item(const Line& line, Output& out) {
  write_line(line, bullet(out, 1));
  out << "\n";
}

void write_modifications(const Simulation& simulation, Output& out) {
  out << "\nPerforming Requested Modifications:\n";
  for (const Modification& modification : simulation.modifications) {
    std::visit([&](const auto& event) { write_item(event, out); }, modification);
  }
  write_date_line(simulation.time, out);
  write_notices(simulation.notices_after_events, StatusKind::kCurrent, out);
}

void write_execution(const TransitionGraph& graph, const Execution& execution, Output& out) {
  out << "\nExecuting Cluster Transition:\n";
  for (const ExecutedAction& executed : execution.actions) {
    const GraphAction& action = graph.actions[executed.action];
    write_item(action, out);
    if (!executed.injected_exit_code) continue;
    out << "Pretending action " << std::int64_t{action.id}
        << " failed with rc=" << std::int64_t{*executed.injected_exit_code} << "\n";
    for (const execution::InjectedAttribute& attribute : executed.injected_attributes) {
      write_item(attribute, out);
    }
  }
}

void write_listing_section(const Outcome& outcome, const ReportOptions& options, Output& out) {
  if (!options.scores) {
    out << "Utilization Information:\n";
  } else if (!options.quiet) {
    out << "Assignment Scores" << (options.utilization ? " and Utilization Information" : "")
        << ":\n";
  }
  write_listing(outcome.listing, options, out);
}

// The blank lines are those that crm_simulate leaves between sections that it does not print.
void write_quiet_report(const Simulation& simulation, const ReportOptions& options, Output& out) {
  const bool had_events = !simulation.modifications.empty();
  const bool lists = simulation.outcome && (options.scores || options.utilization);
  if (had_events && lists) out << "\n";
  if (lists) write_listing_section(*simulation.outcome, options, out);
  if (simulation.execution && (had_events || lists)) out << "\n";
}

std::string details_text(const Decision& decision) {
  std::string text;
  for (const DecisionDetail& detail : details_of(decision)) {
    if (!text.empty()) text += detail.after_arrow ? " -> " : " ";
    text += detail.value;
  }
  return text;
}

void write_reason(const Decision& decision, Output& out) {
  if (decision.reason) {
    out << "  due to " << *decision.reason << (decision.blocked ? " (blocked)" : "");
  } else if (decision.blocked) {
    out << "  blocked";
  }
}

}  // namespace

void write_text_report(const Simulation& simulation, const ReportOptions& options, Output& out) {
  const Output::Printable guard(out);
  if (options.quiet) return write_quiet_report(simulation, options, out);
  write_date_line(simulation.time, out);
  write_notices(simulation.before.notices, StatusKind::kCurrent, out);
  write_banners(simulation.before, out);
  out << "Current cluster status:\n";
  write_status_text(simulation.before, StatusKind::kCurrent, options.utc_offset, out);
  if (!simulation.modifications.empty()) write_modifications(simulation, out);

  if (!simulation.outcome) return;
  if (options.scores || options.utilization) {
    write_listing_section(*simulation.outcome, options, out << "\n");
  }
  write_decisions(simulation.outcome->decisions, out << "\nTransition Summary:\n");

  if (!simulation.execution) return;
  write_execution(simulation.outcome->graph, *simulation.execution, out);
  write_date_line(simulation.time, out);
  write_notices(simulation.after.notices, StatusKind::kRevised, out);
  out << "\nRevised Cluster Status:\n";
  write_status_text(simulation.after, StatusKind::kRevised, options.utc_offset, out);
}

// The columns are as wide as Pacemaker's silent first pass over the lines has left them.
void write_decisions(std::span<const Decision> decisions, Output& out) {
  std::size_t id_width = 5;
  std::size_t details_width = 5;
  for (const Decision& decision : decisions) {
    if (decision.kind == Decision::Kind::kFence) continue;
    if (decision.resource.size() > id_width) id_width = decision.resource.size() + 2;
    details_width = std::max(details_width, details_text(decision).size());
  }
  for (const Decision& decision : decisions) {
    bullet(out, 1);
    if (decision.kind == Decision::Kind::kFence) {
      out << "Fence (" << decision.fence_action << ") " << fence_target_text(decision) << " '"
          << decision.reason.value_or("") << "'\n";
      continue;
    }
    const std::string details = details_text(decision);
    out.padded(verb_of(decision.kind), 8).spaces(3).padded(decision.resource, id_width) << "   ( ";
    out.spaces(details_width - details.size()) << details << " )";
    write_reason(decision, out);
    out << "\n";
  }
}

void write_listing(std::span<const ListingLine> listing, const ReportOptions& options,
                   Output& out) {
  const bool bare = options.quiet && options.scores;
  for (const ListingLine& line : listing) {
    const bool is_notice = std::holds_alternative<NoticeLine>(line);
    if (is_notice && options.quiet) continue;
    if (!is_notice && !bare) bullet(out, 1);
    std::visit([&](const auto& each) { write_line(each, out); }, line);
    out << "\n";
  }
}

void write_date_line(const EffectiveTime& time, Output& out) {
  if (time.origin == EffectiveTime::Origin::kRequested) {
    out << "Setting effective cluster time: " << time.requested << "\n";
  } else if (time.origin == EffectiveTime::Origin::kExecutionDate) {
    out << "Using the original execution date of: " << utc_text(time.now.epoch) << "\n";
  }
}

}  // namespace forebeat::simulate
