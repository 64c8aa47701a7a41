#pragma once

// What the text reports of plan, sweep and diff are put together from.

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "api/effects.pb.h"
#include "service/render/style.h"

namespace forebeat::service {

// A blank line and a title.
std::string heading(std::string_view title, Style style);
// Filled to the width, and two spaces more.
std::string padded(std::string_view text, std::size_t width);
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
