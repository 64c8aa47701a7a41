#pragma once

// Getting at the date of a bzip2 input costs a fifth of what replaying it does. But most inputs are
// one of a long run that one DC has numbered in turn. So only some of a run need be read to put it
// in order, as long as the rest are checked when they are replayed.

#include <functional>
#include <span>

#include "engine/archive/series.h"

namespace forebeat::reports {

// Fills in these moments from their files.
using MomentReader = std::function<void(std::span<Moment* const>)>;

// Each moment has only its file. Afterwards it has been read, or else is presumed to follow the
// file numbered before it.
void read_or_presume(std::span<Moment* const> moments, const MomentReader& read);

// Whether two neighbours in a series, now that both have been read, stand as they would had nothing
// been presumed. If all do, so does the series.
bool is_borne_out(const Moment& earlier, const Moment& later);

}  // namespace forebeat::reports
