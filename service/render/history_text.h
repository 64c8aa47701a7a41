#pragma once

#include <span>
#include <string>

#include "api/history.pb.h"
#include "engine/analysis/history/timeline.h"
#include "service/render/style.h"

namespace forebeat::service {

// "3 incidents in 18 inputs. node1 was fenced."
std::string headline_of(const history::Timeline& timeline);

// The first cause, what was fenced, and what was down for how long.
std::string summary_of(const v1::HistoryIncident& incident,
                       std::span<const history::Change> setbacks);

// A change's bare description, with its values and its author added.
std::string sentence_of(const v1::HistoryChange& change);

std::string text_of(const v1::HistoryResponse& history, Style style);
std::string markdown_of(const v1::HistoryResponse& history);

}  // namespace forebeat::service
