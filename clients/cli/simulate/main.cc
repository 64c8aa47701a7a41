#include "clients/cli/simulate/simulate.h"

int main(int argc, char** argv) { return forebeat::cli::simulate_main(argc, argv); }
