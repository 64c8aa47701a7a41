#pragma once

// The CIB that a command is given, which may be a report archive or a folder.

#include <string>

#include "clients/cli/command.h"
#include "clients/cli/progress.h"
#include "clients/cli/reports/reports.h"
#include "service/reports/taken_cib.h"

namespace forebeat::cli {

// Shows on `progress` how much has been read.
ReadWatcher reading_shown_on(Progress& progress);

// Of a report, the CIB that --input picks and, unless --corosync is given, its corosync.conf. It
// says on standard error which they are. Throws a Refusal.
service::TakenCib read_cib_operand(const Invocation& invocation, const std::string& path);

// Fills `cib_bytes`, and `corosync` if a report has one.
template <typename Holder>
void set_cib(const Invocation& invocation, const std::string& path, Holder& holder) {
  service::TakenCib cib = read_cib_operand(invocation, path);
  holder.set_cib_bytes(std::move(cib.bytes));
  if (!cib.corosync.empty()) holder.set_corosync(std::move(cib.corosync));
}

}  // namespace forebeat::cli
