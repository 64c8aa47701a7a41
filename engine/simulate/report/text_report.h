#pragma once

#include <span>

#include "engine/outcome/decision.h"
#include "engine/simulate/report/output.h"
#include "engine/simulate/report/report_options.h"
#include "engine/simulate/simulate.h"

namespace forebeat::simulate {

// What crm_simulate prints for the parts that the simulation has.
void write_text_report(const Simulation& simulation, const ReportOptions& options, Output& out);

// Just the lines of the transition summary, each of which starts with "  * ".
void write_decisions(std::span<const Decision> decisions, Output& out);

// Just the score and utilization lines, and the notices among them.
void write_listing(std::span<const ListingLine> listing, const ReportOptions& options, Output& out);

// Just the line that says where the effective time came from, if there is one.
void write_date_line(const EffectiveTime& time, Output& out);

}  // namespace forebeat::simulate
