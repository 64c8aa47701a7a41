#pragma once

// The report of --output-as=xml.

#include <span>
#include <string>
#include <string_view>

#include "engine/simulate/report/report_options.h"
#include "engine/simulate/report/xml_output.h"
#include "engine/simulate/simulate.h"

namespace forebeat::simulate {

// The frame, <pacemaker-result>, which ends in the exit code.
void open_result(std::string_view command_line, XmlOutput& xml);
void close_result(int exit_code, std::span<const std::string> errors, XmlOutput& xml);

// What goes inside it, for the parts that the simulation has.
void write_xml_report(const Simulation& simulation, const ReportOptions& options, XmlOutput& xml);

// Just the score and utilization elements.
void write_listing(std::span<const ListingLine> listing, XmlOutput& xml);

}  // namespace forebeat::simulate
