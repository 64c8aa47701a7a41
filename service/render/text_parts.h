#pragma once

// What the text reports of plan, sweep and diff are put together from.

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "api/diff.pb.h"
#include "api/effects.pb.h"
#include "engine/base/values.h"
#include "service/render/style.h"

namespace forebeat::service {

// A blank line and a title.
std::string heading(std::string_view title, Style style);
// Filled to the width, and two spaces more.
std::string padded(std::string_view text, std::size_t width);
// "1d2h", "1m30s". Empty for 0.
std::string length_text(EpochSeconds seconds);
// Of the wait for a recheck, without the seconds that the transitions before it took.
std::string wait_text(EpochSeconds seconds);

// "ip: 192.0.2.10 -> 192.0.2.11", or "rsc=vip node=node2" for an element that comes or goes.
std::string values_text(const google::protobuf::RepeatedPtrField<v1::ValueChange>& values,
                        bool is_modified);

// "and 3 more rounds; JSON has them all".
std::string more_line(int count, std::string_view noun, Style style);

struct EffectRow {
  const v1::Effect* effect = nullptr;
  std::vector<std::string> notes;
};

// Worst first.
std::string effect_table(std::vector<EffectRow> rows, Style style);

// A line on why the cluster is not quiet. Nothing if there is no reason.
std::string ending_text(const std::string& reason, Style style);

}  // namespace forebeat::service
