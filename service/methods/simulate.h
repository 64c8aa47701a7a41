#pragma once

#include "api/simulate.pb.h"
#include "engine/simulate/job/job.h"
#include "service/frame/context.h"

namespace forebeat::service {

void handle_simulate(const CallContext& context, const v1::SimulateRequest& request,
                     v1::SimulateResponse& response);

// The request for a job, apart from its CIB.
v1::SimulateRequest to_proto(const simulate::SimulateJob& job);

// Hands a response to sinks as run_simulate_job would have, and returns the exit code.
int deliver(const v1::SimulateResponse& response, const simulate::JobSinks& sinks);

}  // namespace forebeat::service
