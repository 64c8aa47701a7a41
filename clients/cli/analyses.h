#pragma once

// The commands that put a question to the core. Each always asks for the structured answer and
// words it here, so that a server changes nothing but where the work is done.

#include "clients/cli/command.h"

namespace forebeat::cli {

int run_plan(const Invocation& invocation);
int run_explain(const Invocation& invocation);
int run_sweep(const Invocation& invocation);
int run_diff(const Invocation& invocation);
int run_validate(const Invocation& invocation);
int run_fix(const Invocation& invocation);
int run_check(const Invocation& invocation);
int run_history(const Invocation& invocation);
int run_audit(const Invocation& invocation);

}  // namespace forebeat::cli
