// An audit in Prometheus's text format. prometheus-cpp would write it, but Debian has that only as
// a shared library, which the command line does without.

#include <fmt/format.h>

#include <initializer_list>
#include <iterator>
#include <map>
#include <string_view>
#include <utility>

#include "absl/strings/str_replace.h"
#include "service/render/audit_reports.h"

namespace forebeat::service {
namespace {

using Labels = std::initializer_list<std::pair<std::string_view, std::string_view>>;

class Gauge {
 public:
  Gauge(std::string_view name, std::string_view help) : name_(name), help_(help) {}

  void set(const v1::ClusterAudit& row, Labels more, double value) {
    auto out = std::back_inserter(samples_);
    fmt::format_to(out, R"({}{{cluster="{}")", name_, escaped(row.name()));
    for (const auto& [label, text] : more) fmt::format_to(out, R"(,{}="{}")", label, escaped(text));
    fmt::format_to(out, "}} {:.0f}\n", value);
  }

  void set_flag(const v1::ClusterAudit& row, Labels more, bool holds) {
    set(row, more, holds ? 1 : 0);
  }

  std::string text() const {
    if (samples_.empty()) return "";
    return fmt::format("# HELP {0} {1}\n# TYPE {0} gauge\n{2}", name_, help_, samples_);
  }

 private:
  static std::string escaped(std::string_view text) {
    return absl::StrReplaceAll(std::string(text), {{"\\", "\\\\"}, {"\"", "\\\""}, {"\n", "\\n"}});
  }

  std::string_view name_;
  std::string_view help_;
  std::string samples_;
};

// Every series has the label `cluster`, so that several files can share node_exporter's folder.
class Gauges {
 public:
  void add(const v1::ClusterAudit& row, double time) {
    const bool has_answer = row.status() != v1::AUDIT_STATUS_NO_ANSWER;
    time_.set(row, {}, time);
    answered_.set_flag(row, {}, has_answer);
    attention_.set_flag(row, {}, row.status() != v1::AUDIT_STATUS_FINE);
    if (!has_answer) return;
    info_.set(row, {{"pacemaker_version", row.pacemaker_version()}}, 1);
    if (row.health().grade() != v1::GRADE_UNSPECIFIED) {
      healthy_.set_flag(row, {}, row.health().grade() != v1::GRADE_BAD);
    }
    any_loss_.set_flag(row, {}, row.node_loss().grade() == v1::GRADE_GOOD);
    fencing_.set_flag(row, {}, row.fencing().grade() != v1::GRADE_BAD);
    for (const v1::NodeAudit& node : row.nodes()) add(row, node);
    for (const v1::SpareCapacity& spare : row.spare()) {
      spare_.set(row, {{"attribute", spare.attribute()}}, spare.amount());
    }
    std::map<std::pair<std::string_view, std::string_view>, int> counts;
    for (const v1::Finding& finding : row.findings()) {
      ++counts[{finding.code(), finding.severity() == v1::SEVERITY_ERROR ? "error" : "risk"}];
    }
    for (const auto& [key, count] : counts) {
      findings_.set(row, {{"code", key.first}, {"kind", key.second}}, count);
    }
  }

  std::string text() const {
    std::string all;
    for (const Gauge* gauge : {&time_, &answered_, &attention_, &info_, &healthy_, &any_loss_,
                               &loss_, &partition_, &split_, &fencing_, &findings_, &spare_}) {
      all += gauge->text();
    }
    return all;
  }

 private:
  void add(const v1::ClusterAudit& row, const v1::NodeAudit& node) {
    loss_.set_flag(row, {{"node", node.name()}}, node.survives_loss());
    if (!node.has_survives_partition()) return;
    partition_.set_flag(row, {{"node", node.name()}}, node.survives_partition());
    split_.set_flag(row, {{"node", node.name()}}, node.split_brain());
  }

  Gauge time_{"forebeat_audit_timestamp_seconds", "When the audit was made."};
  Gauge answered_{"forebeat_audit_answered", "1 if the cluster could be audited."};
  Gauge attention_{"forebeat_needs_attention", "1 if it needs attention or has no answer."};
  Gauge info_{"forebeat_cluster_info", "The release of Pacemaker that the answer is for."};
  Gauge healthy_{"forebeat_healthy", "1 if it has quorum, and no node or service is down."};
  Gauge any_loss_{"forebeat_survives_any_node_loss", "1 if it survives the loss of any one node."};
  Gauge loss_{"forebeat_survives_node_loss", "1 if every service survives the loss of the node."};
  Gauge partition_{"forebeat_survives_partition",
                   "1 if every service survives the node being cut off."};
  Gauge split_{"forebeat_partition_splits_brain",
               "1 if cutting the node off leaves a service active on both sides."};
  Gauge fencing_{"forebeat_fences_every_node", "1 if fencing is enabled and reaches every node."};
  Gauge findings_{"forebeat_findings", "Errors and risks that are not waived."};
  Gauge spare_{"forebeat_spare_capacity", "Utilization to spare after the worst loss of a node."};
};

}  // namespace

std::string metrics_of(const v1::AuditResponse& audit) {
  Gauges gauges;
  for (const v1::ClusterAudit& row : audit.clusters()) gauges.add(row, audit.summary().time());
  return gauges.text();
}

}  // namespace forebeat::service
